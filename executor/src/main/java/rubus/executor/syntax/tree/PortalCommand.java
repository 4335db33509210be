package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A statement about cursors or prepared statements.
public sealed interface PortalCommand extends Statement {
    /// DECLARE.
    ///
    /// @param scroll null when the statement says neither SCROLL nor NO SCROLL
    record Declare(String name, boolean binary, @Nullable Boolean scroll, boolean hold, Query query)
            implements PortalCommand {}

    /// FETCH or MOVE. NEXT is FORWARD 1, PRIOR is BACKWARD 1, FIRST is ABSOLUTE 1 and LAST is ABSOLUTE -1.
    ///
    /// @param count may be zero, negative or [#ALL]
    record Fetch(String cursor, Direction direction, long count, boolean move) implements PortalCommand {
        public static final long ALL = Long.MAX_VALUE;
    }

    enum Direction {
        FORWARD,
        BACKWARD,
        ABSOLUTE,
        RELATIVE
    }

    /// CLOSE.
    ///
    /// @param cursor null for ALL
    record Close(@Nullable String cursor) implements PortalCommand {}

    record Prepare(String name, List<TypeName> parameterTypes, Plannable statement) implements PortalCommand {}

    record Execute(String name, List<ValueExpression> arguments) implements PortalCommand {}

    /// DEALLOCATE.
    ///
    /// @param name null for ALL
    record Deallocate(@Nullable String name) implements PortalCommand {}
}

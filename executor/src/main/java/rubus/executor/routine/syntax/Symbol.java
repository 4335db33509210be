package rubus.executor.routine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A variable as it is declared. Two declarations of one name are different symbols.
public final class Symbol {
    /// The query that a cursor variable was declared for.
    ///
    /// @param scroll null if the declaration does not say
    public record BoundCursor(
            List<Symbol> parameters, Sql query, @Nullable Boolean scroll) {}

    private final String name;
    private final boolean constant;
    private final @Nullable BoundCursor cursor;

    public Symbol(String name) {
        this(name, false, null);
    }

    Symbol(String name, boolean constant, @Nullable BoundCursor cursor) {
        this.name = name;
        this.constant = constant;
        this.cursor = cursor;
    }

    public String name() {
        return name;
    }

    public boolean isConstant() {
        return constant;
    }

    public @Nullable BoundCursor cursor() {
        return cursor;
    }
}

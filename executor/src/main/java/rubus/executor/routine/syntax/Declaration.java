package rubus.executor.routine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.QualifiedName;

/// A variable of a block.
///
/// @param initial evaluated each time the block is entered
public record Declaration(
        Symbol symbol, Type type, boolean notNull, @Nullable Sql initial, int line) {
    /// How a declaration gives its type.
    public sealed interface Type {
        record Named(rubus.executor.syntax.tree.TypeName name) implements Type {}

        /// `name%TYPE`, where the name is a variable's or a column's.
        record Copied(List<String> name, Symbols symbols) implements Type {}

        /// `table%ROWTYPE`.
        record Row(QualifiedName table) implements Type {}
    }
}

package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A table constraint. None is deferrable.
public sealed interface Constraint {
    @Nullable
    String name();

    int position();

    /// PRIMARY KEY or UNIQUE.
    ///
    /// @param options the storage parameters of its index
    record Key(@Nullable String name, boolean primary, List<Identifier> columns, List<Option> options, int position)
            implements Constraint {}

    record Check(@Nullable String name, SourceExpression condition, int position) implements Constraint {}
}

package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ForeignKey;

/// A table constraint.
public sealed interface Constraint {
    @Nullable
    String name();

    int position();

    /// PRIMARY KEY or UNIQUE.
    ///
    /// @param options the storage parameters of its index
    record Key(@Nullable String name, boolean primary, List<Identifier> columns, List<Option> options, int position)
            implements Constraint {}

    record Check(@Nullable String name, ValueExpression condition, boolean notValid, int position)
            implements Constraint {}

    /// FOREIGN KEY or REFERENCES.
    ///
    /// @param parentColumns empty for the parent's primary key
    /// @param resetColumns those after `ON DELETE SET NULL` or `SET DEFAULT`
    record Reference(
            @Nullable String name,
            List<Identifier> columns,
            QualifiedName parent,
            List<Identifier> parentColumns,
            boolean matchFull,
            ForeignKey.Action onUpdate,
            ForeignKey.Action onDelete,
            List<Identifier> resetColumns,
            ForeignKey.Timing timing,
            boolean notValid,
            int position)
            implements Constraint {}
}

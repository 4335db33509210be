package rubus.executor.syntax.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.Timing;

/// A table constraint.
public sealed interface Constraint {
    @Nullable
    String name();

    int position();

    /// PRIMARY KEY or UNIQUE.
    ///
    /// @param index what is said of its index
    /// @param existingIndex the name after `USING INDEX`, which stands in place of the columns
    record Key(
            @Nullable String name,
            boolean primary,
            List<Identifier> columns,
            IndexClauses index,
            Timing timing,
            @Nullable String existingIndex,
            int position)
            implements Constraint {
        public Key with(@Nullable String newName, int newPosition) {
            return new Key(newName, primary, columns, index, timing, existingIndex, newPosition);
        }
    }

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
            Timing timing,
            boolean notValid,
            int position)
            implements Constraint {}
}

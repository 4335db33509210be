package rubus.executor.operator;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Puts rows of the two sides of a join next to each other.
final class PairPicker {
    private final int[] outerColumns;
    private final int[] innerColumns;
    private final Layout layout;
    private final Batch own;
    private final Batch output;

    PairPicker(Layout outer, Layout inner, Set<Variable> needed) {
        outerColumns = outer.indexesOf(outer.keeping(needed));
        innerColumns = inner.indexesOf(inner.keeping(needed));
        layout = outer.plus(inner.variables()).keeping(needed);
        own = layout.newBatch();
        output = new Batch(new Vector[layout.width()]);
    }

    Layout layout() {
        return layout;
    }

    /// A side that is null reads as NULLs.
    ///
    /// @param outerRows null for the first `count`
    Batch pick(@Nullable Batch outer, int @Nullable [] outerRows, @Nullable Batch inner, int[] innerRows, int count) {
        show(outer, outerColumns, outerRows, count, 0);
        show(inner, innerColumns, innerRows, count, outerColumns.length);
        output.setSize(count);
        return output;
    }

    /// Lets go of the rows that it last showed.
    void forget() {
        own.clear();
    }

    private void show(@Nullable Batch side, int[] columns, int @Nullable [] rows, int count, int firstOutput) {
        for (int i = 0; i < columns.length; i++) {
            Vector vector = own.column(firstOutput + i);
            if (side == null) {
                vector.reset(1);
                vector.setNull(0);
                vector.makeConstant();
            } else if (rows == null) {
                vector = side.column(columns[i]);
            } else {
                vector.show(side.column(columns[i]), rows, count);
            }
            output.setColumn(firstOutput + i, vector);
        }
    }
}

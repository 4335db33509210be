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
    private final Batch output;

    PairPicker(Layout outer, Layout inner, Set<Variable> needed) {
        outerColumns = outer.indexesOf(outer.keeping(needed));
        innerColumns = inner.indexesOf(inner.keeping(needed));
        layout = outer.plus(inner.variables()).keeping(needed);
        output = layout.newBatch();
    }

    Layout layout() {
        return layout;
    }

    /// A side that is null reads as NULLs.
    Batch pick(@Nullable Batch outer, int[] outerRows, @Nullable Batch inner, int[] innerRows, int count) {
        gather(outer, outerColumns, outerRows, count, 0);
        gather(inner, innerColumns, innerRows, count, outerColumns.length);
        output.setSize(count);
        return output;
    }

    private void gather(@Nullable Batch side, int[] columns, int[] rows, int count, int firstOutput) {
        for (int i = 0; i < columns.length; i++) {
            Vector vector = output.column(firstOutput + i);
            if (side != null) {
                vector.gather(side.column(columns[i]), rows, count);
            } else {
                vector.reset(1);
                vector.setNull(0);
                vector.makeConstant();
            }
        }
    }
}

package rubus.executor.function.aggregate;

import rubus.catalog.function.Accumulator;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Counts the rows in which no argument is NULL. `count(*)` has no arguments.
final class Count extends ArrayAccumulator {
    Count() {
        super(0);
    }

    @Override
    void addAll(int group, Vector[] arguments, Selection rows) {
        update(group, 0, rows.size());
    }

    @Override
    void addEach(int[] groups, Vector[] arguments, Selection selection) {
        int[] rows = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            update(groups[rows[i]], 0, 1);
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        for (int group = 0; group < count; group++) {
            if (groups[group] >= 0) {
                update(groups[group], 0, ((Count) other).count(group));
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            ((LongVector) out).set(row, count(firstGroup + row));
        }
    }
}

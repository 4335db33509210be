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
    public void addRun(int group, Vector[] arguments, Selection rows) {
        int counted = rows.size();
        for (int i = mayHaveNulls(arguments) ? 0 : rows.size(); i < rows.size(); i++) {
            counted -= hasNull(arguments, rows.row(i)) ? 1 : 0;
        }
        update(group, 0, counted);
    }

    @Override
    void addEach(int[] groups, Vector[] arguments, Selection selection) {
        boolean mayHaveNulls = mayHaveNulls(arguments);
        int[] rows = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            update(groups[rows[i]], 0, mayHaveNulls && hasNull(arguments, rows[i]) ? 0 : 1);
        }
    }

    private static boolean mayHaveNulls(Vector[] arguments) {
        for (Vector argument : arguments) {
            if (argument.mayHaveNulls()) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasNull(Vector[] arguments, int row) {
        for (Vector argument : arguments) {
            if (argument.isNull(row)) {
                return true;
            }
        }
        return false;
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

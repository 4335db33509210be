package rubus.executor.function.aggregate;

import org.jspecify.annotations.Nullable;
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
    public void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        boolean mayHaveNulls = false;
        for (Vector argument : arguments) {
            mayHaveNulls |= argument.mayHaveNulls();
        }
        if (mayHaveNulls) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                update(groups == null ? 0 : groups[row], 0, hasNull(arguments, row) ? 0 : 1);
            }
        } else if (groups == null) {
            update(0, 0, rows.size());
        } else {
            for (int i = 0; i < rows.size(); i++) {
                update(groups[rows.row(i)], 0, 1);
            }
        }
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
            update(groups[group], 0, ((Count) other).count(group));
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            ((LongVector) out).set(row, count(firstGroup + row));
        }
    }
}

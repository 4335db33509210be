package rubus.executor.function.aggregate;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `count(*)`, or the count of an argument's values that are not NULL.
final class Count extends ArrayAccumulator {
    Count() {
        super(0);
    }

    @Override
    public void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        if (arguments.length > 0 && arguments[0].mayHaveNulls()) {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                update(groups == null ? 0 : groups[row], 0, arguments[0].isNull(row) ? 0 : 1);
            }
        } else if (groups == null) {
            update(0, 0, rows.size());
        } else {
            for (int i = 0; i < rows.size(); i++) {
                update(groups[rows.row(i)], 0, 1);
            }
        }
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

package rubus.executor.function.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.RunAccumulator;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An accumulator whose groups each have a value and a count of rows, side by side in one array so that an update
/// touches one cache line. Rows with a NULL argument are left out.
abstract class ArrayAccumulator implements RunAccumulator {
    private static final int STRIDE = 2;

    private final long initialValue;
    private final Selection present = new Selection();
    private long[] states = new long[0];
    private int groupCount;

    ArrayAccumulator(long initialValue) {
        this.initialValue = initialValue;
    }

    @Override
    public final void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        if (groups == null) {
            addRun(0, arguments, rows);
        } else {
            addEach(groups, arguments, withoutNulls(arguments, rows));
        }
    }

    @Override
    public final void addRun(int group, Vector[] arguments, Selection rows) {
        addAll(group, arguments, withoutNulls(arguments, rows));
    }

    private Selection withoutNulls(Vector[] arguments, Selection rows) {
        Selection left = rows;
        for (Vector argument : arguments) {
            left = argument.presentAmong(left, present);
        }
        return left;
    }

    /// Adds rows without NULLs to one group.
    abstract void addAll(int group, Vector[] arguments, Selection rows);

    /// Adds rows without NULLs, each to its own group.
    abstract void addEach(int[] groups, Vector[] arguments, Selection rows);

    final int groupCount() {
        return groupCount;
    }

    final long value(int group) {
        return states[STRIDE * group];
    }

    final long count(int group) {
        return states[STRIDE * group + 1];
    }

    /// Sets a group's value, which now covers `rows` more rows.
    final void update(int group, long value, long rows) {
        states[STRIDE * group] = value;
        states[STRIDE * group + 1] += rows;
    }

    @Override
    public final void ensureGroups(int count) {
        if (states.length / STRIDE < count) {
            states = Arrays.copyOf(
                    states, Math.max(Math.multiplyExact(STRIDE, count), states.length + states.length / 2));
        }
        for (; groupCount < count; groupCount++) {
            states[STRIDE * groupCount] = initialValue;
            states[STRIDE * groupCount + 1] = 0;
        }
    }

    @Override
    public void reset() {
        groupCount = 0;
        if (states.length > STRIDE * Batch.MAX_ROWS) {
            states = new long[0];
        }
    }

    @Override
    public long retainedBytes() {
        return (long) states.length * Long.BYTES;
    }
}

package rubus.executor.function.aggregate;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.RunAccumulator;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An accumulator whose groups each have a value and a count of rows, side by side in one array so that an update
/// touches one cache line.
abstract class ArrayAccumulator implements RunAccumulator {
    private static final int STRIDE = 2;

    private final long initialValue;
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
            addEach(groups, arguments, rows);
        }
    }

    /// Like [#add], given each row's group.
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

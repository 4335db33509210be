package rubus.executor.function.datetime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.AggregateFunction;
import rubus.catalog.type.datetime.Interval;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The aggregates `sum` and `avg` of intervals.
public final class IntervalSum implements Accumulator {
    private static final int BYTES_PER_GROUP = 40;

    private final boolean average;
    private Interval[] sums = new Interval[0];
    private long[] counts = new long[0];

    private IntervalSum(boolean average) {
        this.average = average;
    }

    @AggregateFunction(name = "sum", arguments = "interval", returns = "interval")
    static Accumulator sum() {
        return new IntervalSum(false);
    }

    @AggregateFunction(name = "avg", arguments = "interval", returns = "interval")
    static Accumulator average() {
        return new IntervalSum(true);
    }

    @Override
    public void ensureGroups(int count) {
        if (count > counts.length) {
            counts = Arrays.copyOf(counts, Math.max(count, 2 * counts.length));
            sums = Arrays.copyOf(sums, counts.length);
        }
    }

    @Override
    public void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        BytesVector values = (BytesVector) arguments[0];
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            if (!values.isNull(row)) {
                include(groups == null ? 0 : groups[row], Interval.from(values.get(row)), 1);
            }
        }
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        IntervalSum that = (IntervalSum) other;
        for (int group = 0; group < count; group++) {
            if (that.counts[group] > 0) {
                include(groups[group], that.sums[group], that.counts[group]);
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            long values = counts[firstGroup + row];
            if (values == 0) {
                out.setNull(row);
            } else {
                Interval sum = sums[firstGroup + row];
                ((BytesVector) out).set(row, (average ? IntervalArithmetic.divide(sum, (double) values) : sum).bytes());
            }
        }
    }

    @Override
    public void reset() {
        sums = new Interval[0];
        counts = new long[0];
    }

    @Override
    public long retainedBytes() {
        return (long) counts.length * BYTES_PER_GROUP;
    }

    private void include(int group, Interval sum, long count) {
        sums[group] = counts[group] == 0 ? sum : sums[group].plus(sum);
        counts[group] += count;
    }
}

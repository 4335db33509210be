package rubus.executor.function.aggregate;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.AggregateFunction;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Interval;
import rubus.executor.function.datetime.IntervalArithmetic;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// One group's state in the aggregates `sum` and `avg` of intervals.
public final class IntervalSum implements GroupState<IntervalSum> {
    private static final int RETAINED_BYTES = 64;

    private final boolean average;
    private Interval sum = Interval.ZERO;
    private long count;

    private IntervalSum(boolean average) {
        this.average = average;
    }

    @AggregateFunction(name = "sum", arguments = "interval", returns = "interval")
    static Accumulator sum() {
        return new StateAccumulator<>(Types.INTERVAL, () -> new IntervalSum(false));
    }

    @AggregateFunction(name = "avg", arguments = "interval", returns = "interval")
    static Accumulator average() {
        return new StateAccumulator<>(Types.INTERVAL, () -> new IntervalSum(true));
    }

    @Override
    public void add(Vector[] arguments, int row) {
        if (!arguments[0].isNull(row)) {
            sum = sum.plus(Interval.from(((BytesVector) arguments[0]).get(row)));
            count++;
        }
    }

    @Override
    public void merge(IntervalSum other) {
        sum = sum.plus(other.sum);
        count += other.count;
    }

    @Override
    public @Nullable Object result() {
        if (count == 0) {
            return null;
        }
        return average ? IntervalArithmetic.divide(sum, (double) count) : sum;
    }

    @Override
    public long retainedBytes() {
        return RETAINED_BYTES;
    }
}

package rubus.executor.function.aggregate;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CallSite;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Interval;
import rubus.executor.function.datetime.IntervalArithmetic;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Percentiles and the mode: a group's values are collected, and ranked when the result is wanted.
final class SortedValues implements GroupState<SortedValues> {
    enum Pick {
        CONTINUOUS,
        DISCRETE,
        COMMONEST
    }

    private static final int OVERHEAD_BYTES = 160;

    /// The value, and the two flags of its direction.
    private static final int SORT_ARGUMENTS = 3;

    private final Pick pick;
    private final int valueArgument;
    private final DataType type;
    private final Vector values;
    private int size;
    private boolean descending;

    /// In row 0, a fraction or an array of them. Null until there has been a row.
    private @Nullable Vector fractions;

    SortedValues(Pick pick, CallSite site) {
        this.pick = pick;
        this.valueArgument = site.arguments().size() - SORT_ARGUMENTS;
        this.type = site.argumentType(valueArgument);
        this.values = type.newVector();
    }

    @Override
    public void add(Vector[] arguments, int row) {
        if (fractions == null) {
            fractions = arguments[0].representation().newVector();
            fractions.copy(0, arguments[0], row);
            descending = ((LongVector) arguments[valueArgument + 1]).getBoolean(row);
        }
        if (!arguments[valueArgument].isNull(row)) {
            values.reserve(Math.incrementExact(size));
            values.copy(size++, arguments[valueArgument], row);
        }
    }

    @Override
    public void merge(SortedValues other) {
        if (fractions == null) {
            fractions = other.fractions;
            descending = other.descending;
        }
        values.reserve(Math.addExact(size, other.size));
        for (int row = 0; row < other.size; row++) {
            values.copy(size++, other.values, row);
        }
    }

    @Override
    public @Nullable Object result() {
        if (size == 0) {
            return null;
        }
        if (pick == Pick.COMMONEST) {
            return commonest(new RankedValues(type, values, size, descending, size));
        }
        if (requireNonNull(fractions).isNull(0)) {
            return null;
        }

        if (fractions instanceof LongVector fraction) {
            return percentile(new RankedValues(type, values, size, descending, 1), fraction.getDouble(0));
        }
        ArrayValue array = new ArrayValue(Types.FLOAT8, ((BytesVector) fractions).get(0));
        LongVector each = (LongVector) array.elements();
        ArrayBuilder results = new ArrayBuilder(type);
        RankedValues sorted = new RankedValues(type, values, size, descending, array.size());
        for (int i = 0; i < array.size(); i++) {
            results.addObject(each.isNull(i) ? null : percentile(sorted, each.getDouble(i)));
        }
        return results.build(array.shape());
    }

    @Override
    public long retainedBytes() {
        return OVERHEAD_BYTES + values.retainedBytes();
    }

    private Object percentile(RankedValues sorted, double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new SqlException(
                    NUMERIC_VALUE_OUT_OF_RANGE,
                    "percentile value " + String.valueOf(fraction).replaceFirst("\\.0$", "")
                            + " is not between 0 and 1");
        }
        if (pick == Pick.DISCRETE) {
            return sorted.at(Math.max(0, (int) Math.ceil(fraction * size) - 1));
        }
        double position = fraction * (size - 1);
        double share = position - Math.floor(position);
        AnyValue first = sorted.at((int) position);
        if (share == 0) {
            return first;
        }
        AnyValue second = sorted.at((int) position + 1);
        if (first.vector() instanceof LongVector floats) {
            double low = floats.getDouble(first.row());
            return low + share * (((LongVector) second.vector()).getDouble(second.row()) - low);
        }
        return IntervalArithmetic.times(interval(second).minus(interval(first)), share)
                .plus(interval(first));
    }

    private static Interval interval(AnyValue value) {
        return Interval.from(((BytesVector) value.vector()).get(value.row()));
    }

    /// Of values that are equally common, the first in the order.
    private AnyValue commonest(RankedValues sorted) {
        int best = 0;
        int bestCount = 0;
        for (int start = 0, end = 1; start < size; end++) {
            if (end == size || !sorted.areEqual(start, end)) {
                if (end - start > bestCount) {
                    best = start;
                    bestCount = end - start;
                }
                start = end;
            }
        }
        return sorted.at(best);
    }
}

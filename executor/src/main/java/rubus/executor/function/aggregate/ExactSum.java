package rubus.executor.function.aggregate;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.type.builtin.Types;
import rubus.executor.function.number.NumberCasts;
import rubus.executor.function.number.NumericOperators;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `sum` and `avg` of integers and of `numeric`.
///
/// A group's sum is a long at the scale of the first values seen. Whatever has another scale, or would overflow that
/// long, is added to a second, exact part, which most groups never have.
final class ExactSum extends ArrayAccumulator {
    private static final int NO_SCALE = -1;
    private static final int BYTES_PER_REMAINDER = 128;

    /// The sum and number of the values that are not in a group's long.
    private record Remainder(Decimal sum, long count) {
        Remainder plus(Remainder other) {
            return new Remainder(NumericOperators.add(sum, other.sum), count + other.count);
        }
    }

    private final boolean average;
    private final Map<Integer, Remainder> remainders = new HashMap<>();
    private int scale = NO_SCALE;

    ExactSum(boolean average) {
        super(0);
        this.average = average;
    }

    @Override
    public void add(int @Nullable [] groups, Vector[] arguments, Selection rows) {
        Vector values = arguments[0];
        boolean plain = values.isFlat() && !values.mayHaveNulls();
        if (plain && values instanceof LongVector integers && adopts(0)) {
            addSlots(groups, integers.slots(), rows);
        } else if (plain
                && values instanceof DecimalVector decimals
                && decimals.isUniform()
                && adopts(decimals.scale())) {
            addSlots(groups, decimals.slots(), rows);
        } else {
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                if (!values.isNull(row)) {
                    addRow(groups == null ? 0 : groups[row], values, row);
                }
            }
        }
    }

    private void addSlots(int @Nullable [] groups, long[] slots, Selection rows) {
        if (groups == null && addAllAtOnce(slots, rows)) {
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            addUnscaled(groups == null ? 0 : groups[row], slots[row], 1);
        }
    }

    /// Sums the rows with no test in the loop, and then keeps the sum if they were all too small to have overflowed.
    private boolean addAllAtOnce(long[] slots, Selection rows) {
        long sum = 0;
        long bits = 0;
        for (int i = 0; i < rows.size(); i++) {
            long value = slots[rows.row(i)];
            sum += value;
            bits |= value ^ (value >> (Long.SIZE - 1));
        }
        boolean safe = Long.numberOfLeadingZeros(bits) > Integer.SIZE - Integer.numberOfLeadingZeros(rows.size());
        if (safe) {
            addUnscaled(0, sum, rows.size());
        }
        return safe;
    }

    private void addRow(int group, Vector values, int row) {
        if (values instanceof DecimalVector decimals) {
            if (decimals.isUniform()) {
                add(group, decimals.unscaled(row), decimals.scale(), 1);
            } else {
                add(group, decimals.get(row));
            }
        } else {
            add(group, ((LongVector) values).get(row), 0, 1);
        }
    }

    private void add(int group, Decimal value) {
        if (value.isCompact()) {
            add(group, value.unscaled(), value.scale(), 1);
        } else {
            addRemainder(group, new Remainder(value, 1));
        }
    }

    private void add(int group, long unscaled, int valueScale, long rows) {
        if (adopts(valueScale)) {
            addUnscaled(group, unscaled, rows);
        } else {
            addRemainder(group, new Remainder(Decimal.of(unscaled, valueScale), rows));
        }
    }

    private boolean adopts(int valueScale) {
        if (scale == NO_SCALE) {
            scale = valueScale;
        }
        return scale == valueScale;
    }

    private void addUnscaled(int group, long unscaled, long rows) {
        long before = value(group);
        long sum = before + unscaled;
        if (((before ^ sum) & (unscaled ^ sum)) < 0) {
            addRemainder(group, new Remainder(Decimal.of(before, scale), 0));
            sum = unscaled;
        }
        update(group, sum, rows);
    }

    private void addRemainder(int group, Remainder remainder) {
        remainders.merge(group, remainder, Remainder::plus);
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        ExactSum sums = (ExactSum) other;
        for (int group = 0; group < count; group++) {
            if (sums.count(group) > 0) {
                add(groups[group], sums.value(group), sums.scale, sums.count(group));
            }
            Remainder remainder = sums.remainder(group);
            if (remainder != null) {
                addRemainder(groups[group], remainder);
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            Remainder total = remainder(group);
            if (count(group) > 0) {
                Remainder inLong = new Remainder(Decimal.of(value(group), scale), count(group));
                total = total == null ? inLong : total.plus(inLong);
            }
            if (total == null) {
                out.setNull(row);
            } else if (out instanceof DecimalVector decimals) {
                decimals.set(row, average ? NumericOperators.divide(total.sum, Decimal.of(total.count, 0)) : total.sum);
            } else {
                ((LongVector) out).set(row, NumberCasts.toInteger(total.sum, Types.INT8));
            }
        }
    }

    private @Nullable Remainder remainder(int group) {
        return remainders.isEmpty() ? null : remainders.get(group);
    }

    @Override
    public void reset() {
        super.reset();
        remainders.clear();
        scale = NO_SCALE;
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + (long) remainders.size() * BYTES_PER_REMAINDER;
    }
}

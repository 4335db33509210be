package rubus.executor.function.aggregate;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Accumulator;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.Numerics;
import rubus.catalog.type.number.ScaledLongs;
import rubus.executor.function.number.NumberCasts;
import rubus.executor.function.number.NumericOperators;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// `sum` and `avg` of integers and of `numeric`.
///
/// A group's sum is a long at the largest scale that has been seen, as far as that fits. Whatever does not is added to
/// a second, exact part, which most groups never have.
final class ExactSum extends ArrayAccumulator {
    private static final int NO_SCALE = -1;
    private static final int BYTES_PER_REMAINDER = 128;
    /// Raising the scale further would leave few sums in their longs.
    private static final int LARGEST_RAISED_SCALE = 8;

    /// The sum and number of the values that are not in a group's long.
    private record Remainder(Decimal sum, long count) {
        Remainder plus(Remainder other) {
            return new Remainder(NumericOperators.add(sum, other.sum), count + other.count);
        }
    }

    private final boolean average;
    private final Map<Integer, Remainder> remainders = new HashMap<>();
    private int scale = NO_SCALE;
    /// Once values have differed in scale, the largest among those in each group's long, which its sum must show.
    private byte @Nullable [] shownScales;

    ExactSum(boolean average) {
        super(0);
        this.average = average;
    }

    @Override
    void addAll(int group, Vector[] arguments, Selection rows) {
        long[] slots = rows.isEmpty() ? null : plainSlots(arguments[0]);
        if (slots != null) {
            addAllAtOnce(group, slots, rows);
        } else if (!addMixed(null, group, arguments[0], rows)) {
            for (int i = 0; i < rows.size(); i++) {
                addRow(group, arguments[0], rows.row(i));
            }
        }
    }

    @Override
    void addEach(int[] groups, Vector[] arguments, Selection selection) {
        long[] slots = selection.isEmpty() ? null : plainSlots(arguments[0]);
        int[] rows = selection.rows();
        if (slots == null) {
            for (int i = addMixed(groups, 0, arguments[0], selection) ? selection.size() : 0;
                    i < selection.size();
                    i++) {
                addRow(groups[rows[i]], arguments[0], rows[i]);
            }
            return;
        }
        for (int i = 0; i < selection.size(); i++) {
            addUnscaled(groups[rows[i]], slots[rows[i]], 1);
        }
    }

    /// The values as longs that can be added as they are, or null if each needs a look.
    private long @Nullable [] plainSlots(Vector values) {
        if (!values.isFlat() || shownScales != null) {
            return null;
        }
        if (values instanceof DecimalVector decimals) {
            return decimals.isUniform() && adopts(decimals.scale()) ? decimals.slots() : null;
        }
        return adopts(0) ? ((LongVector) values).slots() : null;
    }

    /// Sums the rows with no test in the loop. The sum of their upper halves tells what the sum has lost to overflow.
    private void addAllAtOnce(int group, long[] slots, Selection selection) {
        long sum = 0;
        long uppers = 0;
        if (selection.isDense()) {
            for (int row = 0; row < selection.size(); row++) {
                sum += slots[row];
                uppers += slots[row] >> Integer.SIZE;
            }
        } else {
            int[] rows = selection.rows();
            for (int i = 0; i < selection.size(); i++) {
                sum += slots[rows[i]];
                uppers += slots[rows[i]] >> Integer.SIZE;
            }
        }
        if (uppers < Integer.MIN_VALUE || uppers + selection.size() > Integer.MAX_VALUE) {
            BigDecimal upperSum = new BigDecimal(BigInteger.valueOf(uppers).shiftLeft(Integer.SIZE), scale);
            addRemainder(group, new Remainder(Decimal.of(upperSum), 0));
            sum -= uppers << Integer.SIZE;
        }
        addUnscaled(group, sum, selection.size());
    }

    /// Adds small values of several scales, as from a CASE with `ELSE 0`, unless they need a closer look.
    ///
    /// @param groups null if all rows are of `onlyGroup`
    private boolean addMixed(int @Nullable [] groups, int onlyGroup, Vector values, Selection selection) {
        if (shownScales == null
                || scale > LARGEST_RAISED_SCALE
                || !(values instanceof DecimalVector decimals)
                || !decimals.isCompact()
                || !decimals.isFlat()
                || ScaledLongs.magnitudeBits(decimals.slots(), selection.bound()) > Integer.SIZE) {
            return false;
        }
        long[] factors = new long[scale + 1];
        Arrays.setAll(factors, valueScale -> ScaledLongs.factor(valueScale, scale));
        long[] slots = decimals.slots();
        byte[] shown = shownScales();
        int[] rows = selection.rows();
        int largest = 0;
        for (int i = 0; i < selection.size(); i++) {
            largest = Math.max(largest, decimals.scale(rows[i]));
        }
        for (int i = 0; largest <= scale && i < selection.size(); i++) {
            int group = groups == null ? onlyGroup : groups[rows[i]];
            int valueScale = decimals.scale(rows[i]);
            if (shown[group] < valueScale) {
                shown[group] = (byte) valueScale;
            }
            addUnscaled(group, slots[rows[i]] * factors[valueScale], 1);
        }
        return largest <= scale;
    }

    private void addRow(int group, Vector values, int row) {
        if (!(values instanceof DecimalVector decimals)) {
            add(group, ((LongVector) values).get(row), 0, 1);
        } else if (decimals.isCompact()) {
            add(group, decimals.unscaled(row), decimals.scale(row), 1);
        } else {
            add(group, decimals.get(row), 1);
        }
    }

    private void add(int group, Decimal value, long rows) {
        if (value.isCompact()) {
            add(group, value.unscaled(), value.scale(), rows);
        } else {
            addRemainder(group, new Remainder(value, rows));
        }
    }

    private void add(int group, long unscaled, int valueScale, long rows) {
        if (adopts(valueScale) && shownScales == null) {
            addUnscaled(group, unscaled, rows);
            return;
        }
        if (valueScale > scale && valueScale <= LARGEST_RAISED_SCALE) {
            raiseScale(valueScale);
        }
        long raised = ScaledLongs.multiply(unscaled, ScaledLongs.factor(valueScale, scale));
        if (valueScale > scale || scale > Numerics.LONG_DIGITS || raised == ScaledLongs.OVERFLOW) {
            addRemainder(group, new Remainder(Decimal.of(unscaled, valueScale), rows));
        } else {
            byte[] shown = shownScales();
            shown[group] = (byte) Math.max(shown[group], valueScale);
            addUnscaled(group, raised, rows);
        }
    }

    private boolean adopts(int valueScale) {
        if (scale == NO_SCALE) {
            scale = valueScale;
        }
        return scale == valueScale;
    }

    private byte[] shownScales() {
        if (shownScales == null) {
            shownScales = new byte[groupCount()];
            for (int group = 0; group < groupCount(); group++) {
                shownScales[group] = (byte) (count(group) > 0 ? scale : 0);
            }
        } else if (shownScales.length < groupCount()) {
            shownScales = Arrays.copyOf(shownScales, 2 * groupCount());
        }
        return shownScales;
    }

    private void raiseScale(int larger) {
        shownScales();
        for (int group = 0; group < groupCount(); group++) {
            long raised = ScaledLongs.multiply(value(group), ScaledLongs.factor(scale, larger));
            if (raised == ScaledLongs.OVERFLOW) {
                addRemainder(group, new Remainder(sumInLong(group), 0));
            }
            update(group, raised == ScaledLongs.OVERFLOW ? 0 : raised, 0);
        }
        scale = larger;
    }

    private void addUnscaled(int group, long unscaled, long rows) {
        long before = value(group);
        long sum = before + unscaled;
        if (((before ^ sum) & (unscaled ^ sum)) < 0) {
            addRemainder(group, new Remainder(sumInLong(group), 0));
            sum = unscaled;
        }
        update(group, sum, rows);
    }

    private Decimal sumInLong(int group) {
        if (shownScales == null) {
            return Decimal.of(value(group), scale);
        }
        int shown = shownScales()[group];
        return Decimal.of(value(group) / ScaledLongs.factor(shown, scale), shown);
    }

    private void addRemainder(int group, Remainder remainder) {
        remainders.merge(group, remainder, Remainder::plus);
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        ExactSum sums = (ExactSum) other;
        for (int group = 0; group < count; group++) {
            if (groups[group] < 0 || sums.count(group) == 0) {
                continue;
            }
            if (sums.shownScales == null) {
                add(groups[group], sums.value(group), sums.scale, sums.count(group));
            } else {
                add(groups[group], sums.sumInLong(group), sums.count(group));
            }
        }
        sums.remainders.forEach((group, remainder) -> {
            if (groups[group] >= 0) {
                addRemainder(groups[group], remainder);
            }
        });
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        boolean plain = !average && remainders.isEmpty() && shownScales == null;
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            if (!plain || count(group) == 0) {
                finishExactly(group, out, row);
            } else if (out instanceof DecimalVector decimals) {
                decimals.set(row, value(group), scale);
            } else {
                ((LongVector) out).set(row, value(group));
            }
        }
    }

    private void finishExactly(int group, Vector out, int row) {
        Remainder total = remainders.isEmpty() ? null : remainders.get(group);
        if (count(group) > 0) {
            Remainder inLong = new Remainder(sumInLong(group), count(group));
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

    @Override
    public void reset() {
        super.reset();
        remainders.clear();
        scale = NO_SCALE;
        shownScales = null;
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + (long) remainders.size() * BYTES_PER_REMAINDER;
    }
}

package rubus.executor.function.aggregate;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.number.ScaledLongs;
import rubus.executor.function.number.BigMath;
import rubus.executor.function.number.NumericOperators;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The variance or standard deviation of integers or `numeric`, from exact sums of the values and their squares.
final class ExactSpread implements GroupState<ExactSpread> {
    private static final int RETAINED_BYTES = 200;
    private static final int FEWEST_SUMMED_AS_LONGS = 16;

    private final Spread measure;
    private long count;
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal squares = BigDecimal.ZERO;
    private boolean finite = true;

    ExactSpread(Spread measure) {
        this.measure = measure;
    }

    @Override
    public void add(Vector[] arguments, int row) {
        Vector values = arguments[0];
        if (values.isNull(row)) {
            return;
        }
        Decimal value = values instanceof LongVector integers
                ? Decimal.of(integers.get(row), 0)
                : ((DecimalVector) values).get(row);
        count++;
        finite &= value.isFinite();
        if (finite) {
            BigDecimal exact = value.toBigDecimal();
            sum = sum.add(exact);
            squares = squares.add(exact.multiply(exact));
        }
    }

    /// Values of one scale are summed as longs if even their squares are sure to fit.
    @Override
    public void addAll(Vector[] arguments, Selection rows) {
        Vector values = arguments[0];
        long[] slots = values instanceof DecimalVector decimals
                ? (decimals.isUniform() ? decimals.slots() : null)
                : ((LongVector) values).slots();
        int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows.size());
        if (slots == null
                || rows.size() < FEWEST_SUMMED_AS_LONGS
                || !values.isFlat()
                || values.mayHaveNulls()
                || 2 * ScaledLongs.magnitudeBits(slots, rows.bound()) + rowBits >= Long.SIZE) {
            GroupState.super.addAll(arguments, rows);
            return;
        }
        long total = 0;
        long totalSquares = 0;
        int[] listed = rows.rows();
        for (int i = 0; i < rows.size(); i++) {
            total += slots[listed[i]];
            totalSquares += slots[listed[i]] * slots[listed[i]];
        }
        int scale = values instanceof DecimalVector decimals ? decimals.scale() : 0;
        count += rows.size();
        sum = sum.add(BigDecimal.valueOf(total, scale));
        squares = squares.add(BigDecimal.valueOf(totalSquares, 2 * scale));
    }

    @Override
    public void merge(ExactSpread other) {
        count += other.count;
        finite &= other.finite;
        sum = sum.add(other.sum);
        squares = squares.add(other.squares);
    }

    @Override
    public @Nullable Object result() {
        if (count <= measure.correction) {
            return null;
        }
        if (!finite) {
            return Decimal.NAN;
        }
        BigDecimal rows = BigDecimal.valueOf(count);
        BigDecimal dividend = rows.multiply(squares).subtract(sum.multiply(sum));
        if (dividend.signum() == 0) {
            return Decimal.ZERO;
        }
        BigDecimal divisor = rows.multiply(BigDecimal.valueOf(count - measure.correction));
        Decimal variance = NumericOperators.divide(Decimal.of(dividend), Decimal.of(divisor));
        return measure.isRoot ? BigMath.squareRoot(variance.toBigDecimal(), variance.scale()) : variance;
    }

    @Override
    public long retainedBytes() {
        return RETAINED_BYTES;
    }
}

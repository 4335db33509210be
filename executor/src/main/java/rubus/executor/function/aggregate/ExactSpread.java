package rubus.executor.function.aggregate;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import rubus.executor.function.number.BigMath;
import rubus.executor.function.number.NumericOperators;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The variance or standard deviation of integers or `numeric`, from exact sums of the values and their squares.
final class ExactSpread implements GroupState<ExactSpread> {
    private static final int RETAINED_BYTES = 200;
    /// Below this there is room for the square of any int.
    private static final long MOST_RECENT_SQUARES = 1L << 62;

    private final Spread measure;
    private long count;
    private BigDecimal sum = BigDecimal.ZERO;
    private BigDecimal squares = BigDecimal.ZERO;
    private boolean finite = true;

    /// The sums of the latest small values, all of one scale, which have yet to be added to the others.
    private long recentSum;

    private long recentSquares;
    private int recentScale;

    ExactSpread(Spread measure) {
        this.measure = measure;
    }

    @Override
    public void add(Vector[] arguments, int row) {
        Vector values = arguments[0];
        if (values.isNull(row)) {
            return;
        }
        count++;
        if (values instanceof LongVector integers) {
            add(integers.get(row), 0);
        } else if (values instanceof DecimalVector decimals && decimals.isCompact()) {
            add(decimals.unscaled(row), decimals.scale(row));
        } else {
            addExactly(((DecimalVector) values).get(row));
        }
    }

    private void add(long unscaled, int scale) {
        if (unscaled != (int) unscaled) {
            addExactly(Decimal.of(unscaled, scale));
            return;
        }
        if (scale != recentScale || recentSquares >= MOST_RECENT_SQUARES) {
            settle();
            recentScale = scale;
        }
        recentSum += unscaled;
        recentSquares += unscaled * unscaled;
    }

    private void addExactly(Decimal value) {
        finite &= value.isFinite();
        if (finite) {
            BigDecimal exact = value.toBigDecimal();
            sum = sum.add(exact);
            squares = squares.add(exact.multiply(exact));
        }
    }

    private void settle() {
        sum = sum.add(BigDecimal.valueOf(recentSum, recentScale));
        squares = squares.add(BigDecimal.valueOf(recentSquares, 2 * recentScale));
        recentSum = 0;
        recentSquares = 0;
    }

    @Override
    public void merge(ExactSpread other) {
        other.settle();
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
        settle();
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

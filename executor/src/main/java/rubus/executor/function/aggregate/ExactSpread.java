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

package rubus.executor.function.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.number.Numerics;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;

/// Rounding and other exact functions of `numeric`.
public final class NumericFunctions {
    /// The factorial of anything greater has too many digits.
    private static final int LARGEST_FACTORIAL = 32_177;

    private NumericFunctions() {}

    @ScalarFunction(name = "round", arguments = "numeric", returns = "numeric")
    static Decimal round(Decimal value) {
        return Numerics.round(value, 0);
    }

    @ScalarFunction(
            name = "round",
            arguments = {"numeric", "int4"},
            returns = "numeric")
    static Decimal round(Decimal value, int scale) {
        return Numerics.round(value, scale);
    }

    @ScalarFunction(name = "trunc", arguments = "numeric", returns = "numeric")
    static Decimal truncate(Decimal value) {
        return truncate(value, 0);
    }

    @ScalarFunction(
            name = "trunc",
            arguments = {"numeric", "int4"},
            returns = "numeric")
    static Decimal truncate(Decimal value, int scale) {
        return Numerics.rescale(value, scale, RoundingMode.DOWN);
    }

    @ScalarFunction(name = "ceil", arguments = "numeric", returns = "numeric")
    @ScalarFunction(name = "ceiling", arguments = "numeric", returns = "numeric")
    static Decimal ceiling(Decimal value) {
        return Numerics.rescale(value, 0, RoundingMode.CEILING);
    }

    @ScalarFunction(name = "floor", arguments = "numeric", returns = "numeric")
    static Decimal floor(Decimal value) {
        return Numerics.rescale(value, 0, RoundingMode.FLOOR);
    }

    @ScalarFunction(name = "sign", arguments = "numeric", returns = "numeric")
    static Decimal sign(Decimal value) {
        return value.kind() == Decimal.Kind.NAN ? value : Decimal.of(value.signum(), 0);
    }

    @ScalarFunction(name = "scale", arguments = "numeric", returns = "int4")
    static @Nullable Integer scale(Decimal value) {
        return value.isFinite() ? value.scale() : null;
    }

    @ScalarFunction(name = "min_scale", arguments = "numeric", returns = "int4")
    static @Nullable Integer leastScale(Decimal value) {
        return scale(trimScale(value));
    }

    @ScalarFunction(name = "trim_scale", arguments = "numeric", returns = "numeric")
    static Decimal trimScale(Decimal value) {
        if (!value.isFinite() || value.scale() == 0) {
            return value;
        }
        String text = value.toString();
        int zeros = 0;
        while (text.charAt(text.length() - 1 - zeros) == '0') {
            zeros++;
        }
        return truncate(value, value.scale() - zeros);
    }

    @ScalarFunction(
            name = "gcd",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Decimal greatestCommonDivisor(Decimal left, Decimal right) {
        return left.isFinite() && right.isFinite()
                ? NumericOperators.onWholeNumbers(left, right, BigInteger::gcd)
                : Decimal.NAN;
    }

    @ScalarFunction(
            name = "lcm",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Decimal leastCommonMultiple(Decimal left, Decimal right) {
        if (!left.isFinite() || !right.isFinite()) {
            return Decimal.NAN;
        }
        return NumericOperators.onWholeNumbers(
                left,
                right,
                (one, other) -> one.signum() == 0
                        ? one
                        : one.divide(one.gcd(other)).multiply(other).abs());
    }

    @ScalarFunction(name = "factorial", arguments = "int8", returns = "numeric")
    static Decimal factorial(long value) {
        if (value < 0) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "factorial of a negative number is undefined");
        }
        if (value > LARGEST_FACTORIAL) {
            throw Numerics.overflow();
        }
        BigInteger product = BigInteger.ONE;
        for (long factor = 2; factor <= value; factor++) {
            product = product.multiply(BigInteger.valueOf(factor));
        }
        return Decimal.of(new BigDecimal(product));
    }

    @ScalarFunction(
            name = "width_bucket",
            arguments = {"numeric", "numeric", "numeric", "int4"},
            returns = "int4")
    static long widthBucket(Decimal value, Decimal first, Decimal last, int count) {
        boolean anyNan =
                value.kind() == Decimal.Kind.NAN || first.kind() == Decimal.Kind.NAN || last.kind() == Decimal.Kind.NAN;
        int direction = Integer.signum(last.compareTo(first));
        Domains.checkBuckets(count, anyNan, first.isFinite() && last.isFinite(), direction == 0);
        if (direction * Integer.signum(value.compareTo(first)) < 0) {
            return 0;
        }
        if (direction * Integer.signum(value.compareTo(last)) >= 0) {
            return IntegerRange.integer(count + 1L);
        }
        BigDecimal distance = value.toBigDecimal().subtract(first.toBigDecimal());
        BigDecimal width = last.toBigDecimal().subtract(first.toBigDecimal());
        return distance.multiply(BigDecimal.valueOf(count))
                        .divide(width, 0, RoundingMode.DOWN)
                        .longValue()
                + 1;
    }
}

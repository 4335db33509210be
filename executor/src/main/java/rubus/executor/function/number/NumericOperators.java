package rubus.executor.function.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;
import rubus.catalog.function.Kernel;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.number.Numerics;
import rubus.catalog.type.number.ScaledLongs;
import rubus.storage.vector.Decimal;

/// Arithmetic on `numeric`. Sums and products are exact; a quotient has at least 16 significant digits.
public final class NumericOperators {
    private NumericOperators() {}

    @ScalarFunction(
            name = "numeric_add",
            operator = "+",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Kernel addition() {
        return NumericKernel.ADD;
    }

    @ScalarFunction(
            name = "numeric_sub",
            operator = "-",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Kernel subtraction() {
        return NumericKernel.SUBTRACT;
    }

    @ScalarFunction(
            name = "numeric_mul",
            operator = "*",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Kernel multiplication() {
        return NumericKernel.MULTIPLY;
    }

    public static Decimal add(Decimal left, Decimal right) {
        if (left.isCompact() && right.isCompact()) {
            int scale = Math.max(left.scale(), right.scale());
            long sum = ScaledLongs.add(unscaledAt(left, scale), unscaledAt(right, scale));
            if (sum != ScaledLongs.OVERFLOW) {
                return Decimal.of(sum, scale);
            }
        }
        return left.isFinite() && right.isFinite()
                ? Numerics.checked(left.toBigDecimal().add(right.toBigDecimal()))
                : fromStandIn(standIn(left) + standIn(right));
    }

    public static Decimal subtract(Decimal left, Decimal right) {
        return add(left, negate(right));
    }

    public static Decimal multiply(Decimal left, Decimal right) {
        if (left.isCompact() && right.isCompact() && left.scale() + right.scale() <= Numerics.MAX_SCALE) {
            long product = ScaledLongs.multiply(left.unscaled(), right.unscaled());
            if (product != ScaledLongs.OVERFLOW) {
                return Decimal.of(product, left.scale() + right.scale());
            }
        }
        if (!left.isFinite() || !right.isFinite()) {
            return fromStandIn(standIn(left) * standIn(right));
        }
        BigDecimal product = left.toBigDecimal().multiply(right.toBigDecimal());
        return Numerics.checked(product.setScale(Math.min(product.scale(), Numerics.MAX_SCALE), RoundingMode.HALF_UP));
    }

    @ScalarFunction(
            name = "numeric_div",
            operator = "/",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    public static Decimal divide(Decimal left, Decimal right) {
        checkDivisor(left, right);
        if (!left.isFinite() || !right.isFinite()) {
            return fromStandIn(standIn(left) / standIn(right));
        }
        Decimal quick = left.isCompact() && right.isCompact() ? LongDivision.divide(left, right) : null;
        if (quick != null) {
            return quick;
        }
        BigDecimal dividend = left.toBigDecimal();
        BigDecimal divisor = right.toBigDecimal();
        return Numerics.checked(
                dividend.divide(divisor, ResultScales.ofQuotient(dividend, divisor), RoundingMode.HALF_UP));
    }

    @ScalarFunction(
            name = "div",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Decimal divideTruncating(Decimal left, Decimal right) {
        checkDivisor(left, right);
        return left.isFinite() && right.isFinite()
                ? Numerics.checked(left.toBigDecimal().divide(right.toBigDecimal(), 0, RoundingMode.DOWN))
                : divide(left, right);
    }

    @ScalarFunction(
            name = "numeric_mod",
            operator = "%",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    @ScalarFunction(
            name = "mod",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    public static Decimal remainder(Decimal left, Decimal right) {
        checkDivisor(left, right);
        if (!left.isFinite() || !right.isFinite()) {
            return left.isFinite() && right.kind() != Decimal.Kind.NAN ? left : Decimal.NAN;
        }
        int scale = Math.max(left.scale(), right.scale());
        long dividend = left.isCompact() ? unscaledAt(left, scale) : ScaledLongs.OVERFLOW;
        long divisor = right.isCompact() ? unscaledAt(right, scale) : ScaledLongs.OVERFLOW;
        return dividend != ScaledLongs.OVERFLOW && divisor != ScaledLongs.OVERFLOW
                ? Decimal.of(dividend % divisor, scale)
                : onWholeNumbers(left, right, BigInteger::remainder);
    }

    @ScalarFunction(name = "numeric_uplus", operator = "+", arguments = "numeric", returns = "numeric")
    static Decimal identity(Decimal value) {
        return value;
    }

    @ScalarFunction(name = "numeric_uminus", operator = "-", arguments = "numeric", returns = "numeric")
    static Decimal negate(Decimal value) {
        if (value.isCompact() && value.unscaled() != Long.MIN_VALUE) {
            return Decimal.of(-value.unscaled(), value.scale());
        }
        return value.isFinite() ? Decimal.of(value.toBigDecimal().negate()) : fromStandIn(-standIn(value));
    }

    @ScalarFunction(name = "numeric_abs", operator = "@", arguments = "numeric", returns = "numeric")
    @ScalarFunction(name = "abs", arguments = "numeric", returns = "numeric")
    static Decimal absolute(Decimal value) {
        return value.signum() < 0 ? negate(value) : value;
    }

    /// Brings two finite values to one scale and combines their unscaled values.
    static Decimal onWholeNumbers(Decimal left, Decimal right, BinaryOperator<BigInteger> operation) {
        int scale = Math.max(left.scale(), right.scale());
        BigInteger result = operation.apply(
                left.toBigDecimal().setScale(scale).unscaledValue(),
                right.toBigDecimal().setScale(scale).unscaledValue());
        return Numerics.checked(new BigDecimal(result, scale));
    }

    /// A double that does what the value does when the other operand is infinite or NaN: only its sign counts.
    static double standIn(Decimal value) {
        return value.isFinite() ? value.signum() : Numerics.toDouble(value);
    }

    static Decimal fromStandIn(double value) {
        return Numerics.fromDouble(value, false);
    }

    private static long unscaledAt(Decimal value, int scale) {
        return ScaledLongs.multiply(value.unscaled(), ScaledLongs.factor(value.scale(), scale));
    }

    private static void checkDivisor(Decimal dividend, Decimal divisor) {
        if (divisor.signum() == 0 && dividend.kind() != Decimal.Kind.NAN) {
            throw IntegerOperators.divisionByZero();
        }
    }
}

package rubus.executor.function.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.number.Numerics;
import rubus.storage.vector.Decimal;

/// Roots, powers and logarithms of `numeric`.
public final class NumericPowers {
    private static final Decimal ONE = Decimal.of(1, 0);
    private static final Decimal TEN = Decimal.of(10, 0);
    /// Beyond this, a power of e is refused, or taken as zero.
    private static final int LARGEST_EXPONENT = 6000;
    /// Up to here it is quicker to multiply out a power of a short number than to work out how many digits it needs.
    private static final int LARGEST_EXACT_POWER = 16;

    private static final int ESTIMATE_DIGITS = 8;
    private static final BigDecimal LARGEST_JAVA_POWER = BigDecimal.valueOf(999_999_999);

    private NumericPowers() {}

    @ScalarFunction(name = "sqrt", arguments = "numeric", returns = "numeric")
    static Decimal squareRoot(Decimal value) {
        Domains.checkSquareRoot(value.signum() < 0);
        return value.isFinite()
                ? Decimal.of(BigMath.squareRoot(value.toBigDecimal(), ResultScales.ofSquareRoot(value.toBigDecimal())))
                : value;
    }

    @ScalarFunction(name = "exp", arguments = "numeric", returns = "numeric")
    static Decimal exponential(Decimal value) {
        if (!value.isFinite()) {
            return value.signum() < 0 ? Decimal.ZERO : value;
        }
        double magnitude = magnitudeOfExponential(value.toBigDecimal());
        return exponential(value.toBigDecimal(), magnitude, ResultScales.of((int) magnitude, value.scale()));
    }

    @ScalarFunction(name = "ln", arguments = "numeric", returns = "numeric")
    static Decimal naturalLogarithm(Decimal value) {
        Domains.checkLogarithm(value.signum());
        if (!value.isFinite()) {
            return value;
        }
        int scale = ResultScales.of(ResultScales.logarithmMagnitude(value.toBigDecimal()), value.scale());
        return rounded(BigMath.logarithm(value.toBigDecimal(), scale), scale);
    }

    @ScalarFunction(name = "log", arguments = "numeric", returns = "numeric")
    @ScalarFunction(name = "log10", arguments = "numeric", returns = "numeric")
    static Decimal commonLogarithm(Decimal value) {
        return logarithm(TEN, value);
    }

    @ScalarFunction(
            name = "log",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Decimal logarithm(Decimal base, Decimal value) {
        if (base.kind() == Decimal.Kind.NAN || value.kind() == Decimal.Kind.NAN) {
            return Decimal.NAN;
        }
        Domains.checkLogarithm(base.signum());
        Domains.checkLogarithm(value.signum());
        if (!base.isFinite() || !value.isFinite()) {
            return NumericOperators.divide(value, base);
        }
        if (base.compareTo(ONE) == 0) {
            throw IntegerOperators.divisionByZero();
        }
        int baseMagnitude = ResultScales.logarithmMagnitude(base.toBigDecimal());
        int magnitude = ResultScales.logarithmMagnitude(value.toBigDecimal()) - baseMagnitude;
        int scale = ResultScales.of(magnitude, Math.max(base.scale(), value.scale()));
        BigDecimal dividend = BigMath.logarithm(value.toBigDecimal(), scale - baseMagnitude);
        BigDecimal divisor = BigMath.logarithm(base.toBigDecimal(), scale + Math.max(magnitude, 0) - baseMagnitude);
        return Numerics.checked(dividend.divide(divisor, scale, RoundingMode.HALF_UP));
    }

    @ScalarFunction(
            name = "numeric_power",
            operator = "^",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    @ScalarFunction(
            name = "pow",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    @ScalarFunction(
            name = "power",
            arguments = {"numeric", "numeric"},
            returns = "numeric")
    static Decimal power(Decimal base, Decimal exponent) {
        if (base.isCompact()
                && exponent.isCompact()
                && exponent.scale() == 0
                && exponent.unscaled() > 0
                && exponent.unscaled() <= LARGEST_EXACT_POWER) {
            return rounded(base.toBigDecimal().pow((int) exponent.unscaled()), ResultScales.of(0, base.scale()));
        }
        boolean whole = exponent.compareTo(Numerics.rescale(exponent, 0, RoundingMode.DOWN)) == 0;
        boolean odd = whole
                && exponent.isFinite()
                && exponent.toBigDecimal().toBigInteger().testBit(0);
        Domains.checkPower(base.signum(), exponent.signum() < 0, whole);
        Decimal size = NumericOperators.absolute(base);
        Decimal result = base.isFinite() && exponent.isFinite()
                ? finitePower(size.toBigDecimal(), exponent.toBigDecimal(), whole)
                : specialPower(base, size, exponent);
        return base.signum() < 0 && odd ? NumericOperators.negate(result) : result;
    }

    /// With an infinity or NaN about, all that matters of the base is how its size compares with 1.
    private static Decimal specialPower(Decimal base, Decimal size, Decimal exponent) {
        if (base.compareTo(ONE) == 0) {
            return ONE;
        }
        double standIn = size.isFinite() ? Math.pow(2, Integer.signum(size.compareTo(ONE))) : Numerics.toDouble(size);
        return exponent.kind() == Decimal.Kind.NAN
                ? exponent
                : NumericOperators.fromStandIn(FloatFunctions.power(standIn, NumericOperators.standIn(exponent)));
    }

    private static Decimal finitePower(BigDecimal base, BigDecimal exponent, boolean whole) {
        boolean repeated = whole && exponent.toBigInteger().bitLength() < Integer.SIZE;
        int repeatedScale = ResultScales.of(0, base.scale());
        if (base.signum() == 0) {
            return Decimal.of(BigDecimal.valueOf(exponent.signum() == 0 ? 1 : 0)
                    .setScale(repeated ? repeatedScale : ResultScales.of(0, 0)));
        }
        int exponentDigits = Math.max(Numerics.integerDigits(exponent), 0);
        double magnitude = magnitudeOfPower(base, exponent);
        int scale =
                repeated ? repeatedScale : ResultScales.of((int) magnitude, Math.max(base.scale(), exponent.scale()));
        if (magnitude > (repeated ? Numerics.MAX_INTEGER_DIGITS : LARGEST_EXPONENT / BigMath.LN_10)) {
            throw Numerics.overflow();
        }
        if (magnitude < -scale - 1 || base.compareTo(BigDecimal.ONE) == 0) {
            return rounded(magnitude < 0 ? BigDecimal.ZERO : BigDecimal.ONE, scale);
        }
        int digits = significantDigits(magnitude, scale);
        return repeated && exponent.abs().compareTo(LARGEST_JAVA_POWER) <= 0
                ? rounded(base.pow(exponent.intValue(), new MathContext(digits)), scale)
                : exponential(BigMath.logarithm(base, digits + exponentDigits).multiply(exponent), magnitude, scale);
    }

    private static Decimal exponential(BigDecimal exponent, double magnitude, int scale) {
        if (magnitude >= LARGEST_EXPONENT / BigMath.LN_10) {
            throw Numerics.overflow();
        }
        return rounded(
                magnitude < -scale - 1
                        ? BigDecimal.ZERO
                        : BigMath.exponential(exponent, significantDigits(magnitude, scale)),
                scale);
    }

    /// Roughly the power of ten of a power. At an exact power of ten, how this is rounded decides the result's scale.
    private static double magnitudeOfPower(BigDecimal base, BigDecimal exponent) {
        int scale = Math.max(ESTIMATE_DIGITS - ResultScales.logarithmMagnitude(base), 0);
        BigDecimal logarithm = BigMath.logarithm(base, scale).setScale(scale, RoundingMode.HALF_UP);
        return magnitudeOfExponential(logarithm.multiply(exponent).setScale(scale, RoundingMode.HALF_UP));
    }

    /// Roughly the power of ten of e to the power `exponent`, held to a range that is safe to compute with.
    private static double magnitudeOfExponential(BigDecimal exponent) {
        double magnitude = exponent.round(MathContext.DECIMAL128).doubleValue() / BigMath.LN_10;
        return Math.clamp(magnitude, -2.0 * Numerics.MAX_INTEGER_DIGITS, 2.0 * Numerics.MAX_INTEGER_DIGITS);
    }

    private static int significantDigits(double magnitude, int scale) {
        return (int) magnitude + scale + BigMath.GUARD_DIGITS;
    }

    private static Decimal rounded(BigDecimal value, int scale) {
        return Numerics.checked(value.setScale(scale, RoundingMode.HALF_UP));
    }
}

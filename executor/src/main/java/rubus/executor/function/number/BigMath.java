package rubus.executor.function.number;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import rubus.catalog.type.number.Numerics;

/// Roots, exponentials and logarithms to any number of digits.
public final class BigMath {
    static final double LN_10 = Math.log(10);
    /// Digits carried beyond those asked for, to absorb rounding.
    static final int GUARD_DIGITS = 12;

    /// How many digits after the point [#roughLogarithm] is sure to get right.
    private static final int ROUGH_DIGITS = 8;

    private BigMath() {}

    /// The root, correctly rounded to `scale` digits after the point.
    public static BigDecimal squareRoot(BigDecimal value, int scale) {
        BigInteger root =
                value.scaleByPowerOfTen(2 * (scale + 1)).toBigInteger().sqrt();
        return new BigDecimal(root, scale + 1).setScale(scale, RoundingMode.HALF_UP);
    }

    /// e to the power `exponent`, to `digits` significant digits. The exponent is halved until the series needs few
    /// terms, and the sum is then squared as often.
    static BigDecimal exponential(BigDecimal exponent, int digits) {
        int halvings = exponent.abs().toBigInteger().bitLength() + (int) Math.sqrt(3.0 * digits);
        int scale = digits + halvings / 3 + GUARD_DIGITS;
        BigDecimal small = exponent.divide(BigDecimal.TWO.pow(halvings), scale, RoundingMode.HALF_EVEN);
        BigDecimal sum = BigDecimal.ONE;
        BigDecimal term = small;
        for (int n = 2; term.signum() != 0; n++) {
            sum = sum.add(term);
            term = term.multiply(small).divide(BigDecimal.valueOf(n), scale, RoundingMode.HALF_EVEN);
        }
        MathContext precision = new MathContext(scale);
        for (int i = 0; i < halvings; i++) {
            sum = sum.multiply(sum, precision);
        }
        return sum;
    }

    /// The natural logarithm of a positive value, to `scale` digits after the point, by Halley's method: each step
    /// triples the digits that are right.
    static BigDecimal logarithm(BigDecimal value, int scale) {
        int wanted = Math.max(scale, 0) + GUARD_DIGITS;
        BigDecimal estimate = BigDecimal.valueOf(roughLogarithm(value));
        int right = ROUGH_DIGITS;
        while (right < wanted) {
            right = Math.min(3 * right, wanted);
            BigDecimal target = value.round(new MathContext(right + GUARD_DIGITS));
            BigDecimal power = exponential(estimate, right);
            BigDecimal step = target.subtract(power).divide(target.add(power), right + 2, RoundingMode.HALF_EVEN);
            estimate = estimate.add(step).add(step);
        }
        return estimate;
    }

    /// The natural logarithm of a positive value, which may be beyond the range of a double.
    static double roughLogarithm(BigDecimal value) {
        int exponent = Numerics.integerDigits(value) - 1;
        return Math.log(value.scaleByPowerOfTen(-exponent)
                        .round(MathContext.DECIMAL128)
                        .doubleValue())
                + exponent * LN_10;
    }
}

package rubus.executor.function.number;

import java.math.BigDecimal;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.number.Numerics;

/// How many digits after the point an inexact `numeric` result shows: enough for 16 significant digits, judging by an
/// estimate of its size, and no fewer than any argument has.
///
/// The estimates are PostgreSQL's, which stores digits in groups of four and looks only at the first group.
final class ResultScales {
    static final int LARGEST = 1000;

    private static final int SIGNIFICANT_DIGITS = 16;
    private static final int GROUP_DIGITS = 4;
    private static final BigDecimal NEAR_ONE = new BigDecimal("0.1");

    private ResultScales() {}

    /// The scale for a result of about 10^`magnitude`.
    static int of(int magnitude, int leastScale) {
        return Math.min(Math.max(SIGNIFICANT_DIGITS - magnitude, leastScale), LARGEST);
    }

    static int ofQuotient(BigDecimal dividend, BigDecimal divisor) {
        int weight = weight(dividend) - weight(divisor) - (firstGroup(dividend) <= firstGroup(divisor) ? 1 : 0);
        return of(GROUP_DIGITS * weight, Math.max(dividend.scale(), divisor.scale()));
    }

    /// The same for two positive values that are given as digits and scales.
    static int ofQuotient(long dividend, int dividendScale, long divisor, int divisorScale) {
        int weight = weight(dividend, dividendScale)
                - weight(divisor, divisorScale)
                - (firstGroup(dividend, dividendScale) <= firstGroup(divisor, divisorScale) ? 1 : 0);
        return of(GROUP_DIGITS * weight, Math.max(dividendScale, divisorScale));
    }

    static int ofSquareRoot(BigDecimal value) {
        return of(GROUP_DIGITS * weight(value) / 2 + 1, value.scale());
    }

    /// Roughly the power of ten of the natural logarithm of a positive value.
    static int logarithmMagnitude(BigDecimal value) {
        BigDecimal excess = value.subtract(BigDecimal.ONE);
        if (excess.abs().compareTo(NEAR_ONE) <= 0) {
            return excess.signum() == 0 ? 0 : Numerics.integerDigits(excess) - 1;
        }
        return (int) Math.log10(Math.abs(BigMath.roughLogarithm(value)));
    }

    /// The power of 10,000 that the first group stands for.
    private static int weight(BigDecimal value) {
        return value.signum() == 0 ? 0 : Math.floorDiv(Numerics.integerDigits(value) - 1, GROUP_DIGITS);
    }

    private static int firstGroup(BigDecimal value) {
        return value.abs().scaleByPowerOfTen(-GROUP_DIGITS * weight(value)).intValue();
    }

    private static int weight(long digits, int scale) {
        return Math.floorDiv(Ascii.digitCount(digits) - scale - 1, GROUP_DIGITS);
    }

    private static long firstGroup(long digits, int scale) {
        int dropped = scale + GROUP_DIGITS * weight(digits, scale);
        return dropped >= 0 ? digits / Ascii.powerOfTen(dropped) : digits * Ascii.powerOfTen(-dropped);
    }
}

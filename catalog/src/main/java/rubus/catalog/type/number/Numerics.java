package rubus.catalog.type.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.RoundingMode;
import rubus.catalog.type.Ascii;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;

/// The limits, rounding and conversions of `numeric` values.
public final class Numerics {
    public static final int MAX_INTEGER_DIGITS = 131_072;
    public static final int MAX_SCALE = 16_383;
    /// Any number of this many digits fits in a long.
    public static final int LONG_DIGITS = 18;

    /// Up to here a double holds every integer.
    private static final long EXACT_DOUBLE_LIMIT = 1L << 53;

    private Numerics() {}

    /// The value, if the stored format has room for it.
    public static Decimal checked(BigDecimal value) {
        if (value.scale() > MAX_SCALE || (value.signum() != 0 && integerDigits(value) > MAX_INTEGER_DIGITS)) {
            throw overflow();
        }
        return Decimal.of(value);
    }

    public static SqlException overflow() {
        return new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format");
    }

    /// The number of digits before the point; below 0.1, minus the number of zeros after it.
    public static int integerDigits(BigDecimal value) {
        return value.precision() - value.scale();
    }

    /// Rounds halves away from zero. A negative scale rounds to the left of the point.
    public static Decimal round(Decimal value, int scale) {
        int dropped = value.scale() - scale;
        if (value.isCompact() && scale >= 0 && dropped >= 0 && dropped <= LONG_DIGITS) {
            return Decimal.of(divideRounding(value.unscaled(), Ascii.powerOfTen(dropped)), scale);
        }
        if (value.isCompact() && scale < 0 && scale >= -LONG_DIGITS && dropped <= LONG_DIGITS) {
            long rounded = ScaledLongs.multiply(
                    divideRounding(value.unscaled(), Ascii.powerOfTen(dropped)), Ascii.powerOfTen(-scale));
            if (rounded != ScaledLongs.OVERFLOW) {
                return Decimal.of(rounded, 0);
            }
        }
        return rescale(value, scale, RoundingMode.HALF_UP);
    }

    public static Decimal rescale(Decimal value, int scale, RoundingMode mode) {
        return value.isFinite()
                ? checked(value.toBigDecimal().setScale(Math.clamp(scale, -MAX_INTEGER_DIGITS - 1, MAX_SCALE), mode))
                : value;
    }

    /// Divides by a positive number, rounding halves away from zero.
    public static long divideRounding(long dividend, long divisor) {
        long remainder = Math.abs(dividend % divisor);
        return dividend / divisor + (remainder >= divisor - remainder ? Long.signum(dividend) : 0);
    }

    /// The nearest double, which is infinite or zero if the value is out of its range.
    public static double toDouble(Decimal value) {
        if (value.isCompact()
                && value.scale() <= LONG_DIGITS
                && Math.abs((double) value.unscaled()) < (double) EXACT_DOUBLE_LIMIT) {
            return (double) value.unscaled() / (double) Ascii.powerOfTen(value.scale());
        }
        return switch (value.kind()) {
            case NEGATIVE_INFINITY -> Double.NEGATIVE_INFINITY;
            case FINITE -> value.toBigDecimal().doubleValue();
            case POSITIVE_INFINITY -> Double.POSITIVE_INFINITY;
            case NAN -> Double.NaN;
        };
    }

    /// The digits of a `float4` (if `single`) or `float8` that can be trusted: 6 or 15.
    public static Decimal fromDouble(double value, boolean single) {
        if (!Double.isFinite(value)) {
            return Double.isNaN(value)
                    ? Decimal.NAN
                    : value > 0 ? Decimal.POSITIVE_INFINITY : Decimal.NEGATIVE_INFINITY;
        }
        int digits = trustedDigits(single);
        double size = Math.abs(value);
        for (int scale = 0; scale <= LONG_DIGITS && size < (double) Ascii.powerOfTen(digits); scale++) {
            double factor = (double) Ascii.powerOfTen(scale);
            double scaled = size * factor;
            if (scaled >= (double) Ascii.powerOfTen(digits - 1)) {
                // Only at what seems to be a tie does it matter which way the product was rounded.
                if (scaled - Math.floor(scaled) != 0.5) {
                    return withoutTrailingZeros((long) Math.copySign(Math.rint(scaled), value), scale);
                }
                break;
            }
        }
        return value == 0
                ? Decimal.ZERO
                : Decimal.of(FloatPrinter.rounded(value, digits).stripTrailingZeros());
    }

    private static Decimal withoutTrailingZeros(long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        return Decimal.of(digits, places);
    }

    public static int trustedDigits(boolean single) {
        return single ? FloatPrinter.SINGLE_DIGITS : FloatPrinter.DOUBLE_DIGITS;
    }
}

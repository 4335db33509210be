package rubus.catalog.type.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import rubus.catalog.type.Ascii;
import rubus.storage.vector.BytesBuilder;

/// Writes floats as PostgreSQL does: with the fewest digits that read back exactly, unless `extra_float_digits` asks
/// for rounding.
final class FloatPrinter {
    /// How many digits survive a trip through each type.
    static final int SINGLE_DIGITS = 6;

    static final int DOUBLE_DIGITS = 15;

    private static final int SMALLEST_PLAIN_EXPONENT = -4;

    /// Between these, Java spells a number with a fraction just as PostgreSQL does.
    private static final double LEAST_ALIKE = 1e-3;

    private static final double LIMIT_OF_ALIKE = 1e6;

    private static final BigDecimal HALF = new BigDecimal("0.5");

    private FloatPrinter() {}

    static void print(double value, boolean single, int extraDigits, BytesBuilder out) {
        if (!Double.isFinite(value)) {
            out.append(Double.toString(value));
            return;
        }
        if (Double.doubleToRawLongBits(value) < 0) {
            out.appendByte('-');
        }
        double magnitude = Math.abs(value);
        int precision = Math.max(1, (single ? SINGLE_DIGITS : DOUBLE_DIGITS) + Math.min(extraDigits, 0));
        if (magnitude == Math.rint(magnitude) && magnitude < (double) Ascii.powerOfTen(precision)) {
            Ascii.appendInteger((long) magnitude, out);
            return;
        }
        if (extraDigits > 0 && magnitude >= LEAST_ALIKE && magnitude < LIMIT_OF_ALIKE) {
            out.append(single ? Float.toString((float) magnitude) : Double.toString(magnitude));
            return;
        }
        BigDecimal shown = extraDigits > 0 ? shortest(magnitude, single) : rounded(magnitude, precision);
        print(shown.stripTrailingZeros(), precision, out);
    }

    static BigDecimal rounded(double value, int precision) {
        return new BigDecimal(value).round(new MathContext(precision, RoundingMode.HALF_EVEN));
    }

    private static void print(BigDecimal shown, int precision, BytesBuilder out) {
        int exponent = shown.precision() - shown.scale() - 1;
        if (exponent >= SMALLEST_PLAIN_EXPONENT && exponent < precision) {
            out.append(shown.toPlainString());
            return;
        }
        out.append(shown.scaleByPowerOfTen(-exponent).toPlainString());
        out.append(exponent < 0 ? "e-" : "e+");
        Ascii.appendDigits(exponent, 2, out);
    }

    /// Java's digits are PostgreSQL's, except at the ends of the range: Java never gives fewer than two, and it accepts
    /// a number exactly halfway to the next float, which a reader with another rounding rule would get wrong.
    private static BigDecimal shortest(double value, boolean single) {
        double gapAbove = single ? Math.ulp((float) value) : Math.ulp(value);
        if (gapAbove <= 1 && value >= (single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            return new BigDecimal(single ? Float.toString((float) value) : Double.toString(value));
        }
        BigDecimal exact = new BigDecimal(value);
        BigDecimal low = exact.add(new BigDecimal(single ? Math.nextDown((float) value) : Math.nextDown(value)))
                .multiply(HALF);
        BigDecimal high = exact.add(new BigDecimal(gapAbove).multiply(HALF));
        for (int digits = 1; ; digits++) {
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal candidate = exact.round(new MathContext(digits, mode));
                if (candidate.compareTo(low) > 0 && candidate.compareTo(high) < 0) {
                    return candidate;
                }
            }
        }
    }
}

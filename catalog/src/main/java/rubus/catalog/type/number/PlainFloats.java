package rubus.catalog.type.number;

import rubus.catalog.type.Ascii;
import rubus.storage.vector.Bytes;

/// Reads the usual spelling of a float, such as `-12.5`, straight from its bytes. A result is rounded correctly, or
/// else is NaN, which leaves the text to the general reader.
final class PlainFloats {
    /// So many digits fit in a long, and so high a power of ten is exact as a double.
    private static final int MOST_DIGITS = 18;

    private static final long EXACT_IN_SINGLE = 1L << 24;
    private static final long EXACT_IN_DOUBLE = 1L << 53;
    private static final int HIGHEST_EXACT_SINGLE_POWER = 10;

    /// Far more than the relative error of the correction in [#divide].
    private static final double MARGIN = 0x1p-30;

    private PlainFloats() {}

    static double parse(Bytes text, boolean single) {
        boolean negative = text.length() > 0 && text.at(0) == '-';
        long digits = 0;
        int count = 0;
        int beforePoint = -1;
        for (int i = negative ? 1 : 0; i < text.length(); i++) {
            int digit = text.at(i) - '0';
            if (digit >= 0 && digit <= 9 && count < MOST_DIGITS) {
                digits = 10 * digits + digit;
                count++;
            } else if (text.at(i) == '.' && beforePoint < 0) {
                beforePoint = count;
            } else {
                return Double.NaN;
            }
        }
        int scale = beforePoint < 0 ? 0 : count - beforePoint;
        if (count == 0 || (single && (digits > EXACT_IN_SINGLE || scale > HIGHEST_EXACT_SINGLE_POWER))) {
            return Double.NaN;
        }
        long power = Ascii.powerOfTen(scale);
        double magnitude = single ? (float) digits / (float) power : divide(digits, (double) power);
        return negative ? -magnitude : magnitude;
    }

    /// A dividend that a double cannot hold is rounded, and the quotient corrected by the remainder.
    private static double divide(long dividend, double divisor) {
        double rounded = (double) dividend;
        double quotient = rounded / divisor;
        if (dividend <= EXACT_IN_DOUBLE) {
            return quotient;
        }
        double correction = (Math.fma(-quotient, divisor, rounded) + (double) (dividend - (long) rounded)) / divisor;
        double result = quotient + correction * (1 + MARGIN);
        return result == quotient + correction * (1 - MARGIN) ? result : Double.NaN;
    }
}

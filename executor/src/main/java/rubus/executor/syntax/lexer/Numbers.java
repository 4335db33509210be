package rubus.executor.syntax.lexer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigInteger;
import rubus.catalog.type.Ascii;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Numeric literals: `42`, `1_000`, `.5e-3`, `0x1F`, `0o17` and `0b101`.
final class Numbers {
    private static final int DIGITS_THAT_FIT_INT4 = 9;
    private static final int DIGITS_OF_INT8 = 19;
    /// A little more than the 131,072 decimal digits of the greatest `numeric`.
    private static final int MAX_BITS = 436_000;

    private static final Bytes LEAST_INT4_MAGNITUDE = Bytes.of("2147483648");
    private static final Bytes LEAST_INT8_MAGNITUDE = Bytes.of("9223372036854775808");

    private Numbers() {}

    /// Where the number that begins at `start` ends.
    static int end(Scanner text, int start) {
        int radix = radix(text.at(start), text.at(start + 1));
        if (radix != 10) {
            return digitsEnd(text, start + 2, radix) > start + 2 ? digitsEnd(text, start + 2, radix) : start + 1;
        }
        int offset = digitsEnd(text, start, radix);
        if (text.at(offset) == '.' && text.at(offset + 1) != '.') {
            offset = Ascii.isDigit(text.at(offset + 1)) ? digitsEnd(text, offset + 1, radix) : offset + 1;
        }
        if ((text.at(offset) | 0x20) == 'e') {
            int sign = text.at(offset + 1);
            int exponent = offset + (sign == '+' || sign == '-' ? 2 : 1);
            if (Ascii.isDigit(text.at(exponent))) {
                return digitsEnd(text, exponent, radix);
            }
        }
        return offset;
    }

    static TokenKind classify(Bytes written) {
        if (written.length() <= DIGITS_THAT_FIT_INT4 && isDigits(written)) {
            return TokenKind.INT4;
        }
        Bytes digits = decimal(written);
        if (!isDigits(digits) || digits.length() > DIGITS_OF_INT8) {
            return TokenKind.NUMERIC;
        }
        return isBelow(digits, LEAST_INT4_MAGNITUDE)
                ? TokenKind.INT4
                : isBelow(digits, LEAST_INT8_MAGNITUDE) ? TokenKind.INT8 : TokenKind.NUMERIC;
    }

    /// The number in base ten without underscores; an integer also loses its leading zeros.
    static Bytes decimal(Bytes written) {
        if (isDigits(written)) {
            int zeros = 0;
            while (zeros < written.length() - 1 && written.at(zeros) == '0') {
                zeros++;
            }
            return written.slice(zeros, written.length());
        }
        int radix = radix(written.at(0), written.at(1));
        String plain = new String(written.array(), written.offset(), written.length(), US_ASCII).replace("_", "");
        if (radix == 10) {
            return plain.length() == written.length() ? written : decimal(Bytes.of(plain));
        }
        if ((long) plain.length() * Integer.numberOfTrailingZeros(radix) > MAX_BITS) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format");
        }
        return Bytes.of(new BigInteger(plain.substring(2), radix).toString());
    }

    /// Whether a minus sign in front would put the number into a narrower type.
    static boolean narrowsWhenNegated(Bytes decimal) {
        return decimal.equals(LEAST_INT4_MAGNITUDE) || decimal.equals(LEAST_INT8_MAGNITUDE);
    }

    private static int radix(int first, int second) {
        if (first != '0') {
            return 10;
        }
        return switch (second) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    private static int digitsEnd(Scanner text, int from, int radix) {
        int offset = from;
        while (isDigit(text.at(offset), radix) || (text.at(offset) == '_' && isDigit(text.at(offset + 1), radix))) {
            offset++;
        }
        return offset;
    }

    private static boolean isDigit(int character, int radix) {
        return radix == 10 ? Ascii.isDigit(character) : character > 0 && Character.digit(character, radix) >= 0;
    }

    private static boolean isDigits(Bytes text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Ascii.isDigit(text.at(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBelow(Bytes digits, Bytes bound) {
        return digits.length() == bound.length() ? digits.compareTo(bound) < 0 : digits.length() < bound.length();
    }
}

package rubus.catalog.type;

import java.util.stream.LongStream;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// The pieces that text forms are made of, read and written as bytes.
public final class Ascii {
    private static final int MOST_DIGITS = 19;
    private static final int EIGHT_DIGITS = 100_000_000;
    private static final long ZEROS = 0x3030_3030_3030_3030L;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(MOST_DIGITS).toArray();

    private Ascii() {}

    public static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    /// The text without white space at either end.
    public static Bytes trim(Bytes text) {
        int from = 0;
        int to = text.length();
        while (from < to && isSpace(text.at(from))) {
            from++;
        }
        while (from < to && isSpace(text.at(to - 1))) {
            to--;
        }
        return text.slice(from, to);
    }

    /// Whether the text is `word`, which is in lower case, in any mixture of cases.
    public static boolean isWord(Bytes text, String word) {
        return text.length() == word.length() && isPrefixOf(text, word);
    }

    /// Whether `word`, which is in lower case, starts with the text in any mixture of cases.
    public static boolean isPrefixOf(Bytes text, String word) {
        if (text.length() > word.length()) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            int character = text.at(i);
            if ((character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    public static void appendInteger(long value, BytesBuilder out) {
        if (value < 0) {
            out.appendByte('-');
        }
        appendDigits(value, 1, out);
    }

    /// Appends the digits of `value` without its sign, after as many zeros as bring them to `width`.
    public static void appendDigits(long value, int width, BytesBuilder out) {
        if (value >= 0 && value < EIGHT_DIGITS && width <= Long.BYTES) {
            appendFewDigits((int) value, width, out);
            return;
        }
        int count = Math.max(digitCount(value), width);
        int start = out.extend(count);
        byte[] array = out.array();
        long rest = value;
        for (int i = start + count - 1; i >= start; i--) {
            array[i] = (byte) ('0' + Math.abs(rest % 10));
            rest /= 10;
        }
    }

    /// Appends a value from 0 to 99 as two digits.
    public static void appendPair(int value, BytesBuilder out) {
        out.appendShort((value / 10) << Byte.SIZE | value % 10 | (short) ZEROS);
    }

    /// Splits the value into halves, quarters and digits, each step dividing all the lanes of a long at once.
    private static void appendFewDigits(int value, int width, BytesBuilder out) {
        long halves = value / 10_000 | (long) (value % 10_000) << Integer.SIZE;
        long hundreds = ((halves * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long quarters = hundreds | (halves - 100 * hundreds) << Short.SIZE;
        long tens = ((quarters * 103) >>> 10) & 0x000F_000F_000F_000FL;
        long digits = tens | (quarters - 10 * tens) << Byte.SIZE;
        int skipped = Math.min(Long.numberOfTrailingZeros(digits) / Byte.SIZE, Long.BYTES - width);
        int at = out.extend(Long.BYTES);
        LittleEndian.setLong(out.array(), at, (digits | ZEROS) >>> (Byte.SIZE * skipped));
        out.truncate(at + Long.BYTES - skipped);
    }

    /// How many digits `value` has; zero has none.
    public static int digitCount(long value) {
        if (value == Long.MIN_VALUE) {
            return MOST_DIGITS;
        }
        long magnitude = Math.abs(value);
        // 1233 / 4096 is just below log10(2), so the estimate is right or one short.
        int estimate = ((Long.SIZE - Long.numberOfLeadingZeros(magnitude)) * 1233) >>> 12;
        return magnitude >= POWERS_OF_TEN[estimate] ? estimate + 1 : estimate;
    }

    /// Ten to a power from 0 to 18.
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }
}

package rubus.storage.value;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import rubus.storage.error.SqlException;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;

/// The payload of a stored `numeric`: one or two 16-bit words, then base-10000 digits of 16 bits each, highest first
/// and without zeros at either end. The *weight* is the power of 10000 of the first digit.
///
/// | form    | first word                                                         | second word |
/// |---------|--------------------------------------------------------------------|-------------|
/// | short   | 0x8000, sign in bit 13, scale in bits 7 to 12, weight in 0 to 6    | none        |
/// | long    | sign in bit 14, scale in bits 0 to 13                              | the weight  |
/// | special | 0xC000 for NaN, 0xD000 for infinity, 0xF000 for negative infinity  | none        |
public final class StoredNumerics {
    private static final int BASE = 10_000;
    private static final int BASE_DIGITS = 4;

    private static final int FORM_MASK = 0xC000;
    private static final int SHORT = 0x8000;
    private static final int NAN = 0xC000;
    private static final int POSITIVE_INFINITY = 0xD000;
    private static final int NEGATIVE_INFINITY = 0xF000;

    private static final int SHORT_SIGN = 0x2000;
    private static final int SHORT_SCALE_SHIFT = 7;
    private static final int SHORT_SCALE_MASK = 0x3F;
    private static final int SHORT_WEIGHT_MASK = 0x7F;
    private static final int SHORT_WEIGHT_LIMIT = 64;
    private static final int LONG_SIGN = 0x4000;
    private static final int LONG_SCALE_MASK = 0x3FFF;

    private static final int DIGITS_IN_LONG = 18;
    private static final int WORDS_IN_LONG = Long.SIZE / Short.SIZE;
    private static final long[] POWERS_OF_TEN = new long[DIGITS_IN_LONG + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    private StoredNumerics() {}

    public static void write(DecimalVector values, int row, BytesBuilder out) {
        if (values.isUniform()) {
            write(values.unscaled(row), values.scale(), out);
            return;
        }
        Decimal value = values.get(row);
        switch (value.kind()) {
            case NAN -> appendWord(NAN, out);
            case POSITIVE_INFINITY -> appendWord(POSITIVE_INFINITY, out);
            case NEGATIVE_INFINITY -> appendWord(NEGATIVE_INFINITY, out);
            case FINITE -> {
                if (value.isCompact()) {
                    write(value.unscaled(), value.scale(), out);
                } else {
                    write(value.toBigDecimal(), out);
                }
            }
        }
    }

    static void read(byte[] bytes, int from, int to, DecimalVector out, int row) {
        int word = LittleEndian.getUnsignedShort(bytes, from);
        if ((word & FORM_MASK) == FORM_MASK) {
            Decimal infinity = word == POSITIVE_INFINITY ? Decimal.POSITIVE_INFINITY : Decimal.NEGATIVE_INFINITY;
            out.set(row, word == NAN ? Decimal.NAN : infinity);
            return;
        }
        boolean isShort = isShort(bytes, from);
        boolean negative = (word & (isShort ? SHORT_SIGN : LONG_SIGN)) != 0;
        int scale = scale(word);
        int weight = weight(bytes, from);
        int first = firstDigit(bytes, from);
        if (BASE_DIGITS * (weight + 1) + scale > DIGITS_IN_LONG) {
            BigDecimal magnitude = readBig(bytes, first, to, weight).setScale(scale, RoundingMode.DOWN);
            out.set(row, Decimal.of(negative ? magnitude.negate() : magnitude));
            return;
        }
        long magnitude = 0;
        int power = BASE_DIGITS * weight + scale;
        for (int at = first; at < to; at += Short.BYTES, power -= BASE_DIGITS) {
            int digit = LittleEndian.getShort(bytes, at);
            magnitude += power >= 0 ? digit * POWERS_OF_TEN[power] : digit / (int) POWERS_OF_TEN[-power];
        }
        out.set(row, negative ? -magnitude : magnitude, scale);
    }

    static boolean isWellFormed(byte[] bytes, int from, int to) {
        if (to == from || (to - from) % Short.BYTES != 0) {
            return false;
        }
        int word = LittleEndian.getUnsignedShort(bytes, from);
        if ((word & FORM_MASK) == FORM_MASK) {
            return to - from == Short.BYTES && (word == NAN || word == POSITIVE_INFINITY || word == NEGATIVE_INFINITY);
        }
        int first = firstDigit(bytes, from);
        for (int at = first; at < to; at += Short.BYTES) {
            if (LittleEndian.getUnsignedShort(bytes, at) >= BASE) {
                return false;
            }
        }
        if (first >= to) {
            return first == to;
        }
        int lastWeight = weight(bytes, from) + 1 - (to - first) / Short.BYTES;
        return BASE_DIGITS * (lastWeight + 1) + scale(word) > 0;
    }

    private static int scale(int word) {
        return (word & FORM_MASK) == SHORT ? (word >>> SHORT_SCALE_SHIFT) & SHORT_SCALE_MASK : word & LONG_SCALE_MASK;
    }

    /// The weight of the finite value whose payload begins at `from`.
    public static int weight(byte[] bytes, int from) {
        return isShort(bytes, from) ? (byte) (bytes[from] << 1) >> 1 : LittleEndian.getShort(bytes, from + Short.BYTES);
    }

    public static int firstDigit(byte[] bytes, int from) {
        return from + (isShort(bytes, from) ? Short.BYTES : 2 * Short.BYTES);
    }

    private static boolean isShort(byte[] bytes, int from) {
        return (LittleEndian.getUnsignedShort(bytes, from) & FORM_MASK) == SHORT;
    }

    private static BigDecimal readBig(byte[] bytes, int from, int to, int weight) {
        int count = (to - from) / Short.BYTES;
        return new BigDecimal(readInteger(bytes, from, count), BASE_DIGITS * (count - 1 - weight));
    }

    /// Joins halves, since adding one digit at a time takes time quadratic in the length.
    private static BigInteger readInteger(byte[] bytes, int from, int count) {
        if (count * BASE_DIGITS <= DIGITS_IN_LONG) {
            long value = 0;
            for (int i = 0; i < count; i++) {
                value = value * BASE + LittleEndian.getShort(bytes, from + i * Short.BYTES);
            }
            return BigInteger.valueOf(value);
        }
        int low = count / 2;
        return readInteger(bytes, from, count - low)
                .multiply(BigInteger.valueOf(BASE).pow(low))
                .add(readInteger(bytes, from + (count - low) * Short.BYTES, low));
    }

    private static void write(long unscaled, int scale, BytesBuilder out) {
        int padding = -scale & (BASE_DIGITS - 1);
        long limit = POWERS_OF_TEN[DIGITS_IN_LONG - padding];
        if (unscaled <= -limit || unscaled >= limit) {
            write(BigDecimal.valueOf(unscaled, scale), out);
            return;
        }
        if (unscaled == 0) {
            writeHeader(false, scale, 0, out);
            return;
        }
        long magnitude = Math.abs(unscaled) * POWERS_OF_TEN[padding];
        long high = magnitude / (BASE * BASE);
        int fifth = (int) (high / (BASE * BASE));
        // The lowest four digits as they are stored, so that zeros at either end can be counted without a loop.
        long digits =
                twoDigits((int) (high % (BASE * BASE))) | twoDigits((int) (magnitude % (BASE * BASE))) << Integer.SIZE;
        int leading = fifth != 0 ? 0 : Long.numberOfTrailingZeros(digits) / Short.SIZE;
        int trailing = Long.numberOfLeadingZeros(digits) / Short.SIZE;
        int highest = fifth != 0 ? WORDS_IN_LONG : WORDS_IN_LONG - 1 - leading;
        writeHeader(unscaled < 0, scale, highest - (scale + padding) / BASE_DIGITS, out);
        if (fifth != 0) {
            appendWord(fifth, out);
        }
        int at = out.extend(Long.BYTES);
        LittleEndian.setLong(out.array(), at, digits >>> (Short.SIZE * leading));
        out.truncate(at + Short.BYTES * (WORDS_IN_LONG - leading - trailing));
    }

    private static long twoDigits(int value) {
        return value / BASE | (long) (value % BASE) << Short.SIZE;
    }

    private static void write(BigDecimal value, BytesBuilder out) {
        if (value.signum() == 0) {
            writeHeader(false, value.scale(), 0, out);
            return;
        }
        int padding = -value.scale() & (BASE_DIGITS - 1);
        String padded = value.unscaledValue().abs() + "0".repeat(padding);
        String digits = "0".repeat(-padded.length() & (BASE_DIGITS - 1)) + padded;
        int weight = (digits.length() - value.scale() - padding) / BASE_DIGITS - 1;
        writeHeader(value.signum() < 0, value.scale(), weight, out);
        int end = digits.length();
        while (digits.startsWith("0000", end - BASE_DIGITS)) {
            end -= BASE_DIGITS;
        }
        for (int at = 0; at < end; at += BASE_DIGITS) {
            appendWord(Integer.parseInt(digits, at, at + BASE_DIGITS, 10), out);
        }
    }

    private static void writeHeader(boolean negative, int scale, int weight, BytesBuilder out) {
        if (scale <= SHORT_SCALE_MASK && weight >= -SHORT_WEIGHT_LIMIT && weight < SHORT_WEIGHT_LIMIT) {
            int sign = negative ? SHORT_SIGN : 0;
            appendWord(SHORT | sign | scale << SHORT_SCALE_SHIFT | (weight & SHORT_WEIGHT_MASK), out);
        } else if (scale <= LONG_SCALE_MASK && weight == (short) weight) {
            appendWord((negative ? LONG_SIGN : 0) | scale, out);
            appendWord(weight, out);
        } else {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "value overflows numeric format");
        }
    }

    private static void appendWord(int word, BytesBuilder out) {
        int at = out.extend(Short.BYTES);
        LittleEndian.setShort(out.array(), at, word);
    }
}

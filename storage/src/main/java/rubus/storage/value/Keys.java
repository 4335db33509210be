package rubus.storage.value;

import java.math.BigDecimal;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;

/// The building blocks of keys: encodings whose unsigned byte order is the order of the values.
///
/// | value   | encoding                                                                                   |
/// |---------|--------------------------------------------------------------------------------------------|
/// | integer | 0x80 + n (0x7F − n if negative), then the n low bytes that matter, high byte first         |
/// | double  | 0x80, then the bits with the sign flipped (all flipped if negative); one NaN and one zero  |
/// | bytes   | 0x80, the bytes with 0x00 and 0x01 escaped as 0x01 0x01 and 0x01 0x02, then 0x00           |
/// | decimal | a class byte; unless zero or special, the exponent, the digits and 0x00, flipped if negative |
///
/// Integers of every width share one encoding, so an `int8` can search an index on `int4`.
public final class Keys {
    static final int NON_NEGATIVE = 0x80;
    static final int NEGATIVE = 0x7F;
    static final int TERMINATOR = 0x00;
    static final int ESCAPE = 0x01;

    private Keys() {}

    public static void writeInteger(long value, BytesBuilder key) {
        int width = (Long.SIZE + 7 - Long.numberOfLeadingZeros(value < 0 ? ~value : value)) >>> 3;
        key.appendByte(value < 0 ? NEGATIVE - width : NON_NEGATIVE + width);
        int start = key.length();
        key.appendLong(value << (Long.SIZE - Byte.SIZE * width));
        key.truncate(start + width);
    }

    public static void writeDouble(double value, BytesBuilder key) {
        long bits = Double.doubleToLongBits(value + 0.0);
        key.appendByte(NON_NEGATIVE);
        key.appendLong(bits < 0 ? ~bits : bits ^ Long.MIN_VALUE);
    }

    public static void writeBytes(Bytes value, BytesBuilder key) {
        key.appendByte(NON_NEGATIVE);
        byte[] array = value.array();
        int copied = value.offset();
        for (int i = copied; i < value.end(); i++) {
            if (Byte.toUnsignedInt(array[i]) <= ESCAPE) {
                key.append(array, copied, i - copied);
                key.appendByte(ESCAPE);
                key.appendByte(array[i] + 1);
                copied = i + 1;
            }
        }
        key.append(array, copied, value.end() - copied);
        key.appendByte(TERMINATOR);
    }

    public static void writeDecimal(Decimal value, BytesBuilder key) {
        int rank = switch (value.kind()) {
            case NEGATIVE_INFINITY -> -2;
            case FINITE -> value.signum();
            case POSITIVE_INFINITY -> 2;
            case NAN -> 3;
        };
        key.appendByte(NON_NEGATIVE + rank);
        if (Math.abs(rank) != 1) {
            return;
        }
        int start = key.length();
        if (value.isCompact()) {
            writeMagnitude(value.unscaled(), value.scale(), key);
        } else {
            BigDecimal exact = value.toBigDecimal();
            writeInteger((long) exact.precision() - exact.scale(), key);
            key.append(exact.unscaledValue().abs().toString());
            while (key.array()[key.length() - 1] == '0') {
                key.truncate(key.length() - 1);
            }
        }
        key.appendByte(TERMINATOR);
        if (rank < 0) {
            invert(key, start);
        }
    }

    /// The exponent and the significant digits of a decimal that is not zero.
    private static void writeMagnitude(long unscaled, int scale, BytesBuilder key) {
        long significant = unscaled;
        int zeros = 0;
        for (; significant % 10 == 0; significant /= 10) {
            zeros++;
        }
        int digits = 0;
        for (long rest = significant; rest != 0; rest /= 10) {
            digits++;
        }
        writeInteger((long) digits + zeros - scale, key);
        int first = key.extend(digits);
        byte[] array = key.array();
        for (int i = first + digits - 1; i >= first; i--) {
            array[i] = (byte) ('0' + Math.abs(significant % 10));
            significant /= 10;
        }
    }

    /// Reverses the order of whatever was appended from `start` on.
    static void invert(BytesBuilder key, int start) {
        byte[] array = key.array();
        for (int i = start; i < key.length(); i++) {
            array[i] = (byte) ~array[i];
        }
    }
}

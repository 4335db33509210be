package rubus.catalog.type.number;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;

import java.math.BigDecimal;
import java.math.RoundingMode;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.BinaryReader;
import rubus.storage.error.SqlException;
import rubus.storage.value.StoredNumerics;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;

/// The binary form of `numeric`: 16-bit words in network order.
///
/// | word | field                                                     |
/// |------|-----------------------------------------------------------|
/// | 0    | the number of digits                                      |
/// | 1    | the power of 10,000 that the first digit stands for       |
/// | 2    | the sign, or which special value it is                    |
/// | 3    | the display scale                                         |
/// | 4... | the digits in base 10,000, without zeros at either end    |
final class NumericWireFormat {
    private static final int POSITIVE = 0x0000;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xC000;
    private static final int POSITIVE_INFINITY = 0xD000;
    private static final int NEGATIVE_INFINITY = 0xF000;
    private static final int HEADER_BYTES = 4 * Short.BYTES;
    private static final int BASE = 10_000;
    private static final int WIDTH = 4;

    private NumericWireFormat() {}

    static Decimal read(Bytes data) {
        BinaryReader reader = new BinaryReader(data);
        int count = Short.toUnsignedInt(reader.readShort());
        int weight = reader.readShort();
        int sign = Short.toUnsignedInt(reader.readShort());
        int scale = reader.readShort();
        if (scale < 0 || scale > Numerics.MAX_SCALE) {
            throw invalid("scale");
        }
        BytesBuilder digits = new BytesBuilder();
        digits.appendByte('0');
        for (int i = 0; i < count; i++) {
            int digit = reader.readShort();
            if (digit < 0 || digit >= BASE) {
                throw invalid("digit");
            }
            Ascii.appendDigits(digit, WIDTH, digits);
        }
        reader.expectEnd();
        BigDecimal magnitude = new BigDecimal(digits.toString())
                .scaleByPowerOfTen(WIDTH * (weight + 1 - count))
                .setScale(scale, RoundingMode.DOWN);
        return switch (sign) {
            case POSITIVE -> Numerics.checked(magnitude);
            case NEGATIVE -> Numerics.checked(magnitude.negate());
            case NAN -> Decimal.NAN;
            case POSITIVE_INFINITY -> Decimal.POSITIVE_INFINITY;
            case NEGATIVE_INFINITY -> Decimal.NEGATIVE_INFINITY;
            default -> throw invalid("sign");
        };
    }

    /// The digits and the weight are those of the stored form.
    static void write(DecimalVector values, int row, BytesBuilder out) {
        Decimal value = values.get(row);
        int start = out.extend(HEADER_BYTES);
        int weight = 0;
        if (value.isFinite()) {
            int stored = out.length();
            StoredNumerics.write(values, row, out);
            byte[] bytes = out.array();
            int end = out.length();
            weight = StoredNumerics.weight(bytes, stored);
            out.truncate(stored);
            for (int at = StoredNumerics.firstDigit(bytes, stored); at < end; at += Short.BYTES) {
                out.appendShort(LittleEndian.getShort(bytes, at));
            }
        }
        int sign = switch (value.kind()) {
            case NEGATIVE_INFINITY -> NEGATIVE_INFINITY;
            case FINITE -> value.signum() < 0 ? NEGATIVE : POSITIVE;
            case POSITIVE_INFINITY -> POSITIVE_INFINITY;
            case NAN -> NAN;
        };
        int count = (out.length() - start - HEADER_BYTES) / Short.BYTES;
        out.setInt(start, count << Short.SIZE | (weight & 0xFFFF));
        out.setInt(start + Integer.BYTES, sign << Short.SIZE | value.scale());
    }

    private static SqlException invalid(String part) {
        return new SqlException(INVALID_BINARY_REPRESENTATION, "invalid " + part + " in external \"numeric\" value");
    }
}

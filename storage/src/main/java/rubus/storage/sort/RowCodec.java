package rubus.storage.sort;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// Packs a row into bytes that give back exactly its values. They are never kept beyond a statement.
///
/// Each value is a tag byte and then:
///
/// | tag       | content                                              |
/// |-----------|------------------------------------------------------|
/// | null      | nothing                                              |
/// | long      | 8 bytes                                              |
/// | bytes     | a 4-byte length, the bytes                           |
/// | compact   | the 4-byte scale, the unscaled value in 8 bytes      |
/// | big       | the 4-byte scale, a 4-byte length, the unscaled value |
/// | otherwise | nothing: NaN and each infinity have a tag of their own |
public final class RowCodec {
    private static final byte NULL = 0;
    private static final byte LONG = 1;
    private static final byte BYTES = 2;
    private static final byte COMPACT = 3;
    private static final byte BIG = 4;
    private static final byte NAN = 5;
    private static final byte POSITIVE_INFINITY = 6;
    private static final byte NEGATIVE_INFINITY = 7;

    private final List<Representation> columns;

    public RowCodec(List<Representation> columns) {
        this.columns = List.copyOf(columns);
    }

    public Batch newBatch() {
        return Batch.of(columns);
    }

    /// Appends a row of `batch`, which may have further columns after this codec's.
    public void write(Batch batch, int row, BytesBuilder out) {
        for (int column = 0; column < columns.size(); column++) {
            Vector values = batch.column(column);
            if (values.isNull(row)) {
                out.appendByte(NULL);
                continue;
            }
            switch (values) {
                case LongVector longs -> {
                    out.appendByte(LONG);
                    writeLong(longs.get(row), out);
                }
                case BytesVector bytes -> {
                    out.appendByte(BYTES);
                    writeBytes(bytes.get(row), out);
                }
                case DecimalVector decimals -> writeDecimal(decimals.get(row), out);
            }
        }
    }

    /// Sets a row of `out`, which has room for it, to the row packed at `at`, and returns where that ends.
    public int read(byte[] bytes, int at, Batch out, int row) {
        for (int column = 0; column < columns.size(); column++) {
            byte tag = bytes[at++];
            switch (tag) {
                case NULL -> out.column(column).setNull(row);
                case LONG -> {
                    out.longs(column).set(row, LittleEndian.getLong(bytes, at));
                    at += Long.BYTES;
                }
                case BYTES -> {
                    Bytes value = readBytes(bytes, at);
                    out.bytes(column).set(row, value);
                    at = value.end();
                }
                default -> at = readDecimal(tag, bytes, at, out.decimals(column), row);
            }
        }
        return at;
    }

    private static void writeDecimal(Decimal value, BytesBuilder out) {
        out.appendByte(
                switch (value.kind()) {
                    case FINITE -> value.isCompact() ? COMPACT : BIG;
                    case NAN -> NAN;
                    case POSITIVE_INFINITY -> POSITIVE_INFINITY;
                    case NEGATIVE_INFINITY -> NEGATIVE_INFINITY;
                });
        if (value.isFinite()) {
            writeInt(value.scale(), out);
            if (value.isCompact()) {
                writeLong(value.unscaled(), out);
            } else {
                writeBytes(Bytes.of(value.toBigDecimal().unscaledValue().toByteArray()), out);
            }
        }
    }

    private static int readDecimal(byte tag, byte[] bytes, int at, DecimalVector out, int row) {
        switch (tag) {
            case COMPACT -> {
                out.set(row, LittleEndian.getLong(bytes, at + Integer.BYTES), LittleEndian.getInt(bytes, at));
                return at + Integer.BYTES + Long.BYTES;
            }
            case BIG -> {
                Bytes digits = readBytes(bytes, at + Integer.BYTES);
                BigInteger unscaled = new BigInteger(bytes, digits.offset(), digits.length());
                out.set(row, Decimal.of(new BigDecimal(unscaled, LittleEndian.getInt(bytes, at))));
                return digits.end();
            }
            case POSITIVE_INFINITY -> out.set(row, Decimal.POSITIVE_INFINITY);
            case NEGATIVE_INFINITY -> out.set(row, Decimal.NEGATIVE_INFINITY);
            default -> out.set(row, Decimal.NAN);
        }
        return at;
    }

    private static void writeInt(int value, BytesBuilder out) {
        out.appendInt(Integer.reverseBytes(value));
    }

    private static void writeLong(long value, BytesBuilder out) {
        out.appendLong(Long.reverseBytes(value));
    }

    private static void writeBytes(Bytes value, BytesBuilder out) {
        writeInt(value.length(), out);
        out.append(value);
    }

    private static Bytes readBytes(byte[] bytes, int at) {
        return new Bytes(bytes, at + Integer.BYTES, LittleEndian.getInt(bytes, at));
    }
}

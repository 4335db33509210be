package rubus.storage.compression;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import java.util.Locale;
import rubus.storage.error.SqlException;
import rubus.storage.value.LengthHeader;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// The ways to compress a value, in the order of the numbers that stand for them on disk.
///
/// | offset | size | field of a compressed value                                  |
/// |--------|------|--------------------------------------------------------------|
/// | 0      | 4    | the [LengthHeader]                                           |
/// | 4      | 4    | the raw length in bits 0 to 29, and the method in 30 and 31  |
/// | 8      |      | the method's output                                          |
public enum ValueCompression {
    PGLZ,
    LZ4;

    /// The name of the setting that gives the method for columns that have none of their own.
    public static final String DEFAULT_SETTING = "default_toast_compression";

    /// Where the method's number sits in a word that also holds a length.
    public static final int METHOD_SHIFT = 30;

    public static final int LENGTH_MASK = (1 << METHOD_SHIFT) - 1;

    private static final int HEADER_BYTES = LengthHeader.LONG_BYTES + Integer.BYTES;

    /// A compressed value may need padding that the raw one does not, so a smaller gain is none.
    private static final int LEAST_GAIN = 3;

    /// The method named by the top bits of `word`.
    public static ValueCompression inWord(int word) {
        return switch (word >>> METHOD_SHIFT) {
            case 0 -> PGLZ;
            case 1 -> LZ4;
            default ->
                throw new SqlException(DATA_CORRUPTED, "invalid compression method id " + (word >>> METHOD_SHIFT));
        };
    }

    /// The method of the compressed value at `at`.
    public static ValueCompression of(byte[] bytes, int at) {
        return inWord(LittleEndian.getInt(bytes, at + LengthHeader.LONG_BYTES));
    }

    /// The length of the payload that the compressed value at `at` stands for.
    public static int rawLength(byte[] bytes, int at) {
        return LittleEndian.getInt(bytes, at + LengthHeader.LONG_BYTES) & LENGTH_MASK;
    }

    /// The payload of the compressed value at `at`.
    public static byte[] decompress(byte[] bytes, int at) {
        Bytes input = new Bytes(bytes, at + HEADER_BYTES, LengthHeader.size(bytes, at) - HEADER_BYTES);
        byte[] raw = new byte[rawLength(bytes, at)];
        ValueCompression method = of(bytes, at);
        boolean intact = switch (method) {
            case PGLZ -> Pglz.decompress(input, raw);
            case LZ4 -> Lz4.decompress(input, raw, 0, raw.length);
        };
        if (!intact) {
            throw new SqlException(DATA_CORRUPTED, "compressed " + method.sqlName() + " data is corrupt");
        }
        return raw;
    }

    /// The name that SQL uses.
    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// Packs this method's number above `length`.
    public int word(int length) {
        return (this == PGLZ ? 0 : 1) << METHOD_SHIFT | length;
    }

    /// Appends a compressed value for `payload`, or appends nothing and returns false if that would gain too little.
    public boolean compress(Bytes payload, BytesBuilder out) {
        int start = out.extend(HEADER_BYTES);
        boolean compressed = switch (this) {
            case PGLZ -> Pglz.compress(payload, out);
            case LZ4 -> {
                Lz4.compress(payload, out);
                yield true;
            }
        };
        int size = out.length() - start;
        if (!compressed || size > payload.length() - LEAST_GAIN) {
            out.truncate(start);
            return false;
        }
        LengthHeader.setCompressed(out.array(), start, size);
        LittleEndian.setInt(out.array(), start + LengthHeader.LONG_BYTES, word(payload.length()));
        return true;
    }
}

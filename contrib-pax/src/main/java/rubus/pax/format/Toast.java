package rubus.pax.format;

import java.util.Objects;
import rubus.storage.compression.ValueCompression;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.LengthHeader;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// Large values. One that is *toasted* is listed in its column's TOAST stream, and its entry in the DATA stream is, in
/// either storage format, a value compressed as in a heap row or a pointer into the TOAST file:
///
/// | offset | size | field                                                             |
/// |--------|------|-------------------------------------------------------------------|
/// | 0      | 2    | the external [LengthHeader]                                       |
/// | 2      | 8    | where the value lies, compressed or behind a plain 4-byte header  |
/// | 10     | 4    | its length there                                                  |
/// | 14     | 4    | its checksum                                                      |
final class Toast {
    private static final int POSITION = 2;
    private static final int LENGTH = 10;
    private static final int CHECKSUM = 14;

    private final WriteLimits limits;
    private final FileSink file;
    private long length;

    Toast(WriteLimits limits, FileSink file) {
        this.limits = limits;
        this.file = file;
    }

    /// The bytes of a toasted entry with their header, from the TOAST file if that is where they are.
    static Bytes fetch(byte[] data, int at, FileSource file) {
        if (!LengthHeader.isExternal(data, at)) {
            return new Bytes(data, at, LengthHeader.size(data, at));
        }
        return Bytes.of(file.readVerified(
                "value",
                LittleEndian.getLong(data, at + POSITION),
                LittleEndian.getInt(data, at + LENGTH),
                LittleEndian.getInt(data, at + CHECKSUM)));
    }

    /// The payload of what [#fetch] gave.
    static Bytes payload(Bytes stored) {
        return LengthHeader.isCompressed(stored.array(), stored.offset())
                ? Bytes.of(ValueCompression.decompress(stored.array(), stored.offset()))
                : stored.slice(LengthHeader.LONG_BYTES, stored.length());
    }

    /// The length of the TOAST file.
    long length() {
        return length;
    }

    /// Whether a payload is long enough to be toasted.
    boolean considers(int payloadLength) {
        return payloadLength >= limits.compressedValueBytes();
    }

    /// Appends a toasted entry, or returns false if the value is to be stored as it is.
    boolean write(StoredColumn column, Bytes payload, BytesBuilder data) {
        if (!considers(payload.length()) || column.strategy() == StorageStrategy.PLAIN) {
            return false;
        }
        ValueCompression method = Objects.requireNonNullElse(column.compression(), limits.defaultCompression());
        boolean compresses = column.strategy() != StorageStrategy.EXTERNAL;
        if (payload.length() < limits.externalValueBytes() || column.strategy() == StorageStrategy.MAIN) {
            return compresses && method.compress(payload, data);
        }
        BytesBuilder stored = new BytesBuilder();
        if (!compresses || !method.compress(payload, stored)) {
            stored.extend(LengthHeader.LONG_BYTES);
            stored.append(payload);
            LengthHeader.setLong(stored.array(), 0, stored.length());
        }
        file.write(length, stored.view());
        int at = data.extend(LengthHeader.EXTERNAL_SIZE);
        LengthHeader.setExternal(data.array(), at);
        LittleEndian.setLong(data.array(), at + POSITION, length);
        LittleEndian.setInt(data.array(), at + LENGTH, stored.length());
        LittleEndian.setInt(data.array(), at + CHECKSUM, FileSource.checksum(stored.view()));
        length += stored.length();
        return true;
    }
}

package rubus.catalog.type;

import static rubus.storage.error.SqlState.INVALID_BINARY_REPRESENTATION;
import static rubus.storage.error.SqlState.PROTOCOL_VIOLATION;

import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// Reads the binary form of a value, which comes from a client and may be anything. Integers are in network order.
public final class BinaryReader {
    private final Bytes data;
    private int position;

    public BinaryReader(Bytes data) {
        this.data = data;
    }

    public int remaining() {
        return data.length() - position;
    }

    public short readShort() {
        return (short) readUnsigned(Short.BYTES);
    }

    public int readInt() {
        return (int) readUnsigned(Integer.BYTES);
    }

    public long readLong() {
        return readUnsigned(Long.BYTES);
    }

    public long readUnsigned(int width) {
        if (width > remaining()) {
            throw new SqlException(PROTOCOL_VIOLATION, "insufficient data left in message");
        }
        long value = 0;
        for (int i = 0; i < width; i++) {
            value = value << Byte.SIZE | Byte.toUnsignedInt(data.at(position++));
        }
        return value;
    }

    /// Reads a length and that many bytes, or null for the length −1.
    public @Nullable Bytes readValue() {
        int length = readInt();
        if (length == -1) {
            return null;
        }
        if (length < 0 || length > remaining()) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "insufficient data left in message");
        }
        position += length;
        return data.slice(position - length, position);
    }

    public void expectEnd() {
        if (remaining() > 0) {
            throw new SqlException(INVALID_BINARY_REPRESENTATION, "incorrect binary data format");
        }
    }
}

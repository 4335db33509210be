package rubus.pax.format;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import java.util.zip.CRC32C;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A file that is being read.
public interface FileSource {
    /// The path, for messages.
    String name();

    /// Returns how many bytes it read, which is fewer than `length` only at the file's end.
    int read(long position, byte[] into, int length);

    /// The CRC-32C of some bytes.
    static int checksum(Bytes bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.array(), bytes.offset(), bytes.length());
        return (int) crc.getValue();
    }

    /// Reads a part of the file into the start of `into`, and verifies it.
    default Bytes readVerified(String part, long position, int length, int checksum, byte[] into) {
        if (read(position, into, length) < length) {
            throw damaged("The file ends within the " + part + " at offset " + position + ".");
        }
        Bytes bytes = new Bytes(into, 0, length);
        if (checksum(bytes) != checksum) {
            throw damaged("The " + part + " at offset " + position + " does not match its checksum.");
        }
        return bytes;
    }

    default byte[] readVerified(String part, long position, int length, int checksum) {
        return readVerified(part, position, length, checksum, new byte[length]).array();
    }

    default SqlException damaged(String detail) {
        return new SqlException(DATA_CORRUPTED, "file \"" + name() + "\" is damaged").detail(detail);
    }
}

package rubus.storage.append;

import java.nio.ByteBuffer;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// The log's form of bytes that are mostly zeros, as a bitmap of deleted rows is: their number (4 bytes), and then each
/// word of 8 that is not zero, after its offset (4). The last few that fill no word end the record.
final class SparseBytes {
    private static final int ENTRY_BYTES = Integer.BYTES + Long.BYTES;
    /// Fewer bytes cost too little in the log.
    private static final int LEAST_BYTES = 1024;

    private SparseBytes() {}

    /// The length of the form, or −1 if that would not be under half of the bytes' own.
    static int length(Bytes bytes) {
        int length = Integer.BYTES + bytes.length() % Long.BYTES;
        int limit = bytes.length() < LEAST_BYTES ? 0 : bytes.length() / 2;
        for (int at = nextWord(bytes, 0); at >= 0 && length < limit; at = nextWord(bytes, at + Long.BYTES)) {
            length += ENTRY_BYTES;
        }
        return length < limit ? length : -1;
    }

    static void write(Bytes bytes, ByteBuffer target) {
        target.putInt(bytes.length());
        for (int at = nextWord(bytes, 0); at >= 0; at = nextWord(bytes, at + Long.BYTES)) {
            target.putInt(at).put(bytes.array(), bytes.offset() + at, Long.BYTES);
        }
        int rest = bytes.length() % Long.BYTES;
        target.put(bytes.array(), bytes.end() - rest, rest);
    }

    static byte[] read(ByteBuffer source) {
        byte[] bytes = new byte[source.getInt()];
        while (source.remaining() >= ENTRY_BYTES) {
            source.get(bytes, source.getInt(), Long.BYTES);
        }
        source.get(bytes, bytes.length - source.remaining(), source.remaining());
        return bytes;
    }

    /// The offset of the first whole word from `from` on that is not zero, or −1.
    private static int nextWord(Bytes bytes, int from) {
        for (int at = from; at + Long.BYTES <= bytes.length(); at += Long.BYTES) {
            if (LittleEndian.getLong(bytes.array(), bytes.offset() + at) != 0) {
                return at;
            }
        }
        return -1;
    }
}

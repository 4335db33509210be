package rubus.storage.wal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;
import rubus.storage.vector.LittleEndian;

/// A reusable buffer in which one thread builds a record.
///
/// | offset | size | field                                                                 |
/// |--------|------|-----------------------------------------------------------------------|
/// | 0      | 4    | CRC-32C of the body, the rest of the header, the position and the run |
/// | 4      | 4    | tag: a cheap function of the position and the run                     |
/// | 8      | 4    | length, with the header                                               |
/// | 12     | 1    | type                                                                  |
/// | 13     | 3    | bytes before the record that were not yet durable, saturating         |
/// | 16     |      | body                                                                  |
public final class WalRecord {
    static final int CRC = 0;
    static final int TAG = 4;
    static final int LENGTH = 8;
    static final int TYPE_AND_LAG = 12;
    static final int HEADER_BYTES = 16;
    static final int UNKNOWN_LAG = (1 << 24) - 1;

    private final CRC32C crc = new CRC32C();
    private final byte[] identity = new byte[2 * Long.BYTES];
    private byte[] array = new byte[256];
    private ByteBuffer bytes = view(array);
    private RecordType type = RecordType.PAGE_EDIT;

    static int tag(long position, long run) {
        return (int) position ^ (int) ((run * 0x9E3779B97F4A7C15L) >>> Integer.SIZE);
    }

    private static ByteBuffer view(byte[] array) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
    }

    /// Begins a record and returns the buffer, which has room for a body of up to `bodyBytes`.
    public ByteBuffer start(RecordType type, int bodyBytes) {
        this.type = type;
        if (array.length < HEADER_BYTES + bodyBytes) {
            array = new byte[Math.max(HEADER_BYTES + bodyBytes, 2 * array.length)];
            bytes = view(array);
        }
        return bytes.clear().position(HEADER_BYTES);
    }

    byte[] array() {
        return array;
    }

    int length() {
        return bytes.position();
    }

    /// The part of the checksum that does not need the log's lock.
    void checksumBody() {
        crc.reset();
        crc.update(array, HEADER_BYTES, length() - HEADER_BYTES);
    }

    /// Fills in the header, after [#checksumBody].
    void seal(long position, long run, long lag) {
        bytes.putInt(TAG, tag(position, run)).putInt(LENGTH, length());
        bytes.putInt(TYPE_AND_LAG, type.code() | (int) Math.min(lag, UNKNOWN_LAG) << Byte.SIZE);
        bytes.putInt(CRC, finishChecksum(position, run));
    }

    /// Makes room for a record of this length to be read into [#array].
    void prepareToRead(int length) {
        start(type, length - HEADER_BYTES).position(length);
    }

    boolean isIntact(long position, long run) {
        checksumBody();
        return finishChecksum(position, run) == bytes.getInt(CRC);
    }

    RecordType storedType() {
        return RecordType.of(bytes.getInt(TYPE_AND_LAG) & 0xFF);
    }

    int storedLag() {
        return bytes.getInt(TYPE_AND_LAG) >>> Byte.SIZE;
    }

    ByteBuffer body() {
        return bytes.slice(HEADER_BYTES, length() - HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }

    private int finishChecksum(long position, long run) {
        crc.update(array, TAG, HEADER_BYTES - TAG);
        LittleEndian.setLong(identity, 0, position);
        LittleEndian.setLong(identity, Long.BYTES, run);
        crc.update(identity);
        return (int) crc.getValue();
    }
}

package rubus.storage.buffer;

import java.nio.ByteBuffer;
import java.util.Arrays;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.page.Page;
import rubus.storage.vector.LittleEndian;

/// One page's part of a [RecordType#PAGE_EDIT] record: its address, the length of its operations (4 bytes), and the
/// operations. Each is a one-byte code and 16-bit fields.
///
/// | code | operation    | fields                                          |
/// |------|--------------|-------------------------------------------------|
/// | 1    | image        | start and end of the hole, the bytes around it  |
/// | 2    | initialize   | size of the special area                        |
/// | 3    | write        | offset, length, bytes                           |
/// | 4    | move         | from, to, length                                |
/// | 5    | put item     | item, length, bytes                             |
/// | 6    | insert item  | item, length, bytes                             |
/// | 7    | remove items | count, item numbers                             |
/// | 8    | compact      |                                                 |
final class PageChange {
    static final byte IMAGE = 1;
    static final byte INITIALIZE = 2;
    static final byte WRITE = 3;
    static final byte MOVE = 4;
    static final byte PUT_ITEM = 5;
    static final byte INSERT_ITEM = 6;
    static final byte REMOVE_ITEMS = 7;
    static final byte COMPACT = 8;

    private static final int PREFIX_BYTES = BufferPool.ADDRESS_BYTES + Integer.BYTES;
    private static final int IMAGE_BYTES = 1 + 2 * Short.BYTES + Page.SIZE;

    private byte[] operations = new byte[256];
    private int length;
    private boolean wantsImage;
    private Buffer buffer;

    PageChange(Buffer buffer) {
        this.buffer = buffer;
    }

    Buffer buffer() {
        return buffer;
    }

    void reset(Buffer newBuffer) {
        buffer = newBuffer;
        length = 0;
        wantsImage = false;
    }

    boolean isEmpty() {
        return length == 0 && !wantsImage;
    }

    void requireImage() {
        wantsImage = true;
    }

    PageChange operation(byte code) {
        // Past a page's worth, the image is the shorter description.
        if (length > Page.SIZE || wantsImage) {
            wantsImage = true;
            length = 0;
        }
        reserve(1);
        operations[length++] = code;
        return this;
    }

    PageChange field(int value) {
        reserve(Short.BYTES);
        LittleEndian.setShort(operations, length, value);
        length += Short.BYTES;
        return this;
    }

    /// Adds a length and that many of the page's present bytes.
    void bytes(int offset, int count) {
        field(count);
        reserve(count);
        buffer.page().getBytes(offset, operations, length, count);
        length += count;
    }

    int encodedBytesAtMost(long redo) {
        return PREFIX_BYTES + (needsImage(redo) ? IMAGE_BYTES : length);
    }

    void writeTo(ByteBuffer record, long redo) {
        BufferPool.writeAddress(record, buffer.file(), buffer.block());
        if (!needsImage(redo)) {
            record.putInt(length).put(operations, 0, length);
            return;
        }
        Page page = buffer.page();
        boolean hasHole = Page.HEADER_BYTES <= page.lower() && page.lower() < page.upper() && page.upper() <= Page.SIZE;
        int holeStart = hasHole ? page.lower() : 0;
        int holeEnd = hasHole ? page.upper() : 0;
        record.putInt(IMAGE_BYTES - (holeEnd - holeStart));
        record.put(IMAGE).putShort((short) holeStart).putShort((short) holeEnd);
        page.getBytes(0, array(record), advance(record, holeStart), holeStart);
        page.getBytes(holeEnd, array(record), advance(record, Page.SIZE - holeEnd), Page.SIZE - holeEnd);
    }

    private boolean needsImage(long redo) {
        return wantsImage || (operations[0] != INITIALIZE && buffer.page().lsn() <= redo);
    }

    private void reserve(int count) {
        if (length + count > operations.length) {
            operations = Arrays.copyOf(operations, Math.max(length + count, 2 * operations.length));
        }
    }

    /// Applies the operations in `source`, up to `end`.
    static void redo(PagedFile file, int block, ByteBuffer source, int end, long lsn) {
        byte first = source.get(source.position());
        try (Buffer buffer = first == IMAGE || first == INITIALIZE ? file.pinToOverwrite(block) : file.pin(block)) {
            buffer.lockExclusive();
            try {
                while (source.position() < end) {
                    apply(source, buffer.page());
                }
                buffer.page().setLsn(lsn);
                buffer.markDirty();
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    private static void apply(ByteBuffer source, Page page) {
        byte code = source.get();
        switch (code) {
            case IMAGE -> {
                int holeStart = field(source);
                int holeEnd = field(source);
                page.putBytes(0, array(source), advance(source, holeStart), holeStart);
                page.bytes().asSlice(holeStart, holeEnd - holeStart).fill((byte) 0);
                page.putBytes(holeEnd, array(source), advance(source, Page.SIZE - holeEnd), Page.SIZE - holeEnd);
            }
            case INITIALIZE -> page.initialize(field(source));
            case WRITE, PUT_ITEM, INSERT_ITEM -> {
                int place = field(source);
                int count = field(source);
                int offset = advance(source, count);
                switch (code) {
                    case PUT_ITEM -> page.putItem(place, array(source), offset, count);
                    case INSERT_ITEM -> page.insertItem(place, array(source), offset, count);
                    default -> page.putBytes(place, array(source), offset, count);
                }
            }
            case MOVE -> page.move(field(source), field(source), field(source));
            case REMOVE_ITEMS -> {
                int[] items = new int[field(source)];
                Arrays.setAll(items, _ -> field(source));
                page.removeItems(items, items.length);
            }
            case COMPACT -> page.compact();
            default ->
                throw new SqlException(SqlState.DATA_CORRUPTED, "unknown page operation " + code + " in the log");
        }
    }

    private static int field(ByteBuffer source) {
        return Short.toUnsignedInt(source.getShort());
    }

    @SuppressWarnings("ByteBufferBackingArray") // advance() adds the array's offset
    private static byte[] array(ByteBuffer bytes) {
        return bytes.array();
    }

    /// Steps over `count` bytes and returns where they begin in the buffer's array.
    private static int advance(ByteBuffer bytes, int count) {
        int start = bytes.position();
        bytes.position(start + count);
        return bytes.arrayOffset() + start;
    }
}

package rubus.storage.appendoptimized.block;

import java.util.zip.CRC32C;
import rubus.storage.value.StoredValues;
import rubus.storage.vector.LittleEndian;

/// The header of a frame: a block, or one fragment of large content.
///
/// | size | field                                      | present                   |
/// |------|--------------------------------------------|---------------------------|
/// | 8    | two words, see below                       | always                    |
/// | 4    | checksum of all after the next field       | with checksums            |
/// | 4    | checksum of the 12 bytes before it         | with checksums            |
/// | 8    | a zero word, then the row count            | in BulkDense              |
/// | 8    | the first row's number                     | in all but a fragment     |
/// |      | the content, padded to 8 bytes             | in all but LargeContent   |
///
/// The first word has the kind in bits 28 to 30, whether there is a row number in 27, and 1 or 2 in 24 to 26: 2 if the
/// content is one bare row or value. Fields that span the words have their high bits in the first.
///
/// | kind           | first word, bits 0 to 23            | second word                                         |
/// |----------------|-------------------------------------|-----------------------------------------------------|
/// | 1 SmallContent | row count from 10, length below     | rest of the length from 21, compressed length below |
/// | 2 LargeContent | row count                           | rest of the row count from 30, length below         |
/// | 3 NonBulkDense | length                              | row count                                           |
/// | 4 BulkDense    | as SmallContent with no row count   | as SmallContent                                     |
///
/// @param firstRow [#FRAGMENT] in a fragment
/// @param contentLength before compression; of LargeContent, that of all its fragments
/// @param compressedLength 0 if the content is stored as it is
record FrameHeader(Kind kind, boolean isBare, long firstRow, int rowCount, int contentLength, int compressedLength) {
    enum Kind {
        SMALL_CONTENT(1),
        LARGE_CONTENT(2),
        NON_BULK_DENSE(3),
        BULK_DENSE(4);

        private final int code;

        Kind(int code) {
            this.code = code;
        }

        private static Kind of(int code) {
            return switch (code) {
                case 1 -> SMALL_CONTENT;
                case 2 -> LARGE_CONTENT;
                case 3 -> NON_BULK_DENSE;
                case 4 -> BULK_DENSE;
                default -> throw new Damage("The header is of no known kind.");
            };
        }
    }

    static final long FRAGMENT = -1;
    static final int LONGEST = 32;
    static final int MOST_SMALL_ROWS = (1 << 14) - 1;
    static final int MOST_DENSE_ROWS = (1 << 30) - 1;

    private static final int WORDS_BYTES = 8;
    private static final int BLOCK_CHECKSUM = 8;
    private static final int HEADER_CHECKSUM = 12;
    private static final int CHECKSUMS_END = 16;
    private static final int KIND_SHIFT = 28;
    private static final int HAS_FIRST_ROW = 1 << 27;
    private static final int CONTENT_SHIFT = 24;
    private static final int CONTENT_MASK = 7;
    private static final int MANY_ROWS = 1;
    private static final int BARE = 2;
    private static final int LENGTH_BITS = 21;
    private static final int LENGTH_MASK = (1 << LENGTH_BITS) - 1;
    private static final int WIDE_BITS = 30;
    private static final int WIDE_MASK = (1 << WIDE_BITS) - 1;
    private static final long FIELDS_MASK = (1L << (Integer.SIZE + CONTENT_SHIFT)) - 1;

    /// A row's address has 40 bits for its number.
    private static final long ROW_NUMBER_LIMIT = 1L << 40;

    static int length(Kind kind, boolean checksum, boolean hasFirstRow) {
        return (checksum ? CHECKSUMS_END : WORDS_BYTES)
                + (kind == Kind.BULK_DENSE ? Long.BYTES : 0)
                + (hasFirstRow ? Long.BYTES : 0);
    }

    /// Reads the header at the start of `bytes`, of which the first `available` count.
    static FrameHeader read(byte[] bytes, int available, boolean checksum) {
        int at = checksum ? CHECKSUMS_END : WORDS_BYTES;
        Damage.unless(available >= at, "The file ends inside the header.");
        Damage.unless(
                !checksum || LittleEndian.getInt(bytes, HEADER_CHECKSUM) == checksum(bytes, 0, HEADER_CHECKSUM),
                "The header checksum does not match.");
        int first = LittleEndian.getInt(bytes, 0);
        Kind kind = Kind.of(first >>> KIND_SHIFT);
        int content = (first >>> CONTENT_SHIFT) & CONTENT_MASK;
        Damage.unless(content == MANY_ROWS || content == BARE, "The content is of no known kind.");
        boolean hasFirstRow = (first & HAS_FIRST_ROW) != 0;
        int length = length(kind, checksum, hasFirstRow);
        Damage.unless(available >= length, "The file ends inside the header.");
        long firstRow = hasFirstRow ? LittleEndian.getLong(bytes, length - Long.BYTES) : FRAGMENT;
        Damage.unless(!hasFirstRow || (firstRow >= 0 && firstRow < ROW_NUMBER_LIMIT), "The row number is impossible.");

        long fields = ((long) first << Integer.SIZE | Integer.toUnsignedLong(LittleEndian.getInt(bytes, Integer.BYTES)))
                & FIELDS_MASK;
        int rowCount = switch (kind) {
            case SMALL_CONTENT -> (int) (fields >>> (2 * LENGTH_BITS));
            case LARGE_CONTENT -> (int) (fields >>> WIDE_BITS);
            case NON_BULK_DENSE -> (int) fields & WIDE_MASK;
            case BULK_DENSE -> LittleEndian.getInt(bytes, at + Integer.BYTES) & WIDE_MASK;
        };
        int contentLength = switch (kind) {
            case SMALL_CONTENT, BULK_DENSE -> (int) (fields >>> LENGTH_BITS) & LENGTH_MASK;
            case LARGE_CONTENT -> (int) fields & WIDE_MASK;
            case NON_BULK_DENSE -> (int) (fields >>> Integer.SIZE) & LENGTH_MASK;
        };
        boolean mayBeCompressed = kind == Kind.SMALL_CONTENT || kind == Kind.BULK_DENSE;
        int compressedLength = mayBeCompressed ? (int) fields & LENGTH_MASK : 0;
        Damage.unless(compressedLength < contentLength, "The lengths in the header are impossible.");
        return new FrameHeader(kind, content == BARE, firstRow, rowCount, contentLength, compressedLength);
    }

    int length(boolean checksum) {
        return length(kind, checksum, firstRow != FRAGMENT);
    }

    /// The bytes of content that follow this header, without their padding.
    int storedLength() {
        if (kind == Kind.LARGE_CONTENT) {
            return 0;
        }
        return compressedLength > 0 ? compressedLength : contentLength;
    }

    int frameLength(boolean checksum) {
        return length(checksum) + StoredValues.align(storedLength(), Long.BYTES);
    }

    /// Fills in the header of the frame at `start`, whose content and padding are in place.
    void write(byte[] bytes, int start, boolean checksum) {
        long lengths = (long) contentLength << LENGTH_BITS | compressedLength;
        long fields = switch (kind) {
            case SMALL_CONTENT -> (long) rowCount << (2 * LENGTH_BITS) | lengths;
            case LARGE_CONTENT -> (long) rowCount << WIDE_BITS | contentLength;
            case NON_BULK_DENSE -> (long) contentLength << Integer.SIZE | rowCount;
            case BULK_DENSE -> lengths;
        };
        int flags = kind.code << KIND_SHIFT
                | (firstRow == FRAGMENT ? 0 : HAS_FIRST_ROW)
                | (isBare ? BARE : MANY_ROWS) << CONTENT_SHIFT;
        LittleEndian.setInt(bytes, start, flags | (int) (fields >>> Integer.SIZE));
        LittleEndian.setInt(bytes, start + Integer.BYTES, (int) fields);
        if (kind == Kind.BULK_DENSE) {
            LittleEndian.setLong(
                    bytes, start + (checksum ? CHECKSUMS_END : WORDS_BYTES), (long) rowCount << Integer.SIZE);
        }
        if (firstRow != FRAGMENT) {
            LittleEndian.setLong(bytes, start + length(checksum) - Long.BYTES, firstRow);
        }
        if (checksum) {
            LittleEndian.setInt(bytes, start + BLOCK_CHECKSUM, blockChecksum(bytes, start));
            LittleEndian.setInt(bytes, start + HEADER_CHECKSUM, checksum(bytes, start, HEADER_CHECKSUM));
        }
    }

    /// Checks the block checksum of the frame at the start of `bytes`.
    void verify(byte[] bytes) {
        Damage.unless(
                LittleEndian.getInt(bytes, BLOCK_CHECKSUM) == blockChecksum(bytes, 0),
                "The block checksum does not match.");
    }

    private int blockChecksum(byte[] bytes, int start) {
        return checksum(bytes, start + CHECKSUMS_END, frameLength(true) - CHECKSUMS_END);
    }

    /// CRC-32C without its final inversion.
    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, offset, length);
        return ~(int) crc.getValue();
    }
}

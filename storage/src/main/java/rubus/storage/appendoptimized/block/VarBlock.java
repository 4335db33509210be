package rubus.storage.appendoptimized.block;

import rubus.storage.value.StoredValues;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// The content of a block of several rows.
///
/// | size        | field                                                                              |
/// |-------------|------------------------------------------------------------------------------------|
/// | 4           | bit 31 set if offsets have 2 bytes; version 1 in bits 24 and 25; the tuples' length |
/// | 4           | the number of tuples                                                               |
/// |             | the tuples, as [TupleLayout] describes them                                        |
/// | 2 or 3 each | their offsets from the start of the content, padded to an even length              |
///
/// @param tuplesEnd where in the array the offsets begin
record VarBlock(Bytes content, int count, int tuplesEnd, int offsetBytes) {
    static final int HEADER_BYTES = 8;

    private static final int SHORT_OFFSETS = 1 << 31;
    private static final int VERSION = 1 << 24;
    private static final int LENGTH_MASK = VERSION - 1;
    private static final int LONG_OFFSET_BYTES = 3;
    private static final int LAST_SHORT_OFFSET = 64_512;

    /// The longest tuple that is sure to fit in a block.
    static int longestTuple(BlockOptions options) {
        return options.room() - HEADER_BYTES - Integer.BYTES;
    }

    /// A longer tuple is shortened, so that a block holds about four.
    static int toastThreshold(BlockOptions options) {
        return longestTuple(options) / 4;
    }

    /// Whether a block can hold `count` tuples, of which the last runs from `lastStart` up to `end`.
    static boolean fits(BlockOptions options, int count, int lastStart, int end) {
        int offsetBytes = offsetBytes(lastStart);
        return end + StoredValues.align(count * offsetBytes, 2) <= options.room()
                && count * offsetBytes * Byte.SIZE <= options.blockSize()
                && count <= FrameHeader.MOST_SMALL_ROWS;
    }

    /// Completes content that has room for the header and then the tuples, which begin at `starts`.
    static void finish(BytesBuilder out, int[] starts, int count) {
        int offsetBytes = offsetBytes(starts[count - 1]);
        int flags = VERSION | (offsetBytes == Short.BYTES ? SHORT_OFFSETS : 0);
        LittleEndian.setInt(out.array(), 0, flags | (out.length() - HEADER_BYTES));
        LittleEndian.setInt(out.array(), Integer.BYTES, count);
        int at = out.extend(count * offsetBytes);
        for (int i = 0; i < count; i++, at += offsetBytes) {
            LittleEndian.setShort(out.array(), at, starts[i]);
            if (offsetBytes == LONG_OFFSET_BYTES) {
                out.array()[at + Short.BYTES] = (byte) (starts[i] >>> Short.SIZE);
            }
        }
        StoredValues.pad(out, 0, 2);
    }

    static VarBlock read(Bytes content, int count) {
        Damage.unless(content.length() >= HEADER_BYTES, "The content is shorter than its header.");
        int word = LittleEndian.getInt(content.array(), content.offset());
        int offsetBytes = (word & SHORT_OFFSETS) != 0 ? Short.BYTES : LONG_OFFSET_BYTES;
        int end = HEADER_BYTES + (word & LENGTH_MASK);
        Damage.unless(
                (word & ~(SHORT_OFFSETS | LENGTH_MASK)) == VERSION
                        && LittleEndian.getInt(content.array(), content.offset() + Integer.BYTES) == count
                        && count <= FrameHeader.MOST_SMALL_ROWS
                        && end + StoredValues.align(count * offsetBytes, 2) == content.length(),
                "The header of the rows disagrees with that of the block.");
        return new VarBlock(content, count, content.offset() + end, offsetBytes);
    }

    /// Where a tuple begins in the array; for the one after the last, where that ends.
    int start(int tuple) {
        if (tuple == count) {
            return tuplesEnd;
        }
        int at = tuplesEnd + tuple * offsetBytes;
        int high = offsetBytes == Short.BYTES ? 0 : Byte.toUnsignedInt(content.array()[at + Short.BYTES]);
        int offset = high << Short.SIZE | LittleEndian.getUnsignedShort(content.array(), at);
        Damage.unless(offset >= HEADER_BYTES && content.offset() + offset < tuplesEnd, "A row lies outside its block.");
        return content.offset() + offset;
    }

    private static int offsetBytes(int lastStart) {
        return lastStart > LAST_SHORT_OFFSET ? LONG_OFFSET_BYTES : Short.BYTES;
    }
}

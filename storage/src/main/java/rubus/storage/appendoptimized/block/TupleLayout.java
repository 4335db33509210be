package rubus.storage.appendoptimized.block;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.StoredValues;

/// Where the values of a row lie in a MemTuple.
///
/// | part    | content                                                                                      |
/// |---------|----------------------------------------------------------------------------------------------|
/// | word    | bit 31 set; the length, a multiple of 8; flags 1 has NULLs, 2 is large, 4 has TOAST pointers  |
/// | spare   | 4 bytes, if a column of fixed length is aligned to 8                                         |
/// | bitmap  | if there are NULLs: from byte 4, a bit for each slot, set for NULL                           |
/// | slots   | one for each column that is not NULL, by falling alignment: its value, or its value's offset |
/// | values  | those of varying length, in column order, and padding to 8                                   |
///
/// An offset has 2 bytes, or 4 in a large tuple, and does not count the bytes that the bitmap added to the header.
final class TupleLayout {
    static final int LEAD_BIT = 0x8000_0000;
    static final int HAS_NULLS = 1;
    static final int LARGE = 2;
    static final int HAS_EXTERNAL = 4;
    static final int BITMAP = 4;
    static final int LONGEST_SMALL = 0xFFF0;

    private static final int NIBBLE_BITS = 4;
    private static final int NIBBLE_VALUES = 1 << NIBBLE_BITS;

    final boolean isLarge;

    /// The columns in slot order, and the other way round.
    final int[] columnInSlot;

    final int[] slotOfColumn;

    /// Where each slot begins, and the last ends, in a tuple without NULLs.
    private final int[] slotOffsets;

    /// What the bitmap adds to the header.
    final int bitmapGrowth;

    /// For each four slots and each pattern of NULLs in them, the bytes that those slots would have taken.
    private final int[] savedBytes;

    TupleLayout(List<StoredColumn> columns, boolean isLarge) {
        this.isLarge = isLarge;
        int count = columns.size();
        int offsetBytes = offsetBytes();
        int[] alignments = columns.stream()
                .mapToInt(
                        column -> column.varies() ? offsetBytes : column.type().alignment())
                .toArray();
        columnInSlot = IntStream.range(0, count)
                .boxed()
                .sorted(Comparator.comparingInt(column -> -alignments[column]))
                .mapToInt(Integer::intValue)
                .toArray();
        int header = count > 0 && alignments[columnInSlot[0]] == Long.BYTES ? Long.BYTES : Integer.BYTES;
        bitmapGrowth = StoredValues.align(BITMAP + Math.ceilDiv(count, Byte.SIZE), header) - header;
        slotOfColumn = new int[count];
        slotOffsets = new int[count + 1];
        slotOffsets[0] = header;
        savedBytes = new int[Math.ceilDiv(count, NIBBLE_BITS) * NIBBLE_VALUES];
        for (int slot = 0; slot < count; slot++) {
            StoredColumn column = columns.get(columnInSlot[slot]);
            int nextAlignment = slot + 1 < count ? alignments[columnInSlot[slot + 1]] : 1;
            int length = StoredValues.align(
                    column.varies() ? offsetBytes : column.type().length(), nextAlignment);
            slotOfColumn[columnInSlot[slot]] = slot;
            slotOffsets[slot + 1] = slotOffsets[slot] + length;
            for (int pattern = 0; pattern < NIBBLE_VALUES; pattern++) {
                savedBytes[slot / NIBBLE_BITS * NIBBLE_VALUES + pattern] +=
                        (pattern >>> (slot % NIBBLE_BITS) & 1) * length;
            }
        }
    }

    int columnCount() {
        return columnInSlot.length;
    }

    int offsetBytes() {
        return isLarge ? Integer.BYTES : Short.BYTES;
    }

    int headerLength(boolean hasNulls) {
        return slotOffsets[0] + (hasNulls ? bitmapGrowth : 0);
    }

    /// The bytes that a slot takes, padding included.
    int slotLength(int slot) {
        return slotOffsets[slot + 1] - slotOffsets[slot];
    }

    /// Where a slot begins in a tuple without NULLs.
    int slotOffset(int slot) {
        return slotOffsets[slot];
    }

    /// Where a slot begins in the tuple at `start`, which has NULLs; or [ValueCodec#NULL].
    int slotOffset(int slot, byte[] bytes, int start) {
        if (Bitmap.isSet(bytes, start + BITMAP, slot)) {
            return ValueCodec.NULL;
        }
        int offset = slotOffsets[slot] + bitmapGrowth;
        int last = slot / NIBBLE_BITS;
        for (int nibble = 0; nibble <= last; nibble++) {
            int mask = nibble < last ? NIBBLE_VALUES - 1 : (1 << (slot % NIBBLE_BITS)) - 1;
            int pattern = (bytes[start + BITMAP + nibble / 2] >> (nibble % 2 * NIBBLE_BITS)) & mask;
            offset -= savedBytes[nibble * NIBBLE_VALUES + pattern];
        }
        return offset;
    }
}

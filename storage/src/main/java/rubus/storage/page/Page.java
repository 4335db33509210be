package rubus.storage.page;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A view over the bytes of one page.
///
/// | offset | size   | field                                       |
/// |--------|--------|---------------------------------------------|
/// | 0      | 8      | log position of the last change, high first |
/// | 8      | 2      | checksum, valid on disk only                |
/// | 10     | 2      | flags                                       |
/// | 12     | 2      | lower: end of line pointers                 |
/// | 14     | 2      | upper: start of items                       |
/// | 16     | 2      | special: start of the special area          |
/// | 18     | 2      | page size plus layout version               |
/// | 20     | 4      | oldest transaction id worth pruning         |
/// | 24     | 4 each | line pointers, numbered from 1              |
///
/// The methods that write are for private pages and for hints. A page in the buffer pool is changed through a
/// `PageEdit`, which logs the change. The bytes between lower and upper are left out of the log's page images, so a
/// page that keeps data there sets lower to the end of that data.
public record Page(MemorySegment bytes) {
    public static final int SIZE = 32768;
    public static final int HEADER_BYTES = 24;
    public static final int LAYOUT_VERSION = 14;

    public static final int CHECKSUM = 8;
    public static final int FLAGS = 10;
    public static final int LOWER = 12;
    public static final int UPPER = 14;
    public static final int SPECIAL = 16;
    public static final int SIZE_AND_VERSION = 18;
    public static final int PRUNE_XID = 20;

    private static final ValueLayout.OfShort SHORT =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    /// A private page of zeros, outside the Java heap like those of the pool, so that code which reads both stays fast.
    public static Page allocate() {
        return new Page(Arena.ofAuto().allocate(SIZE, Long.BYTES));
    }

    /// The room that an item of this length takes, without its line pointer.
    public static int align(int length) {
        return (length + 7) & ~7;
    }

    public static int linePointerOffset(int item) {
        return HEADER_BYTES + (item - 1) * LinePointer.BYTES;
    }

    public int getUnsignedByte(int offset) {
        return Byte.toUnsignedInt(bytes.get(ValueLayout.JAVA_BYTE, offset));
    }

    public int getUnsignedShort(int offset) {
        return Short.toUnsignedInt(bytes.get(SHORT, offset));
    }

    public int getInt(int offset) {
        return bytes.get(INT, offset);
    }

    public long getLong(int offset) {
        return bytes.get(LONG, offset);
    }

    public void getBytes(int offset, byte[] target, int targetOffset, int length) {
        MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, offset, target, targetOffset, length);
    }

    public long lsn() {
        return Long.rotateLeft(getLong(0), Integer.SIZE);
    }

    public int flags() {
        return getUnsignedShort(FLAGS);
    }

    public int lower() {
        return getUnsignedShort(LOWER);
    }

    public int upper() {
        return getUnsignedShort(UPPER);
    }

    public int special() {
        return getUnsignedShort(SPECIAL);
    }

    public int pruneXid() {
        return getInt(PRUNE_XID);
    }

    /// Whether the page was never initialized. A crash can leave such a page anywhere in a file.
    public boolean isNew() {
        return upper() == 0;
    }

    /// The number of line pointers, in any state.
    public int itemCount() {
        return Math.max(0, lower() - HEADER_BYTES) / LinePointer.BYTES;
    }

    /// The line pointer of an item, for [LinePointer] to take apart.
    public int linePointer(int item) {
        return getInt(linePointerOffset(item));
    }

    public int itemOffset(int item) {
        return LinePointer.offset(linePointer(item));
    }

    public int itemLength(int item) {
        return LinePointer.length(linePointer(item));
    }

    /// The bytes between the line pointers and the items.
    public int freeBytes() {
        return upper() - lower();
    }

    /// Whether there is room for another item and its line pointer.
    public boolean fits(int length) {
        return align(length) + LinePointer.BYTES <= freeBytes();
    }

    public void putByte(int offset, int value) {
        bytes.set(ValueLayout.JAVA_BYTE, offset, (byte) value);
    }

    public void putShort(int offset, int value) {
        bytes.set(SHORT, offset, (short) value);
    }

    public void putInt(int offset, int value) {
        bytes.set(INT, offset, value);
    }

    public void putLong(int offset, long value) {
        bytes.set(LONG, offset, value);
    }

    public void putBytes(int offset, byte[] source, int sourceOffset, int length) {
        MemorySegment.copy(source, sourceOffset, bytes, ValueLayout.JAVA_BYTE, offset, length);
    }

    /// Copies bytes within the page. The two ranges may overlap.
    public void move(int from, int to, int length) {
        MemorySegment.copy(bytes, from, bytes, to, length);
    }

    public void copyFrom(Page source) {
        bytes.copyFrom(source.bytes);
    }

    public void setLsn(long lsn) {
        putLong(0, Long.rotateLeft(lsn, Integer.SIZE));
    }

    public void setLinePointer(int item, int pointer) {
        putInt(linePointerOffset(item), pointer);
    }

    /// Makes the page empty, with a special area of zeros.
    public void initialize(int specialBytes) {
        int special = SIZE - align(specialBytes);
        bytes.fill((byte) 0);
        putShort(LOWER, HEADER_BYTES);
        putShort(UPPER, special);
        putShort(SPECIAL, special);
        putShort(SIZE_AND_VERSION, SIZE | LAYOUT_VERSION);
    }

    /// Stores an item under a line pointer that has no storage, or under the one after the last, and returns the item's
    /// offset. No other item changes its number.
    public int putItem(int item, byte[] source, int sourceOffset, int length) {
        int count = itemCount();
        Objects.checkIndex(item - 1, count + 1);
        int lower = item > count ? lower() + LinePointer.BYTES : lower();
        int offset = storeItem(lower, source, sourceOffset, length);
        setLinePointer(item, LinePointer.of(offset, LinePointer.NORMAL, length));
        return offset;
    }

    /// Stores an item, moving the line pointers from `item` on up by one, and returns the item's offset.
    public int insertItem(int item, byte[] source, int sourceOffset, int length) {
        Objects.checkIndex(item - 1, itemCount() + 1);
        int lower = lower();
        int offset = storeItem(lower + LinePointer.BYTES, source, sourceOffset, length);
        int slot = linePointerOffset(item);
        move(slot, slot + LinePointer.BYTES, lower - slot);
        setLinePointer(item, LinePointer.of(offset, LinePointer.NORMAL, length));
        return offset;
    }

    private int storeItem(int lower, byte[] source, int sourceOffset, int length) {
        int offset = upper() - align(length);
        if (offset < lower) {
            throw new IllegalArgumentException("an item of " + length + " bytes does not fit");
        }
        putLong(upper() - Long.BYTES, 0);
        putBytes(offset, source, sourceOffset, length);
        putShort(LOWER, lower);
        putShort(UPPER, offset);
        return offset;
    }

    /// Removes the items whose numbers are the first `count` of `items`, in rising order, renumbers the others and
    /// compacts the page.
    public void removeItems(int[] items, int count) {
        int[] pointers = linePointers();
        int removed = 0;
        for (int i = 0; i < pointers.length; i++) {
            if (removed < count && items[removed] == i + 1) {
                removed++;
            } else {
                pointers[i - removed] = pointers[i];
            }
        }
        putShort(LOWER, linePointerOffset(pointers.length - removed + 1));
        compact(pointers, pointers.length - removed);
    }

    /// Packs the items that have storage against the special area, in the order of their numbers, which do not change.
    public void compact() {
        compact(linePointers(), itemCount());
    }

    /// Neighbours that stay neighbours move together. Items that lie in order can slide without overwriting one
    /// another.
    private void compact(int[] pointers, int count) {
        int oldUpper = upper();
        byte[] displaced = areInOrder(pointers, count) ? null : copyOfItems(oldUpper);
        int upper = special();
        int runStart = upper;
        int runBytes = 0;
        for (int i = 0; i < count; i++) {
            int length = LinePointer.length(pointers[i]);
            if (length == 0) {
                continue;
            }
            int offset = LinePointer.offset(pointers[i]);
            if (offset + align(length) != runStart) {
                moveRun(displaced, oldUpper, runStart, upper, runBytes);
                runBytes = 0;
            }
            runStart = offset;
            runBytes += align(length);
            upper -= align(length);
            pointers[i] = LinePointer.of(upper, LinePointer.state(pointers[i]), length);
        }
        moveRun(displaced, oldUpper, runStart, upper, runBytes);
        MemorySegment.copy(pointers, 0, bytes, INT, HEADER_BYTES, count);
        putShort(UPPER, upper);
    }

    private void moveRun(byte @Nullable [] displaced, int oldUpper, int from, int to, int length) {
        if (from == to || length == 0) {
            return;
        }
        if (displaced == null) {
            move(from, to, length);
        } else {
            putBytes(to, displaced, from - oldUpper, length);
        }
    }

    private int[] linePointers() {
        int[] pointers = new int[itemCount()];
        MemorySegment.copy(bytes, INT, HEADER_BYTES, pointers, 0, pointers.length);
        return pointers;
    }

    private static boolean areInOrder(int[] pointers, int count) {
        int previous = SIZE;
        for (int i = 0; i < count; i++) {
            if (LinePointer.length(pointers[i]) > 0) {
                if (LinePointer.offset(pointers[i]) > previous) {
                    return false;
                }
                previous = LinePointer.offset(pointers[i]);
            }
        }
        return true;
    }

    private byte[] copyOfItems(int upper) {
        return bytes.asSlice(upper, special() - upper).toArray(ValueLayout.JAVA_BYTE);
    }
}

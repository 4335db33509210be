package rubus.storage.btree;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LittleEndian;

/// A view of a page of the tree. The special area is:
///
/// | offset | size | field                                                          |
/// |--------|------|----------------------------------------------------------------|
/// | 0      | 4    | the left sibling, or 0                                         |
/// | 4      | 4    | the right sibling, or 0; on a free page, the next free page    |
/// | 8      | 4    | the level, 0 for a leaf                                        |
/// | 12     | 2    | flags: 1 leaf, 2 root, 4 free, 8 metapage                      |
///
/// Unless the page is the last of its level, item 1 is its *high key*: all that belongs here sorts before it. The
/// other items are in order. On a leaf they are [Entries]. On an inner page each is a *downlink*: the lowest bytes
/// that belong under a child, then the child's block in four bytes. The first downlink has no such bytes.
///
/// A page of zeros reads as an empty last leaf, and stands for the root until the first entry arrives.
record Node(Page page) {
    static final int NO_BLOCK = 0;
    static final int ROOT_BLOCK = 1;

    static final int SPECIAL_BYTES = 16;
    static final int LEFT = Page.SIZE - SPECIAL_BYTES;
    static final int RIGHT = LEFT + 4;
    static final int LEVEL = LEFT + 8;
    static final int FLAGS = LEFT + 12;
    static final int CAPACITY = LEFT - Page.HEADER_BYTES;

    static final int LEAF = 1;
    static final int ROOT = 2;
    static final int FREE = 4;
    static final int META = 8;

    static final int HIGH_KEY = 1;
    static final int CHILD_BYTES = Integer.BYTES;

    /// How many entries a guess may be off and still help.
    private static final int GUESS_SLACK = 8;

    /// The bytes of a page that an item takes.
    static int space(int itemLength) {
        return Page.align(itemLength) + LinePointer.BYTES;
    }

    static Bytes downlink(Bytes separator, int child) {
        byte[] item = Arrays.copyOf(separator.toArray(), separator.length() + CHILD_BYTES);
        LittleEndian.setInt(item, separator.length(), child);
        return Bytes.of(item);
    }

    int left() {
        return page.getInt(LEFT);
    }

    int right() {
        return page.getInt(RIGHT);
    }

    int level() {
        return page.getInt(LEVEL);
    }

    int flags() {
        return page.getUnsignedShort(FLAGS);
    }

    boolean isLeaf() {
        return level() == 0;
    }

    boolean isFree() {
        return (flags() & FREE) != 0;
    }

    boolean isRightmost() {
        return right() == NO_BLOCK;
    }

    int firstItem() {
        return isRightmost() ? 1 : HIGH_KEY + 1;
    }

    int lastItem() {
        return page.itemCount();
    }

    boolean isEmpty() {
        return firstItem() > lastItem();
    }

    /// Whether the position is before the high key.
    boolean reaches(Position position) {
        return isRightmost() || compare(HIGH_KEY, position) > 0;
    }

    /// Whether the position lies on this leaf, as far as the leaf alone can tell: it does not record its lower bound.
    boolean surelyHolds(Position position) {
        return !isEmpty() && compare(firstItem(), position) < 0 && reaches(position);
    }

    /// Compares an entry or the high key with a position.
    int compare(int item, Position position) {
        int pointer = page.linePointer(item);
        return position.compareItem(page, LinePointer.offset(pointer), LinePointer.length(pointer));
    }

    boolean startsWith(int item, Position prefix) {
        return prefix.isPrefixOf(page, page.itemOffset(item), page.itemLength(item));
    }

    /// The first entry that is not before the position, or the item after the last.
    int findEntry(Position position) {
        int low = firstItem();
        int high = lastItem() + 1;
        if (high - low > 4 * GUESS_SLACK) {
            // Each step of a binary search misses the processor's cache twice, and a good guess saves most of them.
            int guess = low
                    + (int) ((high - 1 - low)
                            * position.shareOfWay(page, page.itemOffset(low), end(low), page.itemOffset(high - 1)));
            int before = Math.max(low, guess - GUESS_SLACK);
            int after = Math.min(high - 1, guess + GUESS_SLACK);
            if (compare(before, position) >= 0) {
                high = before;
            } else if (compare(after, position) < 0) {
                low = after + 1;
            } else {
                low = before + 1;
                high = after;
            }
        }
        return findEntry(position, low, high);
    }

    /// The same, and quicker if the answer lies shortly after the `hint`, which may be any number.
    int findEntryAfter(int hint, Position position) {
        int end = lastItem() + 1;
        if (hint < firstItem() || hint >= end || compare(hint, position) >= 0) {
            return findEntry(position);
        }
        int low = hint + 1;
        int high = low;
        for (int step = 1; high < end && compare(high, position) < 0; step *= 4) {
            low = high + 1;
            high = Math.min(high + step, end);
        }
        return findEntry(position, low, high);
    }

    /// The downlink under which the position lies.
    int findDownlink(Position position) {
        int low = firstItem();
        int high = lastItem();
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            int pointer = page.linePointer(middle);
            int separatorLength = LinePointer.length(pointer) - CHILD_BYTES;
            if (position.compareItem(page, LinePointer.offset(pointer), separatorLength) <= 0) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    int child(int item) {
        return page.getInt(childOffset(item));
    }

    int childOffset(int item) {
        return end(item) - CHILD_BYTES;
    }

    long tid(int item) {
        int at = end(item) - Entries.TID_BYTES;
        int number = Integer.reverseBytes(page.getUnsignedShort(at + Integer.BYTES)) >>> Short.SIZE;
        return Tid.of(Integer.reverseBytes(page.getInt(at)), number);
    }

    boolean haveSameKey(int item, int other) {
        return page.itemLength(item) == page.itemLength(other)
                && MemorySegment.mismatch(
                                page.bytes(),
                                page.itemOffset(item),
                                end(item) - Entries.TID_BYTES,
                                page.bytes(),
                                page.itemOffset(other),
                                end(other) - Entries.TID_BYTES)
                        < 0;
    }

    boolean isKilled(int item) {
        return LinePointer.state(page.linePointer(item)) == LinePointer.DEAD;
    }

    /// Notes that no snapshot can see an entry's row. It is a hint: a shared lock is enough, and it may be lost.
    void kill(int item) {
        page.setLinePointer(item, LinePointer.of(page.itemOffset(item), LinePointer.DEAD, page.itemLength(item)));
    }

    Bytes item(int item) {
        byte[] copy = new byte[page.itemLength(item)];
        page.getBytes(page.itemOffset(item), copy, 0, copy.length);
        return Bytes.of(copy);
    }

    Bytes separator(int item) {
        return item(item).slice(0, page.itemLength(item) - CHILD_BYTES);
    }

    void appendKeyTo(int item, BytesBuilder out) {
        int length = page.itemLength(item) - Entries.TID_BYTES;
        int at = out.extend(length);
        page.getBytes(page.itemOffset(item), out.array(), at, length);
    }

    /// Puts a position just before or just after an entry or the high key.
    void locate(int item, boolean after, Position out) {
        out.set(page, page.itemOffset(item), page.itemLength(item), after);
    }

    /// Empties a page that is private or is being logged whole.
    void initialize(int level, boolean isRoot) {
        page.initialize(SPECIAL_BYTES);
        page.putInt(LEVEL, level);
        page.putShort(FLAGS, (level == 0 ? LEAF : 0) | (isRoot ? ROOT : 0));
    }

    /// Adds an item to a page that is private or is being logged whole.
    void append(Bytes item) {
        page.putItem(lastItem() + 1, item.array(), item.offset(), item.length());
    }

    private int findEntry(Position position, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, position) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int end(int item) {
        int pointer = page.linePointer(item);
        return LinePointer.offset(pointer) + LinePointer.length(pointer);
    }
}

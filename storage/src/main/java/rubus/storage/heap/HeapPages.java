package rubus.storage.heap;

import rubus.storage.buffer.PageEdit;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.Xid;

/// What the heap adds to the common [Page] layout: three flags, the prune id, and the rules for room.
public final class HeapPages {
    public static final int LARGEST_TUPLE = Page.SIZE - Page.align(Page.HEADER_BYTES + LinePointer.BYTES);
    public static final int MOST_TUPLES =
            (Page.SIZE - Page.HEADER_BYTES) / (Page.align(TupleHeader.FIXED_BYTES) + LinePointer.BYTES);

    /// What [#tupleAt] and its like return where there is no tuple.
    static final int NO_TUPLE = 0;

    /// A hint that some line pointer is unused.
    static final int HAS_FREE_LINES = 0x01;

    /// A hint that an update found no room here.
    static final int FULL = 0x02;

    /// Every tuple is visible to every snapshot.
    static final int ALL_VISIBLE = 0x04;

    private HeapPages() {}

    public static boolean isAllVisible(Page page) {
        return (page.flags() & ALL_VISIBLE) != 0;
    }

    /// The offset of an item's tuple, or [#NO_TUPLE]. Any item number may be asked for.
    static int tupleAt(Page page, int item) {
        if (item < 1 || item > page.itemCount()) {
            return NO_TUPLE;
        }
        int pointer = page.linePointer(item);
        return LinePointer.state(pointer) == LinePointer.NORMAL ? LinePointer.offset(pointer) : NO_TUPLE;
    }

    /// The aligned length of the largest tuple that the page can take.
    static int room(Page page) {
        if (page.isNew()) {
            return LARGEST_TUPLE;
        }
        if (page.itemCount() >= MOST_TUPLES && nextFreeItem(page, 0) > MOST_TUPLES) {
            return 0;
        }
        return Math.max(0, page.freeBytes() - LinePointer.BYTES);
    }

    /// The first unused item after `after`, or the one past the last. The page is locked exclusively.
    static int claimItem(Page page, int after) {
        int item = nextFreeItem(page, after);
        if (item > page.itemCount()) {
            hintFlag(page, HAS_FREE_LINES, false);
        }
        return item;
    }

    /// Changes a flag that is only a hint. The page is locked exclusively.
    static void hintFlag(Page page, int flag, boolean set) {
        page.putShort(Page.FLAGS, set ? page.flags() | flag : page.flags() & ~flag);
    }

    /// Notes that `xid` has deleted something here, which can be pruned once no snapshot is older.
    static void notePrunable(PageEdit edit, Page page, long xid) {
        if (page.pruneXid() == 0 || xid < Xid.widen(page.pruneXid(), xid)) {
            edit.putInt(Page.PRUNE_XID, (int) xid);
        }
    }

    /// After line pointers were freed: cuts those at the end off, and flags any others for reuse.
    static void trimLinePointers(PageEdit edit, Page page) {
        int count = page.itemCount();
        while (count > 0 && isUnused(page, count)) {
            count--;
        }
        if (count < page.itemCount()) {
            edit.putShort(Page.LOWER, Page.linePointerOffset(count + 1));
        }
        boolean hasFreeLines = firstUnused(page, 1) <= count;
        edit.putShort(Page.FLAGS, (page.flags() & ALL_VISIBLE) | (hasFreeLines ? HAS_FREE_LINES : 0));
    }

    /// Whether no line pointer is in use.
    static boolean isEmpty(Page page) {
        for (int item = page.itemCount(); item >= 1; item--) {
            if (!isUnused(page, item)) {
                return false;
            }
        }
        return true;
    }

    private static int nextFreeItem(Page page, int after) {
        return (page.flags() & HAS_FREE_LINES) != 0 ? firstUnused(page, after + 1) : page.itemCount() + 1;
    }

    private static int firstUnused(Page page, int from) {
        int count = page.itemCount();
        int item = from;
        while (item <= count && !isUnused(page, item)) {
            item++;
        }
        return item;
    }

    private static boolean isUnused(Page page, int item) {
        return LinePointer.state(page.linePointer(item)) == LinePointer.UNUSED;
    }
}

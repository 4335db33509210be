package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;

import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.StoredValues;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Adds rows. It forms about a page of tuples at a time, and then places as many as fit under one lock and in one log
/// record.
final class HeapInserter {
    private final HeapTable table;
    private final TupleRun tuples;
    private final TupleBuilder shortened;
    private final TupleFields oversized;
    private final HeaderDraft header;

    HeapInserter(HeapTable table) {
        this.table = table;
        tuples = new TupleRun(table.layout());
        shortened = new TupleBuilder(table.layout());
        oversized = new TupleFields(table.layout());
        header = new HeaderDraft(table.transactions());
    }

    void insert(Transaction transaction, Batch rows, Selection which, long[] tids, boolean frozen) {
        header.startNew(transaction.xid(), transaction.commandId(), frozen ? XMIN_FROZEN : 0);
        try {
            tuples.measure(rows, which);
            for (int placed = 0; placed < which.size(); ) {
                int formed = tuples.isOversized(placed)
                        ? shorten(transaction, rows, which, placed)
                        : tuples.form(placed, header);
                while (placed < formed) {
                    Buffer buffer = table.pageFinder().lockPageFor(transaction, tuples.length(placed));
                    try {
                        placed = fill(transaction.edit(), buffer, which, placed, formed, tids);
                    } finally {
                        PageFinder.release(buffer);
                    }
                }
            }
        } finally {
            tuples.clear();
        }
    }

    /// Forms the `index`th selected row with the help of TOAST, and returns the next.
    private int shorten(Transaction transaction, Batch rows, Selection which, int index) {
        try {
            oversized.assignAll(rows, which.row(index));
            oversized.shorten(table, transaction);
            shortened.clear();
            shortened.add(oversized);
        } finally {
            oversized.clear();
        }
        tuples.substitute(index, shortened, header);
        return index + 1;
    }

    /// Places the formed tuples from `from` on while they fit, as the first does, and returns the next.
    private int fill(PageEdit edit, Buffer buffer, Selection which, int from, int end, long[] tids) {
        Page page = buffer.page();
        boolean staysAllVisible = header.has(XMIN_FROZEN) && (page.itemCount() == 0 || HeapPages.isAllVisible(page));
        if (!staysAllVisible) {
            table.visibility().clear(edit, buffer);
        }
        int next;
        try (edit) {
            edit.on(buffer);
            if (page.isNew()) {
                edit.initialize(0);
            }
            next = (page.flags() & HeapPages.HAS_FREE_LINES) != 0 || end - from == 1
                    ? placeEach(edit, buffer, which, from, end, tids)
                    : placeTogether(edit, buffer, which, from, end, tids);
        }
        if (staysAllVisible && !HeapPages.isAllVisible(page)) {
            table.visibility().mark(edit, buffer, true);
        }
        return next;
    }

    private int placeEach(PageEdit edit, Buffer buffer, Selection which, int from, int end, long[] tids) {
        int next = from;
        int item = 0;
        do {
            item = HeapPages.claimItem(buffer.page(), item);
            tids[which.row(next)] = address(next, buffer, item);
            edit.putItem(item, tuples.array(), tuples.start(next), tuples.length(next));
        } while (++next < end && HeapPages.room(buffer.page()) >= roomNeeded(next));
        return next;
    }

    /// With no line pointer to reuse, the tuples and their pointers are each one range of the page.
    private int placeTogether(PageEdit edit, Buffer buffer, Selection which, int from, int end, long[] tids) {
        Page page = buffer.page();
        int oldLower = page.lower();
        int oldUpper = page.upper();
        int item = page.itemCount();
        int lower = oldLower;
        int upper = oldUpper;
        int next = from;
        do {
            upper -= Page.align(tuples.length(next));
            lower += LinePointer.BYTES;
            page.setLinePointer(++item, LinePointer.of(upper, LinePointer.NORMAL, tuples.length(next)));
            tids[which.row(next)] = address(next, buffer, item);
        } while (++next < end && item < HeapPages.MOST_TUPLES && upper - lower - LinePointer.BYTES >= roomNeeded(next));
        edit.changed(oldLower, lower - oldLower)
                .putShort(Page.LOWER, lower)
                .putShort(Page.UPPER, upper)
                .putBytes(upper, tuples.array(), tuples.start(next - 1), oldUpper - upper);
        return next;
    }

    /// Tells a tuple where it is going.
    private long address(int index, Buffer buffer, int item) {
        long tid = Tid.of(buffer.block(), item);
        StoredValues.setTid(tuples.array(), tuples.start(index) + TupleHeader.CTID, tid);
        return tid;
    }

    private int roomNeeded(int index) {
        return table.pageFinder().roomNeeded(tuples.length(index));
    }
}

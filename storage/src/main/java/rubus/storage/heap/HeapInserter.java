package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;

import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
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
    private final TupleBuilder tuples;
    private final TupleFields oversized;
    private final HeaderDraft header;

    /// Where each formed tuple begins, and its length.
    private int[] starts = new int[1];

    private int[] lengths = new int[1];

    HeapInserter(HeapTable table) {
        this.table = table;
        tuples = new TupleBuilder(table.layout());
        oversized = new TupleFields(table.layout());
        header = new HeaderDraft(table.transactions());
    }

    void insert(Transaction transaction, Batch rows, Selection which, long[] tids, boolean frozen) {
        header.startNew(transaction.xid(), transaction.commandId(), frozen ? XMIN_FROZEN : 0);
        if (starts.length < which.size()) {
            starts = new int[which.size()];
            lengths = new int[which.size()];
        }
        for (int placed = 0, formed = 0; placed < which.size(); ) {
            tuples.clear();
            for (; formed < which.size() && tuples.end() < 2 * Page.SIZE; formed++) {
                starts[formed] = form(transaction, rows, which.row(formed));
                lengths[formed] = tuples.end() - starts[formed];
            }
            while (placed < formed) {
                Buffer buffer = table.pageFinder().lockPageFor(transaction, lengths[placed]);
                try {
                    placed = fill(transaction.edit(), buffer, which, placed, formed, tids);
                } finally {
                    PageFinder.release(buffer);
                }
            }
        }
        tuples.clear();
    }

    private int form(Transaction transaction, Batch rows, int row) {
        int start = tuples.add(rows, row);
        if (tuples.end() - start > TupleFields.TOAST_THRESHOLD) {
            tuples.truncate(start);
            oversized.assignAll(rows, row);
            try {
                oversized.shorten(table, transaction);
                start = tuples.add(oversized);
            } finally {
                oversized.clear();
            }
        }
        header.writeInto(tuples.array(), start);
        return start;
    }

    /// Places the formed tuples from `from` on while they fit, as the first does, and returns the next.
    private int fill(PageEdit edit, Buffer buffer, Selection which, int from, int end, long[] tids) {
        Page page = buffer.page();
        boolean staysAllVisible = header.has(XMIN_FROZEN) && (page.itemCount() == 0 || HeapPages.isAllVisible(page));
        if (!staysAllVisible) {
            table.visibility().clear(edit, buffer);
        }
        int next = from;
        try (edit) {
            edit.on(buffer);
            if (page.isNew()) {
                edit.initialize(0);
            }
            int item = 0;
            do {
                item = HeapPages.claimItem(page, item);
                long tid = Tid.of(buffer.block(), item);
                StoredValues.setTid(tuples.array(), starts[next] + TupleHeader.CTID, tid);
                edit.putItem(item, tuples.array(), starts[next], lengths[next]);
                tids[which.row(next++)] = tid;
            } while (next < end && HeapPages.room(page) >= table.pageFinder().roomNeeded(lengths[next]));
        }
        if (staysAllVisible && !HeapPages.isAllVisible(page)) {
            table.visibility().mark(edit, buffer, true);
        }
        return next;
    }
}

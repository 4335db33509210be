package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HAS_EXTERNAL;
import static rubus.storage.heap.TupleHeader.MADE_BY_UPDATE;
import static rubus.storage.heap.TupleHeader.XMIN_FROZEN;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.BulkWriter;
import rubus.storage.buffer.PageEdit;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.page.PageDraft;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.table.StoredColumn;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.RowLocker;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;

/// VACUUM FULL and CLUSTER: copies the versions that are not dead into a new file, each with its history, so that an
/// older snapshot finds there just what it would have found in the old one.
///
/// Rows are formed anew where that sheds dropped columns or moves their values to the new TOAST table. No version
/// stays heap-only. The links between versions are mended at the end, when every new address is known.
final class HeapRewriter {
    /// A version as its predecessor names it.
    private record Version(long oldTid, long maker) {}

    private record Link(long newTid, Version successor) {}

    private final HeapTable source;
    private final HeapTable target;
    private final Transaction transaction;
    private final TransactionManager transactions;
    private final long horizon;
    private final Freezer freezer;
    private final HeaderDraft header;
    private final TupleFields fields;
    private final TupleBuilder tuple;

    private final BulkWriter writer;
    private final Page page = Page.allocate();
    private final PageDraft draft = new PageDraft(0);
    private final boolean hasDroppedColumns;
    private int block;

    /// Both hold only versions that were made or replaced after the horizon.
    private final Map<Version, Long> newTids = new HashMap<>();

    private final List<Link> links = new ArrayList<>();

    private long liveRows;
    private long recentlyDeadRows;
    private long removedRows;

    HeapRewriter(HeapTable source, HeapTable target, Transaction transaction) {
        this.source = source;
        this.target = target;
        this.transaction = transaction;
        transactions = source.transactions();
        horizon = transactions.horizon();
        freezer = new Freezer(transactions, horizon, horizon);
        header = new HeaderDraft(transactions);
        fields = new TupleFields(source.layout());
        tuple = new TupleBuilder(target.layout());
        writer = target.file().bulkWriter();
        hasDroppedColumns = source.spec().columns().stream().anyMatch(StoredColumn::dropped);
    }

    RewriteReport run(RewriteOptions options) {
        if (options.order().isEmpty()) {
            readPages(tuples -> {
                for (int i = 0; i < tuples.count(); i++) {
                    copy(tuples.bytes(), tuples.start(i), tuples.length(i), tuples.tid(i));
                }
            });
        } else {
            try (TupleSorter sorter = new TupleSorter(source, options, transaction.cancellation())) {
                readPages(sorter::add);
                sorter.drain(this::copy);
            }
        }
        if (draft.itemCount() > 0) {
            writePage();
        }
        writer.finish();
        links.forEach(this::mend);
        return new RewriteReport(liveRows, recentlyDeadRows, removedRows, freezer.oldestLeft());
    }

    private void readPages(Consumer<TupleCopies> consumer) {
        TupleCopies tuples = new TupleCopies();
        for (int oldBlock = 0; oldBlock < source.file().blockCount(); oldBlock++) {
            transaction.cancellation().check();
            tuples.clear();
            try (Buffer buffer = source.file().pin(oldBlock)) {
                // Exclusively, so that the hints just set are surely in the copies, where freezing looks for them.
                buffer.lockExclusive();
                try {
                    pick(buffer.page(), oldBlock, tuples);
                } finally {
                    buffer.unlockExclusive();
                }
            }
            consumer.accept(tuples);
        }
    }

    private void pick(Page oldPage, int oldBlock, TupleCopies tuples) {
        for (int item = 1, count = oldPage.itemCount(); item <= count; item++) {
            int at = HeapPages.tupleAt(oldPage, item);
            if (at == HeapPages.NO_TUPLE) {
                continue;
            }
            if (Visibility.fate(oldPage, at, transactions, horizon) == Fate.DEAD) {
                removedRows++;
            } else {
                tuples.note(oldBlock, item, item, oldPage.linePointer(item));
            }
        }
        tuples.copyNoted(oldPage);
    }

    private void copy(byte[] bytes, int at, int length, long oldTid) {
        header.load(bytes, at);
        long updater = updater();
        if (!hasDroppedColumns
                && !header.has(HAS_EXTERNAL)
                && length <= TupleFields.TOAST_THRESHOLD
                && TupleHeader.columnCount(bytes, at) == source.layout().columnCount()) {
            place(bytes, at, length, oldTid, updater);
        } else if (form(bytes, at, updater != Xid.INVALID)) {
            place(tuple.array(), 0, tuple.end(), oldTid, updater);
        } else {
            removedRows++;
        }
    }

    private void writePage() {
        transaction.cancellation().check();
        Progress.addRows(transaction, Progress.Work.CLUSTER, draft.itemCount());
        page.initialize(0);
        draft.moveTo(page);
        writer.write(block++, page);
    }

    private void place(byte[] bytes, int at, int length, long oldTid, long updater) {
        if (draft.freeBytes() - LinePointer.BYTES < target.pageFinder().roomNeeded(length)) {
            writePage();
        }
        int item = draft.itemCount() + 1;
        long newTid = Tid.of(block, item);
        long oldLink = header.ctid();
        boolean movedAway = updater != Xid.INVALID && oldLink == TupleHeader.MOVED_AWAY;
        if (updater != Xid.INVALID && oldLink != oldTid && !movedAway) {
            links.add(new Link(newTid, new Version(oldLink, updater)));
        }
        freezer.freeze(header, newTid);
        if (header.has(MADE_BY_UPDATE) && !header.has(XMIN_FROZEN)) {
            newTids.put(new Version(oldTid, header.xmin()), newTid);
        }
        header.link(movedAway ? oldLink : newTid, false);
        header.setHeapOnly(false);
        header.writeInto(draft.array(), draft.add(bytes, at, length));
        if (updater == Xid.INVALID) {
            liveRows++;
        } else {
            recentlyDeadRows++;
        }
    }

    /// The transaction that has deleted or replaced the version in [#header], unless it aborted.
    private long updater() {
        for (RowLocker holder : header.claims()) {
            if (holder.claim().isUpdate() && transactions.status(holder.xid()) != TransactionStatus.ABORTED) {
                return holder.xid();
            }
        }
        return Xid.INVALID;
    }

    /// Returns false for a deleted version whose TOAST values are gone. That happens when its successor was deleted
    /// before the horizon, which makes it dead too.
    private boolean form(byte[] bytes, int at, boolean deleted) {
        fields.load(bytes, at);
        fields.clearDroppedColumns();
        for (int column = 0;
                header.has(HAS_EXTERNAL) && column < source.layout().columnCount();
                column++) {
            if (fields.isExternal(column)) {
                byte[] value = fields.pointer(column).fetch(source.spec().toast());
                if (value == null && deleted) {
                    return false;
                } else if (value == null) {
                    throw fields.pointer(column).lost();
                }
                fields.set(column, value, 0, value.length);
            }
        }
        if (fields.tupleLength() > TupleFields.TOAST_THRESHOLD) {
            for (int valueId : fields.shorten(target, transaction)) {
                // Every snapshot that sees a deleted version is older than this transaction's commit.
                if (deleted) {
                    Objects.requireNonNull(target.spec().toast()).delete(transaction, valueId);
                }
            }
        }
        tuple.clear();
        tuple.add(fields);
        return true;
    }

    private void mend(Link link) {
        Long successor = newTids.get(link.successor());
        if (successor == null) {
            return;
        }
        try (Buffer buffer = target.file().pin(Tid.block(link.newTid()))) {
            buffer.lockExclusive();
            try (PageEdit edit = transaction.edit()) {
                int at = buffer.page().itemOffset(Tid.item(link.newTid()));
                header.load(buffer.page(), at);
                header.link(successor, false);
                header.write(edit.on(buffer), at);
            } finally {
                buffer.unlockExclusive();
            }
        }
    }
}

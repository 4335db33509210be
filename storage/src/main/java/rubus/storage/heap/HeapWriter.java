package rubus.storage.heap;

import static rubus.storage.heap.TupleHeader.HAS_EXTERNAL;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.page.Page;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.table.PendingChanges;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.TableWriter;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionStatus;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Writes to a heap table, and tells the statistics and SERIALIZABLE about it. Its parts are made on first use, since
/// most writers do only one kind of thing.
final class HeapWriter implements TableWriter {
    private final HeapTable table;
    private final PendingChanges changes;
    private final RowClaim claim;
    private final RowLocking locking;
    private @Nullable HeapInserter inserter;
    private @Nullable HeapUpdater updater;
    private long tid;
    private boolean needsIndexEntries;

    HeapWriter(HeapTable table) {
        this.table = table;
        changes = new PendingChanges(table.spec().activity());
        claim = new RowClaim(table);
        locking = new RowLocking(table, claim);
    }

    @Override
    public void insert(Transaction transaction, Batch rows, Selection which, long[] tids) {
        insert(transaction, rows, which, tids, false);
    }

    @Override
    public void insertFrozen(Transaction transaction, Batch rows, Selection which, long[] tids) {
        insert(transaction, rows, which, tids, true);
    }

    @Override
    public WriteOutcome update(
            Transaction transaction, long oldTid, Snapshot snapshot, Batch newRows, int row, UpdateColumns columns) {
        if (updater == null) {
            updater = new HeapUpdater(table, claim);
        }
        WriteOutcome outcome = updater.update(transaction, oldTid, newRows, row, columns);
        tid = updater.tid();
        if (outcome == WriteOutcome.DONE) {
            needsIndexEntries = !updater.wasHot();
            changes.updated(transaction, updater.wasHot());
            reportWrite(transaction, oldTid);
        }
        return outcome;
    }

    @Override
    public WriteOutcome delete(Transaction transaction, long oldTid, Snapshot snapshot) {
        return delete(transaction, oldTid, oldTid);
    }

    /// The rows of one page, under one lock and in one log record.
    @Override
    public int deleteRun(Transaction transaction, IntToLongFunction tids, int from, int to, Snapshot snapshot) {
        long xid = transaction.xid();
        int next = from;
        try (Buffer buffer = table.file().pin(Tid.block(tids.applyAsLong(from)))) {
            buffer.lockExclusive();
            try (PageEdit edit = transaction.edit()) {
                for (; next < to && canDeleteAtOnce(transaction, buffer, tids.applyAsLong(next)); next++) {
                    long oldTid = tids.applyAsLong(next);
                    markDeleted(transaction, xid, edit, buffer, Tid.item(oldTid), oldTid);
                }
            } finally {
                buffer.unlockExclusive();
            }
        }
        for (int i = from; i < next; i++) {
            countDeleted(transaction, tids.applyAsLong(i));
        }
        return next;
    }

    @Override
    public WriteOutcome moveOut(Transaction transaction, long oldTid, Snapshot snapshot) {
        return delete(transaction, oldTid, TupleHeader.MOVED_AWAY);
    }

    @Override
    public WriteOutcome lock(
            Transaction transaction,
            long version,
            Snapshot snapshot,
            RowLockMode mode,
            WaitPolicy policy,
            boolean followUpdates) {
        WriteOutcome outcome = locking.lock(transaction, version, mode, policy, followUpdates);
        tid = locking.tid();
        return outcome;
    }

    @Override
    public boolean overwrite(Transaction transaction, long version, Batch newRows, int row, BitSet assigned) {
        try (Buffer buffer = table.file().pin(Tid.block(version))) {
            buffer.lockExclusive();
            try {
                int at = HeapPages.tupleAt(buffer.page(), Tid.item(version));
                if (at == HeapPages.NO_TUPLE || isSuperseded(buffer.page(), at)) {
                    return false;
                }
                Bytes values = overwritten(buffer, Tid.item(version), newRows, row, assigned);
                try (PageEdit edit = transaction.edit()) {
                    edit.on(buffer).putBytes(at + values.offset(), values.array(), values.offset(), values.length());
                }
                return true;
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    @Override
    public long tid() {
        return tid;
    }

    @Override
    public boolean needsIndexEntries() {
        return needsIndexEntries;
    }

    private void insert(Transaction transaction, Batch rows, Selection which, long[] tids, boolean frozen) {
        if (which.isEmpty()) {
            return;
        }
        if (inserter == null) {
            inserter = new HeapInserter(table);
        }
        changes.inserted(transaction, which.size());
        inserter.insert(transaction, rows, which, tids, frozen);
        SerializableTransaction serializable = transaction.serializable();
        if (serializable != null) {
            serializable.insertRows(table.spec().oid());
        }
    }

    /// @param link what the version's ctid is to say
    private WriteOutcome delete(Transaction transaction, long oldTid, long link) {
        long xid = transaction.xid();
        int item = Tid.item(oldTid);
        HeaderDraft header = claim.header();
        TupleFields toasted = null;
        try (Buffer buffer = table.file().pin(Tid.block(oldTid))) {
            buffer.lockExclusive();
            try {
                WriteOutcome outcome = claim.win(transaction, buffer, item, RowLockMode.UPDATE, WaitPolicy.WAIT);
                if (outcome != WriteOutcome.DONE) {
                    tid = header.ctid();
                    return outcome;
                }
                try (PageEdit edit = transaction.edit()) {
                    markDeleted(transaction, xid, edit, buffer, item, link);
                }
                if (header.has(HAS_EXTERNAL)) {
                    toasted = takeApart(copyOf(buffer, item));
                }
            } finally {
                buffer.unlockExclusive();
            }
        }
        for (int column = 0; toasted != null && column < table.layout().columnCount(); column++) {
            if (toasted.isExternal(column)) {
                Objects.requireNonNull(table.spec().toast())
                        .delete(transaction, toasted.pointer(column).valueId());
            }
        }
        countDeleted(transaction, oldTid);
        return WriteOutcome.DONE;
    }

    /// Wins the claim on a version of the locked page, if that needs no wait and the version has no TOAST values.
    private boolean canDeleteAtOnce(Transaction transaction, Buffer buffer, long version) {
        return Tid.block(version) == buffer.block()
                && claim.win(transaction, buffer, Tid.item(version), RowLockMode.UPDATE, WaitPolicy.SKIP)
                        == WriteOutcome.DONE
                && !claim.header().has(HAS_EXTERNAL);
    }

    /// For the version whose claim has just been won.
    private void markDeleted(Transaction transaction, long xid, PageEdit edit, Buffer buffer, int item, long link) {
        HeaderDraft header = claim.header();
        claim.stamp(xid, RowLockMode.UPDATE, true);
        header.setDeletingCommand(transaction, transaction.commandId());
        header.link(link, false);
        table.visibility().clear(edit, buffer);
        header.write(edit.on(buffer), buffer.page().itemOffset(item));
        HeapPages.notePrunable(edit, buffer.page(), xid);
    }

    private void countDeleted(Transaction transaction, long oldTid) {
        tid = oldTid;
        changes.deleted(transaction);
        reportWrite(transaction, oldTid);
    }

    private boolean isSuperseded(Page page, int at) {
        long replacer = TupleHeader.updater(page, at, table.transactions());
        return replacer != Xid.INVALID && table.transactions().status(replacer) != TransactionStatus.ABORTED;
    }

    /// The values of a version with some replaced, as a range of an array that holds the whole tuple.
    private Bytes overwritten(Buffer buffer, int item, Batch newRows, int row, BitSet assigned) {
        byte[] tuple = copyOf(buffer, item);
        TupleFields fields = takeApart(tuple);
        for (int column = assigned.nextSetBit(0); column >= 0; column = assigned.nextSetBit(column + 1)) {
            Vector values = newRows.column(column);
            if (table.layout().varies(column)
                    || column >= TupleHeader.columnCount(tuple, 0)
                    || fields.isNull(column)
                    || values.isNull(row)) {
                throw new IllegalArgumentException("overwriting column " + column + " could change the row's length");
            }
            int start = fields.start(column);
            fields.assign(column, values, row);
            System.arraycopy(fields.array(column), fields.start(column), tuple, start, fields.size(column));
        }
        return Bytes.of(tuple).slice(TupleHeader.dataOffset(tuple, 0), tuple.length);
    }

    private static byte[] copyOf(Buffer buffer, int item) {
        byte[] tuple = new byte[buffer.page().itemLength(item)];
        buffer.page().getBytes(buffer.page().itemOffset(item), tuple, 0, tuple.length);
        return tuple;
    }

    private TupleFields takeApart(byte[] tuple) {
        TupleFields fields = new TupleFields(table.layout());
        fields.load(tuple, 0);
        return fields;
    }

    private void reportWrite(Transaction transaction, long oldTid) {
        SerializableTransaction serializable = transaction.serializable();
        if (serializable != null) {
            serializable.writeRow(table.spec().oid(), table.spec().file().segment(), oldTid);
        }
    }
}

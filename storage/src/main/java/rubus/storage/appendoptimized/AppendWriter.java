package rubus.storage.appendoptimized;

import java.util.BitSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.table.PendingChanges;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.TableWriter;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Inserts by appending, deletes by hiding, and updates by doing both. An old version does not lead to the new one.
/// READ COMMITTED never has to follow it, because it takes the writer lock before its snapshot.
final class AppendWriter implements TableWriter {
    private final AppendOptimizedTable table;
    private final PendingChanges counts;
    private final Selection oneRow = new Selection();
    private final Supplier<Appender> spare = this::ownAppender;
    private @Nullable Appender appender;
    private @Nullable Change change;
    private long tid;

    AppendWriter(AppendOptimizedTable table) {
        this.table = table;
        counts = new PendingChanges(table.spec().activity());
    }

    @Override
    public void insert(Transaction transaction, Batch rows, Selection which, long[] tids) {
        if (!which.isEmpty()) {
            change(transaction).appender(spare).append(rows, which, tids);
            counts.inserted(transaction, which.size());
        }
    }

    @Override
    public void insertFrozen(Transaction transaction, Batch rows, Selection which, long[] tids) {
        insert(transaction, rows, which, tids);
        change(transaction).freeze();
    }

    @Override
    public WriteOutcome update(
            Transaction transaction, long address, Snapshot snapshot, Batch newRows, int row, UpdateColumns columns) {
        WriteOutcome outcome = hide(transaction, address, snapshot);
        if (outcome == WriteOutcome.DONE) {
            Change current = change(transaction);
            oneRow.clear(1);
            oneRow.add(row);
            tid = RowAddress.of(current.segmentFile(), current.appender(spare).append(newRows, oneRow));
            counts.updated(transaction, false);
        }
        return outcome;
    }

    @Override
    public WriteOutcome delete(Transaction transaction, long address, Snapshot snapshot) {
        WriteOutcome outcome = hide(transaction, address, snapshot);
        if (outcome == WriteOutcome.DONE) {
            counts.deleted(transaction);
        }
        return outcome;
    }

    @Override
    public WriteOutcome moveOut(Transaction transaction, long address, Snapshot snapshot) {
        return delete(transaction, address, snapshot);
    }

    @Override
    public WriteOutcome lock(
            Transaction transaction,
            long address,
            Snapshot snapshot,
            RowLockMode mode,
            WaitPolicy policy,
            boolean followUpdates) {
        tid = address;
        if (!table.writerLock().acquire(transaction, mode, policy)) {
            return WriteOutcome.WOULD_BLOCK;
        }
        return check(transaction, address, table.newestRange(transaction, address));
    }

    @Override
    public boolean overwrite(Transaction transaction, long address, Batch newRows, int row, BitSet assigned) {
        throw SqlException.notSupported("changing a row of an append-optimized table in place");
    }

    @Override
    public long tid() {
        return tid;
    }

    @Override
    public boolean needsIndexEntries() {
        return true;
    }

    private WriteOutcome hide(Transaction transaction, long address, Snapshot snapshot) {
        tid = address;
        if (change == null || !change.isOpenIn(transaction) || !change.hasDeleted()) {
            table.writerLock().acquire(transaction, RowLockMode.UPDATE, WaitPolicy.WAIT);
        }
        Change current = change(transaction);
        WriteOutcome outcome = check(transaction, address, current.newestRange(address));
        if (outcome == WriteOutcome.DONE) {
            current.delete(address, snapshot);
        }
        return outcome;
    }

    /// Whether a row is still there, now that the writer lock is held. There is no telling an update from a delete.
    private WriteOutcome check(Transaction transaction, long address, Visimap.Range newest) {
        Slots slots = table.slots();
        if (slots.deletions.deleterOf(address) != Xid.INVALID) {
            return WriteOutcome.SELF_MODIFIED;
        }
        if (newest.hides(RowAddress.row(address))
                || !slots.get(newest.segmentFile()).current().isInUse()) {
            return transaction.isolation().keepsSnapshot() ? WriteOutcome.UPDATED : WriteOutcome.DELETED;
        }
        return WriteOutcome.DONE;
    }

    private Change change(Transaction transaction) {
        if (change == null || !change.isOpenIn(transaction)) {
            change = Change.of(table, transaction);
        }
        return change;
    }

    private Appender ownAppender() {
        if (appender == null) {
            appender = new Appender(table);
        }
        return appender;
    }
}

package rubus.pax.write;

import static rubus.storage.error.SqlState.SERIALIZATION_FAILURE;

import java.util.BitSet;
import rubus.pax.store.Deletion;
import rubus.pax.store.FileEntry;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.storage.error.SqlException;
import rubus.storage.table.PendingChanges;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.TableWriter;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.table.WriterLock;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Changes rows. Deletes, updates and row locks all take the table's writer lock.
///
/// READ COMMITTED takes its snapshot once it has that lock, and so meets no concurrent change. An older snapshot
/// cannot delete from a file that another transaction has changed since, even other rows: it would then see two
/// versions of the file's entry, its old one and its own.
public final class PaxWriter implements TableWriter {
    private final Store store;
    private final WriterLock writerLock;
    private final PendingChanges changes;
    private final FileAppender appender;
    private final FileAppender frozenAppender;
    private final Selection oneRow = new Selection();
    private long[] newTids = new long[1];
    private long tid;

    public PaxWriter(Store store) {
        this.store = store;
        this.writerLock = WriterLock.of(store.spec());
        this.changes = new PendingChanges(store.spec().activity());
        this.appender = new FileAppender(store, false, false, _ -> {});
        this.frozenAppender = new FileAppender(store, false, true, _ -> {});
    }

    /// The error for a snapshot that is too old for what it wants to change.
    public static SqlException concurrentUpdate() {
        return new SqlException(SERIALIZATION_FAILURE, "could not serialize access due to concurrent update");
    }

    @Override
    public void insert(Transaction transaction, Batch rows, Selection which, long[] tids) {
        appender.append(transaction, rows, which, tids);
        changes.inserted(transaction, which.size());
    }

    @Override
    public void insertFrozen(Transaction transaction, Batch rows, Selection which, long[] tids) {
        frozenAppender.append(transaction, rows, which, tids);
        changes.inserted(transaction, which.size());
    }

    @Override
    public WriteOutcome update(
            Transaction transaction, long old, Snapshot snapshot, Batch newRows, int row, UpdateColumns columns) {
        if (!hide(transaction, old, snapshot)) {
            return WriteOutcome.SELF_MODIFIED;
        }
        if (newTids.length <= row) {
            newTids = new long[Math.max(row + 1, newRows.size())];
        }
        oneRow.clear(1);
        oneRow.add(row);
        appender.append(transaction, newRows, oneRow, newTids);
        tid = newTids[row];
        changes.updated(transaction, false);
        return WriteOutcome.DONE;
    }

    @Override
    public WriteOutcome delete(Transaction transaction, long old, Snapshot snapshot) {
        if (!hide(transaction, old, snapshot)) {
            return WriteOutcome.SELF_MODIFIED;
        }
        changes.deleted(transaction);
        return WriteOutcome.DONE;
    }

    @Override
    public WriteOutcome moveOut(Transaction transaction, long old, Snapshot snapshot) {
        return delete(transaction, old, snapshot);
    }

    @Override
    public WriteOutcome lock(
            Transaction transaction,
            long wanted,
            Snapshot snapshot,
            RowLockMode mode,
            WaitPolicy policy,
            boolean followUpdates) {
        if (!writerLock.acquire(transaction, mode, policy)) {
            return WriteOutcome.WOULD_BLOCK;
        }
        tid = wanted;
        int row = RowAddress.row(wanted);
        Deletion own = store.shared().deletion(RowAddress.file(wanted));
        if (own != null) {
            return own.includes(row) ? WriteOutcome.SELF_MODIFIED : WriteOutcome.DONE;
        }
        if (store.deleted(latest(transaction, RowAddress.file(wanted))).get(row)) {
            throw concurrentUpdate();
        }
        return WriteOutcome.DONE;
    }

    @Override
    public boolean overwrite(Transaction transaction, long address, Batch newRows, int row, BitSet assigned) {
        throw SqlException.notSupported("changing a row of a PAX table in place");
    }

    @Override
    public long tid() {
        return tid;
    }

    @Override
    public boolean needsIndexEntries() {
        return true;
    }

    /// Marks a row as deleted, or returns false if the transaction has done so already.
    private boolean hide(Transaction transaction, long old, Snapshot snapshot) {
        tid = old;
        int number = RowAddress.file(old);
        Deletion deletion = store.shared().deletion(number);
        if (deletion == null || deletion.xid() != transaction.xid()) {
            writerLock.acquire(transaction, RowLockMode.UPDATE, WaitPolicy.WAIT);
            FileEntry latest = latest(transaction, number);
            FileEntry seen = store.manifest().find(snapshot, number);
            // ON CONFLICT at READ COMMITTED may come to a row that was inserted after the statement's snapshot.
            boolean isOutdated =
                    seen == null ? transaction.isolation().keepsSnapshot() : seen.generation() != latest.generation();
            if (isOutdated && store.shared().deletion(number) == null) {
                throw concurrentUpdate();
            }
            deletion = store.beginDeletion(transaction, latest);
        }
        if (deletion.includes(RowAddress.row(old))) {
            return false;
        }
        deletion.add(transaction, store, RowAddress.row(old));
        return true;
    }

    private FileEntry latest(Transaction transaction, int number) {
        FileEntry file = store.manifest().findLatest(transaction, number);
        if (file == null) {
            throw concurrentUpdate();
        }
        return file;
    }
}

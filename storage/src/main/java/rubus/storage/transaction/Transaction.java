package rubus.storage.transaction;

import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.PageEdit;
import rubus.storage.error.Cancellation;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.serializable.SerializableTransaction;

public final class Transaction {
    public Backend backend() {
        throw new UnsupportedOperationException();
    }

    public TransactionManager manager() {
        throw new UnsupportedOperationException();
    }

    public Cancellation cancellation() {
        throw new UnsupportedOperationException();
    }

    public Isolation isolation() {
        throw new UnsupportedOperationException();
    }
    /// Fails with 25001 after the first statement snapshot or inside a savepoint, if the level differs.
    public void setIsolation(Isolation isolation) {
        throw new UnsupportedOperationException();
    }
    /// Tells SERIALIZABLE, before the first snapshot, that the transaction will not write.
    public void declareReadOnly(boolean readOnly, boolean deferrable) {
        throw new UnsupportedOperationException();
    }

    public boolean hasTakenSnapshot() {
        throw new UnsupportedOperationException();
    }
    /// The id to write on rows: the current subtransaction's, assigned on first use.
    public long xid() {
        throw new UnsupportedOperationException();
    }
    /// The top-level id, assigned on first use.
    public long topXid() {
        throw new UnsupportedOperationException();
    }
    /// Whether `xid` is this transaction or one of its subtransactions that was not rolled back. Any thread may ask.
    public boolean owns(long xid) {
        throw new UnsupportedOperationException();
    }
    /// The command id to write on rows. Asking marks it as used.
    public int commandId() {
        throw new UnsupportedOperationException();
    }
    /// Makes the changes so far visible to later snapshots. Does nothing if the command id was not used.
    public void advanceCommand() {
        throw new UnsupportedOperationException();
    }

    public int comboCommandId(int cmin, int cmax) {
        throw new UnsupportedOperationException();
    }

    public int comboCmin(int combo) {
        throw new UnsupportedOperationException();
    }

    public int comboCmax(int combo) {
        throw new UnsupportedOperationException();
    }

    public Snapshot statementSnapshot() {
        throw new UnsupportedOperationException();
    }

    public Snapshot latestSnapshot() {
        throw new UnsupportedOperationException();
    }

    public String exportSnapshot() {
        throw new UnsupportedOperationException();
    }

    public void importSnapshot(String name) {
        throw new UnsupportedOperationException();
    }
    /// Where writes are reported; null unless the transaction is SERIALIZABLE.
    public @Nullable SerializableTransaction serializable() {
        throw new UnsupportedOperationException();
    }
    /// The session's reusable edit.
    public PageEdit edit() {
        throw new UnsupportedOperationException();
    }

    public Savepoint savepoint() {
        throw new UnsupportedOperationException();
    }
    /// Undoes everything since the savepoint, which stays in force; later savepoints end.
    public void rollbackTo(Savepoint savepoint) {
        throw new UnsupportedOperationException();
    }
    /// Ends the savepoint and all later ones, keeping their work.
    public void release(Savepoint savepoint) {
        throw new UnsupportedOperationException();
    }
    /// Held to the end of the transaction or a rollback to an earlier savepoint. Returns false if it was held already.
    public boolean lock(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }

    public boolean tryLock(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }
    /// Undoes one call of [#lock] or one successful [#tryLock].
    public void unlock(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }
    /// Waits until another (sub)transaction has committed or aborted.
    public void waitFor(long xid) {
        throw new UnsupportedOperationException();
    }
    /// Waits for the transactions that now hold a lock that conflicts with `mode`.
    public void waitForLockers(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }
    /// Waits for the transactions that have a snapshot whose xmin is at most `xmin`.
    public void waitForOlderSnapshots(long xmin) {
        throw new UnsupportedOperationException();
    }
    /// Creates an empty main fork. All forks are removed unless the current subtransaction commits.
    public void createFile(RelationFile file) {
        throw new UnsupportedOperationException();
    }
    /// Removes all forks if the current subtransaction commits.
    public void dropFile(RelationFile file) {
        throw new UnsupportedOperationException();
    }
    /// Whether the current subtransaction created the file, as COPY FREEZE demands.
    public boolean createdInCurrentSubtransaction(RelationFile file) {
        throw new UnsupportedOperationException();
    }

    public void addListener(TransactionListener listener) {
        throw new UnsupportedOperationException();
    }
    /// If this fails, the transaction has been aborted.
    public void commit() {
        throw new UnsupportedOperationException();
    }
    /// Does nothing if the transaction has ended.
    public void abort() {
        throw new UnsupportedOperationException();
    }
}

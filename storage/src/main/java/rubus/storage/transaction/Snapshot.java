package rubus.storage.transaction;

import org.jspecify.annotations.Nullable;
import rubus.storage.serializable.SerializableTransaction;

/// Which transactions' work a statement sees. It holds the horizon back until it is closed or its transaction ends.
public final class Snapshot implements AutoCloseable {
    private final Transaction transaction;
    private final RunningSet running;
    private final int commandId;
    private final int rollbacks;
    private final @Nullable SerializableTransaction serializable;

    Snapshot(
            Transaction transaction,
            RunningSet running,
            int commandId,
            @Nullable SerializableTransaction serializable) {
        this.transaction = transaction;
        this.running = running;
        this.commandId = commandId;
        this.rollbacks = transaction.rollbacks();
        this.serializable = serializable;
    }

    public Transaction transaction() {
        return transaction;
    }

    /// The transaction's own changes are visible if their command id is lower.
    public int commandId() {
        return commandId;
    }

    public long xmin() {
        return running.xmin;
    }

    public long xmax() {
        return running.xmax;
    }

    /// The other top-level transactions between xmin and xmax that were running, in rising order.
    public long[] runningXids() {
        return running.xidsExcept(transaction.backend().xid());
    }

    /// Whether another (sub)transaction had not ended when the snapshot was taken. Ask [Transaction#owns] first.
    public boolean isRunning(long xid) {
        return running.contains(xid);
    }

    /// Whether another transaction had committed when the snapshot was taken.
    public boolean seesCommitted(long xid) {
        return !isRunning(xid) && transaction.manager().status(xid) == TransactionStatus.COMMITTED;
    }

    /// The full id of one read from a page.
    public long widen(int stored) {
        return Xid.widen(stored, running.xmax);
    }

    /// Where reads under this snapshot are reported; null unless it is a SERIALIZABLE transaction's own.
    public @Nullable SerializableTransaction serializable() {
        return serializable;
    }

    /// Whether the two are known to see exactly the same, and to report their reads to the same place.
    public boolean isSameViewAs(Snapshot other) {
        return running == other.running
                && commandId == other.commandId
                && rollbacks == other.rollbacks
                && transaction == other.transaction
                && serializable == other.serializable;
    }

    public boolean isOpen() {
        return transaction.backend().snapshots().isOpen(this);
    }

    /// The same view, to be closed separately.
    public Snapshot copy() {
        return transaction.backend().snapshots().copy(this);
    }

    @Override
    public void close() {
        transaction.backend().snapshots().close(this);
    }

    RunningSet running() {
        return running;
    }

    /// The same view of other transactions, not yet registered.
    Snapshot twin(int newCommandId, @Nullable SerializableTransaction newSerializable) {
        return new Snapshot(transaction, running, newCommandId, newSerializable);
    }
}

package rubus.storage.transaction;

import org.jspecify.annotations.Nullable;
import rubus.storage.serializable.SerializableTransaction;

/// Which transactions' work a statement sees. It holds the horizon back until it is closed or its transaction ends.
public final class Snapshot implements AutoCloseable {
    public Transaction transaction() {
        throw new UnsupportedOperationException();
    }
    /// The transaction's own changes are visible if their command id is lower.
    public int commandId() {
        throw new UnsupportedOperationException();
    }

    public long xmin() {
        throw new UnsupportedOperationException();
    }

    public long xmax() {
        throw new UnsupportedOperationException();
    }
    /// The other top-level transactions between xmin and xmax that were running, in rising order.
    public long[] runningXids() {
        throw new UnsupportedOperationException();
    }
    /// Whether another (sub)transaction had not ended when the snapshot was taken. Ask `Transaction.owns` first.
    public boolean isRunning(long xid) {
        throw new UnsupportedOperationException();
    }
    /// Whether another transaction had committed when the snapshot was taken.
    public boolean seesCommitted(long xid) {
        throw new UnsupportedOperationException();
    }

    public long widen(int stored) {
        throw new UnsupportedOperationException();
    }
    /// Where reads under this snapshot are reported; null unless it is a SERIALIZABLE transaction's own.
    public @Nullable SerializableTransaction serializable() {
        throw new UnsupportedOperationException();
    }
    /// The same view, to be closed separately.
    public Snapshot copy() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}

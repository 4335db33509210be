package rubus.storage.transaction;

import java.util.ArrayList;
import java.util.List;

/// A session's open snapshots, and the xmin that it advertises for them. Its parallel workers may use it too.
final class OpenSnapshots {
    private final TransactionManager manager;

    // Changed under this object's lock.
    private final List<Snapshot> open = new ArrayList<>();
    private volatile long xmin = Xid.INVALID;

    OpenSnapshots(TransactionManager manager) {
        this.manager = manager;
    }

    long xmin() {
        return xmin;
    }

    /// A snapshot of the present.
    synchronized Snapshot take(Transaction transaction, int commandId) {
        RunningSet running = manager.runningSet();
        while (open.isEmpty()) {
            xmin = running.xmin;
            RunningSet again = manager.runningSet();
            if (again == running) {
                break;
            }
            running = again;
        }
        return add(new Snapshot(transaction, running, commandId, null));
    }

    /// Registers a snapshot whose xmin some open snapshot already protects.
    synchronized Snapshot add(Snapshot snapshot) {
        if (xmin == Xid.INVALID || snapshot.xmin() < xmin) {
            xmin = snapshot.xmin();
        }
        open.add(snapshot);
        return snapshot;
    }

    synchronized boolean isOpen(Snapshot snapshot) {
        return open.lastIndexOf(snapshot) >= 0;
    }

    synchronized Snapshot copy(Snapshot original) {
        if (!isOpen(original)) {
            throw new IllegalStateException("the snapshot is closed");
        }
        return add(original.twin(original.commandId(), original.serializable()));
    }

    synchronized void close(Snapshot snapshot) {
        int index = open.lastIndexOf(snapshot);
        if (index < 0) {
            return;
        }
        open.remove(index);
        long oldest = Xid.INVALID;
        for (int i = 0; i < open.size() && oldest != xmin; i++) {
            long candidate = open.get(i).xmin();
            oldest = oldest == Xid.INVALID ? candidate : Math.min(oldest, candidate);
        }
        xmin = oldest;
    }

    void closeAll() {
        if (xmin != Xid.INVALID) {
            synchronized (this) {
                open.clear();
                xmin = Xid.INVALID;
            }
        }
    }
}

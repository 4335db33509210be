package rubus.storage.transaction;

import java.util.List;
import rubus.storage.error.Cancellation;

public final class TransactionManager {
    public Backend connect(Cancellation cancellation) {
        throw new UnsupportedOperationException();
    }

    public List<Backend> backends() {
        throw new UnsupportedOperationException();
    }
    /// Lock-free. COMMITTED only once new snapshots see the transaction, so one call replaces PostgreSQL's two.
    public TransactionStatus status(long xid) {
        throw new UnsupportedOperationException();
    }
    /// The full id of one read from a page.
    public long widen(int stored) {
        throw new UnsupportedOperationException();
    }

    public long nextXid() {
        throw new UnsupportedOperationException();
    }
    /// No snapshot, present or future, counts an id below this as running. Looks at every session.
    public long horizon() {
        throw new UnsupportedOperationException();
    }
    /// Whether `xid` is below the horizon, which is only recomputed if it may have moved. For pruning.
    public boolean isBelowHorizon(long xid) {
        throw new UnsupportedOperationException();
    }

    public MultiXacts multiXacts() {
        throw new UnsupportedOperationException();
    }
    /// An object id or file node from 16384 up that was not handed out before, crashes included.
    public int nextOid() {
        throw new UnsupportedOperationException();
    }
    /// Tells that no table holds an unfrozen id below `xid`.
    public void advanceOldestXid(long xid) {
        throw new UnsupportedOperationException();
    }

    public long oldestXid() {
        throw new UnsupportedOperationException();
    }
}

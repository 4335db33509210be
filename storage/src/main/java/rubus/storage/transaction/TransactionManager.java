package rubus.storage.transaction;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import rubus.storage.buffer.BufferPool;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockManager;
import rubus.storage.serializable.ConflictGraph;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.wal.WalRecord;

/// The sessions of a server and the transactions that they are running.
public final class TransactionManager {
    /// Ids on a page are compared within half of their range; the rest is PostgreSQL's margin.
    private static final long MAX_XID_AGE = (1L << 31) - 3_000_000;

    private static final int FIRST_PID = 1000;
    private static final long COMMIT_POLL_NANOS = 200_000;

    final TransactionStore store;
    private final KeyClaims keyClaims = new KeyClaims();
    private final MemoryBudget postponedMemory =
            new MemoryBudget(Runtime.getRuntime().maxMemory() / 16);
    private final BufferPool pool;
    private final LockManager locks;
    private final ConflictGraph conflicts = new ConflictGraph();
    private final List<Backend> backends = new CopyOnWriteArrayList<>();
    private final AtomicInteger nextPid = new AtomicInteger(FIRST_PID);
    private final Horizon horizon;

    /// In order of id. Its monitor is held while an id is assigned and while `current` is replaced.
    private final List<RunningTransaction> running = new ArrayList<>();

    private volatile RunningSet current;

    /// The store must have finished its recovery.
    public TransactionManager(TransactionStore store, BufferPool pool, LockManager locks) {
        this.store = store;
        this.pool = pool;
        this.locks = locks;
        this.current = new RunningSet(List.of(), store.xids.peek());
        this.horizon = new Horizon(backends, () -> current.xmin);
    }

    public Backend connect(Cancellation cancellation) {
        int pid = nextPid.getAndUpdate(last -> last == Integer.MAX_VALUE ? FIRST_PID : last + 1);
        Backend backend = new Backend(this, locks.register(pid, cancellation), cancellation, pool.newEdit());
        backends.add(backend);
        return backend;
    }

    public List<Backend> backends() {
        return List.copyOf(backends);
    }

    /// Lock-free. COMMITTED only once new snapshots see the transaction, so one call replaces PostgreSQL's two.
    public TransactionStatus status(long xid) {
        TransactionStatus outcome = store.outcome(xid);
        return outcome == TransactionStatus.COMMITTED && current.contains(xid)
                ? TransactionStatus.IN_PROGRESS
                : outcome;
    }

    /// The distributed id under which a transaction committed; [Xid#INVALID] if it had none or that is forgotten.
    public long distributedXidOf(long xid) {
        return store.commitLog.distributedXid(xid);
    }

    /// The full id of one read from a page.
    public long widen(int stored) {
        return Xid.widen(stored, current.xmax);
    }

    public long nextXid() {
        return store.xids.peek();
    }

    /// No snapshot, present or future, counts an id below this as running. Looks at every session.
    public long horizon() {
        return horizon.compute();
    }

    /// Whether `xid` is below the horizon, which is only recomputed if it may have moved. For pruning.
    public boolean isBelowHorizon(long xid) {
        return horizon.isPast(xid);
    }

    public MultiXacts multiXacts() {
        return store.multiXacts;
    }

    /// An object id or file node from 16384 up that was not handed out before, crashes included.
    public int nextOid() {
        return (int) store.oids.take();
    }

    /// Tells that no table holds an unfrozen id below `xid`. The next checkpoint trims the commit log to match.
    public void advanceOldestXid(long xid) {
        store.advanceOldestXid(Math.min(xid, horizon()));
    }

    public long oldestXid() {
        return store.oldestXid();
    }

    /// How many more ids can be assigned before vacuum has advanced the oldest.
    public long remainingXids() {
        return MAX_XID_AGE - (nextXid() - oldestXid());
    }

    /// Makes what SERIALIZABLE transactions have read of a table count as all of it, because an index that they may
    /// have read through is about to stop hearing of writes.
    public void promoteSerializableReads(int table) {
        conflicts.promoteReads(table);
    }

    /// Waits until every commit whose record is in the log by now is in the commit log too.
    public void awaitCommitsInFlight() {
        List<RunningTransaction> transactions;
        synchronized (running) {
            transactions = List.copyOf(running);
        }
        for (RunningTransaction transaction : transactions) {
            while (transaction.committing) {
                LockSupport.parkNanos(COMMIT_POLL_NANOS);
            }
        }
    }

    RunningSet runningSet() {
        return current;
    }

    ConflictGraph conflicts() {
        return conflicts;
    }

    /// Creates and removes the files of the transactions whose commits did not wait for the disk.
    public void settleFiles() {
        store.fileFates.carryOutPostponed();
    }

    FileFates fileFates() {
        return store.fileFates;
    }

    Horizon horizonKeeper() {
        return horizon;
    }

    void disconnect(Backend backend) {
        backends.remove(backend);
    }

    RunningTransaction assignXid(boolean distributed) {
        synchronized (running) {
            long distributedXid = distributed ? store.distributedXids.take() : Xid.INVALID;
            RunningTransaction transaction =
                    new RunningTransaction(takeXid(), distributedXid, oldestDistributedXid(distributedXid));
            running.add(transaction);
            return transaction;
        }
    }

    long assignSubtransactionXid(RunningTransaction parent) {
        synchronized (running) {
            long xid = takeXid();
            parent.addSubtransaction(xid);
            return xid;
        }
    }

    /// Once the record may be in the log there is no way back, so any failure stops the engine.
    void commit(RunningTransaction transaction, WalRecord record, boolean synchronous) {
        CommitLog.describeCommit(record, transaction);
        transaction.committing = true;
        try {
            long end = store.wal.append(record);
            if (synchronous) {
                store.wal.flush(end);
            } else {
                store.wal.deferFlush(end);
            }
            store.commitLog.setCommitted(transaction.xid(), transaction.distributedXid());
            for (int i = 0; i < transaction.subtransactionCount(); i++) {
                store.commitLog.setCommitted(transaction.subtransaction(i), transaction.distributedXid());
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            throw store.wal.abandon(e);
        } finally {
            transaction.committing = false;
        }
        end(transaction);
    }

    void abort(RunningTransaction transaction) {
        store.commitLog.setAborted(transaction.xid());
        for (int i = 0; i < transaction.subtransactionCount(); i++) {
            store.commitLog.setAborted(transaction.subtransaction(i));
        }
        end(transaction);
    }

    /// Aborts the transaction's newest subtransaction and returns its id.
    long abortSubtransaction(RunningTransaction parent) {
        store.commitLog.setAborted(parent.newestXid());
        return parent.removeLastSubtransaction();
    }

    /// Whether a commit that failed may have happened all the same, so that only recovery can settle its files.
    boolean isInDoubt() {
        return store.wal.isStopped();
    }

    private void end(RunningTransaction transaction) {
        synchronized (running) {
            running.remove(transaction);
            long after = Xid.normalFrom(transaction.newestXid() + 1);
            current = new RunningSet(running, Math.max(current.xmax, after));
        }
    }

    private long takeXid() {
        if (remainingXids() <= 0) {
            throw new SqlException(
                            SqlState.PROGRAM_LIMIT_EXCEEDED,
                            "database is not accepting commands that assign new transaction IDs to avoid wraparound"
                                    + " data loss")
                    .hint("End the oldest transactions, then execute a database-wide VACUUM in every database.");
        }
        return store.xids.take();
    }

    private long oldestDistributedXid(long own) {
        for (int i = 0; i < running.size(); i++) {
            if (running.get(i).distributedXid() != Xid.INVALID) {
                return running.get(i).distributedXid();
            }
        }
        return own;
    }

    /// What all sessions share for work that is put off until the [end of a command][Transaction#atEndOfCommand].
    public MemoryBudget postponedMemory() {
        return postponedMemory;
    }

    public KeyClaims keyClaims() {
        return keyClaims;
    }
}

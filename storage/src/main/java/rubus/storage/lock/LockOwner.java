package rubus.storage.lock;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// A session's side of the lock manager. Only the session's thread may take and release locks.
public final class LockOwner {
    /// Released holds are kept for reuse, until there are this many tags.
    private static final int REMEMBERED_TAGS = 128;

    private static final int FAST_PATH_SLOTS = 32;

    /// A lock takes about 500 bytes, so this is an eighth of the heap.
    private static final long MOST_TAGS = Runtime.getRuntime().maxMemory() / 4096;

    private final LockManager manager;
    private final int pid;
    private final Cancellation cancellation;
    private final Map<LockTag, Hold> holds = new HashMap<>();

    /// In the order of acquisition.
    private final List<Hold> transactionHolds = new ArrayList<>();

    private long clock;
    private int sweepAt = REMEMBERED_TAGS;
    private long lockTimeoutNanos;
    private long deadlockTimeoutNanos = TimeUnit.SECONDS.toNanos(1);

    // The locks that the table does not know of. Guarded by this object.
    private final List<Hold> fastHolds = new ArrayList<>();
    private long transactionNumber;
    private boolean inTransaction;
    private boolean transactionLockInTable;

    /// Changed under the table's mutex.
    volatile @Nullable LockRequest waiting;

    LockOwner(LockManager manager, int pid, Cancellation cancellation) {
        this.manager = manager;
        this.pid = pid;
        this.cancellation = cancellation;
    }

    public int pid() {
        return pid;
    }

    public @Nullable LockTag awaitedLock() {
        LockRequest request = waiting;
        return request == null ? null : request.queue.tag;
    }

    /// Zero waits for ever.
    public void setLockTimeout(long milliseconds) {
        lockTimeoutNanos = TimeUnit.MILLISECONDS.toNanos(milliseconds);
    }

    public void setDeadlockTimeout(long milliseconds) {
        deadlockTimeoutNanos = TimeUnit.MILLISECONDS.toNanos(milliseconds);
    }

    /// The running transaction, or the one with sequence 0 between transactions.
    public synchronized LockTag.VirtualTransaction virtualTransaction() {
        return new LockTag.VirtualTransaction(pid, inTransaction ? transactionNumber : 0);
    }

    public synchronized void beginTransaction() {
        transactionNumber++;
        inTransaction = true;
    }

    /// Releases every lock of the transaction.
    public void endTransaction() {
        releaseSince(0);
        synchronized (this) {
            inTransaction = false;
            if (!transactionLockInTable) {
                return;
            }
            transactionLockInTable = false;
        }
        manager.release(this, new LockTag.VirtualTransaction(pid, transactionNumber), LockMode.EXCLUSIVE);
    }

    /// The three outcomes of a request.
    public enum Grant {
        ACQUIRED,
        ALREADY_HELD,
        REFUSED
    }

    public Grant lockForTransaction(LockTag tag, LockMode mode, boolean wait) {
        Hold hold = hold(tag, mode);
        Grant grant = acquire(hold, wait);
        if (grant != Grant.REFUSED && hold.transactionCount++ == 0) {
            hold.acquiredAt = clock++;
            transactionHolds.add(hold);
        }
        return grant;
    }

    public Grant lockForSession(LockTag tag, LockMode mode, boolean wait) {
        Hold hold = hold(tag, mode);
        Grant grant = acquire(hold, wait);
        if (grant != Grant.REFUSED) {
            hold.sessionCount++;
        }
        return grant;
    }

    public void unlockForTransaction(LockTag tag, LockMode mode) {
        Hold hold = hold(tag, mode);
        if (hold.transactionCount > 0 && --hold.transactionCount == 0) {
            transactionHolds.remove(transactionHolds.lastIndexOf(hold));
            releaseIfUnwanted(hold);
        }
    }

    /// Returns false if the session does not hold the lock.
    public boolean unlockForSession(LockTag tag, LockMode mode) {
        Hold hold = hold(tag, mode);
        if (hold.sessionCount == 0) {
            return false;
        }
        hold.sessionCount--;
        releaseIfUnwanted(hold);
        return true;
    }

    /// Releases the session-level locks whose tags match.
    public void unlockForSession(Predicate<LockTag> which) {
        for (Hold first : holds.values()) {
            for (Hold hold = first; hold != null; hold = hold.next) {
                if (hold.sessionCount > 0 && which.test(hold.tag)) {
                    hold.sessionCount = 0;
                    releaseIfUnwanted(hold);
                }
            }
        }
    }

    /// A point for [#releaseSince].
    public long mark() {
        return clock;
    }

    /// Releases the transaction's locks that were first taken after a mark.
    public void releaseSince(long mark) {
        while (!transactionHolds.isEmpty() && transactionHolds.getLast().acquiredAt >= mark) {
            Hold hold = transactionHolds.removeLast();
            hold.transactionCount = 0;
            releaseIfUnwanted(hold);
        }
    }

    /// Makes [#waitForXid] wait, in any session, until [#releaseXid]. Marks do not apply.
    public void holdXid(long xid) {
        manager.grant(this, new LockTag.TransactionId(xid), LockMode.EXCLUSIVE);
    }

    public void releaseXid(long xid) {
        manager.release(this, new LockTag.TransactionId(xid), LockMode.EXCLUSIVE);
    }

    public void waitForXid(long xid) {
        passThrough(new LockTag.TransactionId(xid));
    }

    /// Waits until another session's transaction has ended.
    public void waitFor(LockTag.VirtualTransaction transaction) {
        manager.enterInTable(transaction);
        passThrough(transaction);
    }

    /// Waits for the other transactions that now hold a lock that conflicts with `mode`.
    public void waitForHolders(LockTag tag, LockMode mode) {
        manager.conflictingHolders(this, tag, mode).forEach(this::waitFor);
    }

    /// Releases the session's locks and leaves the manager.
    public void close() {
        unlockForSession(_ -> true);
        manager.unregister(this);
    }

    Cancellation cancellation() {
        return cancellation;
    }

    long lockTimeoutNanos() {
        return lockTimeoutNanos;
    }

    long deadlockTimeoutNanos() {
        return deadlockTimeoutNanos;
    }

    /// Gives up the fast-path locks on a relation and returns their modes, for the table to take over.
    synchronized List<LockMode> surrenderFastPath(LockTag tag) {
        List<LockMode> modes = new ArrayList<>();
        fastHolds.removeIf(hold -> hold.tag.equals(tag) && modes.add(hold.mode));
        return modes;
    }

    /// Tells whether the table should take over the lock of this transaction, which it is to do only once.
    synchronized boolean surrenderTransactionLock(long sequence) {
        boolean surrenders = inTransaction && transactionNumber == sequence && !transactionLockInTable;
        transactionLockInTable |= surrenders;
        return surrenders;
    }

    synchronized void listFastPath(List<LockStatus> list) {
        LockTag.VirtualTransaction self = virtualTransaction();
        for (Hold hold : fastHolds) {
            list.add(new LockStatus(hold.tag, hold.mode, self, true, null));
        }
        if (inTransaction && !transactionLockInTable) {
            list.add(new LockStatus(self, LockMode.EXCLUSIVE, self, true, null));
        }
    }

    private void passThrough(LockTag tag) {
        manager.acquire(this, tag, LockMode.SHARE, true);
        manager.release(this, tag, LockMode.SHARE);
    }

    private Hold hold(LockTag tag, LockMode mode) {
        for (Hold hold = holds.get(tag); hold != null; hold = hold.next) {
            if (hold.mode == mode) {
                return hold;
            }
        }
        if (holds.size() >= Math.min(sweepAt, MOST_TAGS)) {
            holds.values().removeIf(LockOwner::isIdle);
            sweepAt = Math.max(REMEMBERED_TAGS, 2 * holds.size());
        }
        if (holds.size() >= MOST_TAGS) {
            throw new SqlException(SqlState.OUT_OF_MEMORY, "out of memory for locks")
                    .detail("A session may lock at most " + MOST_TAGS + " objects.");
        }
        Hold hold = new Hold(tag, mode, holds.get(tag));
        holds.put(tag, hold);
        return hold;
    }

    private static boolean isIdle(Hold first) {
        for (Hold hold = first; hold != null; hold = hold.next) {
            if (hold.isHeld()) {
                return false;
            }
        }
        return true;
    }

    private Grant acquire(Hold hold, boolean wait) {
        if (hold.isHeld()) {
            return Grant.ALREADY_HELD;
        }
        return tryFastPath(hold) || manager.acquire(this, hold.tag, hold.mode, wait) ? Grant.ACQUIRED : Grant.REFUSED;
    }

    private boolean tryFastPath(Hold hold) {
        if (!hold.mode.isWeak() || !(hold.tag instanceof LockTag.Relation relation)) {
            return false;
        }
        synchronized (this) {
            return fastHolds.size() < FAST_PATH_SLOTS && manager.isFastPathOpen(relation) && fastHolds.add(hold);
        }
    }

    private void releaseIfUnwanted(Hold hold) {
        if (!hold.isHeld() && !releaseFastPath(hold)) {
            manager.release(this, hold.tag, hold.mode);
        }
    }

    private synchronized boolean releaseFastPath(Hold hold) {
        return fastHolds.remove(hold);
    }
}

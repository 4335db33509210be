package rubus.storage.transaction;

import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;

/// A session's place in the engine. Used by one thread at a time; the getters may be called by any.
public final class Backend implements AutoCloseable {
    public int pid() {
        throw new UnsupportedOperationException();
    }

    public Cancellation cancellation() {
        throw new UnsupportedOperationException();
    }

    public TransactionManager manager() {
        throw new UnsupportedOperationException();
    }

    public Transaction begin(Isolation isolation) {
        throw new UnsupportedOperationException();
    }
    /// Zero waits for ever.
    public void setLockTimeout(long milliseconds) {
        throw new UnsupportedOperationException();
    }

    public void setDeadlockTimeout(long milliseconds) {
        throw new UnsupportedOperationException();
    }

    public void setSynchronousCommit(boolean synchronous) {
        throw new UnsupportedOperationException();
    }
    /// The running transaction's top-level id, or [Xid#INVALID].
    public long xid() {
        throw new UnsupportedOperationException();
    }
    /// The oldest id that an open snapshot needs, or [Xid#INVALID].
    public long xmin() {
        throw new UnsupportedOperationException();
    }

    public long distributedXid() {
        throw new UnsupportedOperationException();
    }
    /// The lock that the session is waiting for.
    public @Nullable LockTag awaitedLock() {
        throw new UnsupportedOperationException();
    }
    /// Takes a lock that outlives transactions. Such locks are counted.
    public void lockForSession(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }

    public boolean tryLockForSession(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }
    /// Returns false if the session does not hold the lock.
    public boolean unlockForSession(LockTag tag, LockMode mode) {
        throw new UnsupportedOperationException();
    }

    public void unlockAllForSession() {
        throw new UnsupportedOperationException();
    }
    /// Aborts the open transaction and releases every lock.
    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}

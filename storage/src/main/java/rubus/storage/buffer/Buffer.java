package rubus.storage.buffer;

import rubus.storage.error.Cancellation;
import rubus.storage.page.Page;

/// A pinned page. Locks are not reentrant. Closing unpins.
public final class Buffer implements AutoCloseable {
    public Page page() {
        throw new UnsupportedOperationException();
    }

    public int block() {
        throw new UnsupportedOperationException();
    }

    public PagedFile file() {
        throw new UnsupportedOperationException();
    }

    public void lockShared() {
        throw new UnsupportedOperationException();
    }

    public void unlockShared() {
        throw new UnsupportedOperationException();
    }

    public void lockExclusive() {
        throw new UnsupportedOperationException();
    }

    public boolean tryLockExclusive() {
        throw new UnsupportedOperationException();
    }

    public void unlockExclusive() {
        throw new UnsupportedOperationException();
    }
    /// Takes the exclusive lock if it is free and the caller's pin is the only one.
    public boolean tryLockForCleanup() {
        throw new UnsupportedOperationException();
    }
    /// Waits until the caller's pin is the only one, and takes the exclusive lock.
    public void lockForCleanup(Cancellation cancellation) {
        throw new UnsupportedOperationException();
    }
    /// As `StampedLock.tryOptimisticRead`; 0 if the page is being changed.
    public long tryOptimisticRead() {
        throw new UnsupportedOperationException();
    }

    public boolean validate(long stamp) {
        throw new UnsupportedOperationException();
    }
    /// Says that a page of the free space fork was changed directly, so that it is written some time.
    public void markDirtyUnlogged() {
        throw new UnsupportedOperationException();
    }

    public void unpin() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        throw new UnsupportedOperationException();
    }
}

package rubus.storage.buffer;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.Fork;
import rubus.storage.page.Page;

/// A frame of the pool. While it is pinned it holds one page; closing it unpins it.
///
/// The page's lock is not reentrant, and is taken and released while the pin is held.
public final class Buffer implements AutoCloseable {
    /// The pin count of a frame that one thread is emptying or filling, or that is free.
    private static final int CLAIMED = -1;

    private static final int MAX_USAGE = 5;

    private final Page page;
    private final StampedLock content = new StampedLock();
    private final AtomicInteger pins = new AtomicInteger(CLAIMED);

    /// Held while the page is written out, so that an older copy cannot overtake a newer one.
    private final ReentrantLock output = new ReentrantLock();

    // Changed only while the frame is claimed.
    private @Nullable PagedFile file;
    private int block;

    /// The clock's count of recent use. A lost update does no harm.
    private int usage;

    private final AtomicInteger changes = new AtomicInteger();
    private volatile int changesWritten;

    Buffer(Page page) {
        this.page = page;
    }

    public Page page() {
        return page;
    }

    public int block() {
        return block;
    }

    public PagedFile file() {
        return Objects.requireNonNull(file);
    }

    public void lock(boolean exclusive) {
        if (exclusive) {
            lockExclusive();
        } else {
            lockShared();
        }
    }

    public void unlock(boolean exclusive) {
        if (exclusive) {
            unlockExclusive();
        } else {
            unlockShared();
        }
    }

    public void lockShared() {
        content.asReadLock().lock();
    }

    public void unlockShared() {
        content.asReadLock().unlock();
    }

    public void lockExclusive() {
        content.asWriteLock().lock();
    }

    public boolean tryLockExclusive() {
        return content.tryWriteLock() != 0;
    }

    public void unlockExclusive() {
        content.asWriteLock().unlock();
    }

    /// Takes the exclusive lock if it is free and the caller's pin is the only one.
    public boolean tryLockForCleanup() {
        return pins.get() == 1 && tryLockExclusive() && keepLockIfAlone();
    }

    /// As [StampedLock#tryOptimisticRead]; 0 if the page is being changed.
    public long tryOptimisticRead() {
        return content.tryOptimisticRead();
    }

    public boolean validate(long stamp) {
        return content.validate(stamp);
    }

    /// Says that a page of the free space fork was changed directly, so that it is written some time.
    public void markDirtyUnlogged() {
        if (file().fork() != Fork.FREE_SPACE) {
            throw new IllegalStateException("a torn write would damage a page that is changed without the log");
        }
        markDirty();
    }

    public void unpin() {
        if (pins.getAndDecrement() <= 0) {
            pins.getAndIncrement();
            throw new IllegalStateException("buffer is not pinned");
        }
    }

    @Override
    public void close() {
        unpin();
    }

    /// Gives way to a thread that has claimed a frame and is about to let go of it.
    static void awaitEviction() {
        LockSupport.parkNanos(1);
    }

    boolean isLockedExclusively() {
        return content.isWriteLocked();
    }

    void markDirty() {
        changes.incrementAndGet();
    }

    boolean isDirty() {
        return changes.get() != changesWritten;
    }

    /// Pins whatever page the frame holds.
    boolean tryPin() {
        for (int count = pins.get(); count != CLAIMED; count = pins.get()) {
            if (pins.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    /// Pins the frame if it still holds this page.
    boolean tryPin(PagedFile wantedFile, int wantedBlock) {
        if (!tryPin()) {
            return false;
        }
        if (!holds(wantedFile, wantedBlock)) {
            unpin();
            return false;
        }
        if (usage < MAX_USAGE) {
            usage++;
        }
        return true;
    }

    /// Sorts the pages of a file together and by block. It is only a guide, so the frame need not be pinned.
    long writeOrder() {
        PagedFile owner = file;
        return owner == null ? 0 : (long) owner.writeOrder() << Integer.SIZE | block;
    }

    boolean isUnpinned() {
        return pins.get() == 0;
    }

    boolean wasUsedLately() {
        return usage > 0;
    }

    void age() {
        usage = Math.max(0, usage - 1);
    }

    /// Takes the frame from its page, if that is unpinned and clean.
    boolean tryEvict() {
        if (!pins.compareAndSet(0, CLAIMED)) {
            return false;
        }
        if (isDirty()) {
            pins.set(0);
            return false;
        }
        file().forget(block, this);
        file = null;
        return true;
    }

    /// Takes the frame from a page that no longer exists. If that fails, the clock will come by.
    boolean tryDiscard(PagedFile formerFile, int formerBlock) {
        if (!pins.compareAndSet(0, CLAIMED)) {
            return false;
        }
        if (!holds(formerFile, formerBlock)) {
            pins.set(0);
            return false;
        }
        changesWritten = changes.get();
        file = null;
        return true;
    }

    /// Gives a claimed frame its page, pinned once.
    void assign(PagedFile newFile, int newBlock) {
        file = newFile;
        block = newBlock;
        usage = 0;
        pins.set(1);
    }

    /// Writes the pinned page out if it is dirty. A caller that holds page locks must not `wait` for this one.
    ///
    /// It is a copy that is written, because hints may change the page under the shared lock.
    void writeOut(Page scratch, boolean wait) {
        if (!acquire(output, wait)) {
            return;
        }
        try {
            if (isDirty() && acquire(content.asReadLock(), wait)) {
                int copied = changes.get();
                try {
                    scratch.copyFrom(page);
                } finally {
                    unlockShared();
                }
                file().writeBack(this, scratch);
                changesWritten = copied;
            }
        } finally {
            output.unlock();
        }
    }

    private static boolean acquire(Lock lock, boolean wait) {
        if (wait) {
            lock.lock();
            return true;
        }
        return lock.tryLock();
    }

    private boolean holds(PagedFile someFile, int someBlock) {
        return file == someFile && block == someBlock;
    }

    private boolean keepLockIfAlone() {
        if (pins.get() == 1) {
            return true;
        }
        unlockExclusive();
        return false;
    }
}

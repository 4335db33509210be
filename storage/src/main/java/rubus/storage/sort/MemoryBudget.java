package rubus.storage.sort;

import java.util.concurrent.atomic.AtomicLong;

/// The memory that the operators and threads of one statement share.
public final class MemoryBudget {
    private final AtomicLong available;

    public MemoryBudget(long bytes) {
        available = new AtomicLong(bytes);
    }

    /// Takes `bytes` if that many are left.
    public boolean tryReserve(long bytes) {
        return available.getAndUpdate(left -> left >= bytes ? left - bytes : left) >= bytes;
    }

    /// Takes `bytes` even if that overdraws the budget, for memory that cannot be done without.
    public void reserve(long bytes) {
        available.addAndGet(-bytes);
    }

    public void release(long bytes) {
        available.addAndGet(bytes);
    }
}

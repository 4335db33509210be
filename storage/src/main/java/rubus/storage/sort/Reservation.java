package rubus.storage.sort;

/// One user's share of a [MemoryBudget]. It grows in steps, so that most calls do not touch the shared counter.
public final class Reservation {
    private static final long STEP_BYTES = 64 * 1024;

    private final MemoryBudget budget;
    private final long guaranteed;
    private long held;

    /// The first `guaranteed` bytes are never refused.
    public Reservation(MemoryBudget budget, long guaranteed) {
        this.budget = budget;
        this.guaranteed = guaranteed;
    }

    /// Whether the user may keep `bytes` in all.
    public boolean covers(long bytes) {
        if (bytes <= held) {
            return true;
        }
        long more = bytes - held + STEP_BYTES;
        if (bytes <= guaranteed) {
            budget.reserve(more);
        } else if (!budget.tryReserve(more)) {
            return false;
        }
        held += more;
        return true;
    }

    public void release() {
        budget.release(held);
        held = 0;
    }
}

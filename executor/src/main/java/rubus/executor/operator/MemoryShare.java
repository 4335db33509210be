package rubus.executor.operator;

import rubus.storage.sort.MemoryBudget;

/// The part of a statement's budget that one hash table holds.
final class MemoryShare {
    /// Every table may have this much, so that each round of spilling gets something done.
    private static final long GUARANTEED_BYTES = 256 * 1024;

    private final StatementState state;
    private long held;

    MemoryShare(StatementState state) {
        this.state = state;
    }

    /// Records that the table now takes `bytes`, and tells whether it may go on growing.
    boolean growTo(long bytes) {
        long more = bytes - GUARANTEED_BYTES - held;
        if (more <= 0) {
            return true;
        }
        MemoryBudget budget = state.workspace().memory();
        boolean granted = budget.tryReserve(more);
        if (!granted) {
            budget.reserve(more);
        }
        held += more;
        return granted;
    }

    void release() {
        if (held > 0) {
            state.workspace().memory().release(held);
            held = 0;
        }
    }
}

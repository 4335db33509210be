package rubus.storage.serializable;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A transaction in the [ConflictGraph], whose monitor guards it. Times are on the graph's clock.
///
/// A commit becomes visible at some instant between `prepared` and `finished`, so each comparison takes the bound that
/// can only err towards a rollback.
final class Node {
    static final long NEVER = Long.MAX_VALUE;

    final long started;

    /// The transactions that read past this one's writes.
    final Set<Node> readers = new HashSet<>();

    /// The transactions whose writes this one read past.
    final Set<Node> writers = new HashSet<>();

    final Set<Integer> tablesRead = new HashSet<>();
    final List<Long> xids = new ArrayList<>();

    /// When it passed the point from which it is no longer chosen for rollback.
    long prepared = NEVER;

    long finished = NEVER;

    /// The earliest `prepared` among `writers`, which outlives them.
    long firstWriterPrepared = NEVER;

    boolean readOnly;

    /// Chosen for rollback, or rolled back.
    volatile boolean doomed;

    Node(long started, boolean readOnly) {
        this.started = started;
        this.readOnly = readOnly;
    }

    boolean isPrepared() {
        return prepared != NEVER;
    }

    /// Whether this → `pivot` → T3 is a dangerous chain, for a T3 that prepared at `lastPrepared`.
    boolean beginsDangerousChain(Node pivot, long lastPrepared) {
        return lastPrepared != NEVER
                && !doomed
                && lastPrepared < pivot.finished
                && lastPrepared < finished
                && (!readOnly || lastPrepared < started);
    }
}

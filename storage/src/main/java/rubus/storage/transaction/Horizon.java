package rubus.storage.transaction;

import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The oldest transaction id that any snapshot may count as running. It never moves back.
///
/// A session advertises its xmin and then checks that the running set has not changed, while this class reads the
/// running set and then the sessions. So one of the two always sees the other.
final class Horizon {
    private final List<Backend> backends;
    private final LongSupplier oldestRunning;

    // Changed under this object's lock.
    private volatile long known;

    /// The session that held the horizon back when it was last computed.
    private volatile @Nullable Backend holder;

    Horizon(List<Backend> backends, LongSupplier oldestRunning) {
        this.backends = backends;
        this.oldestRunning = oldestRunning;
    }

    boolean isPast(long xid) {
        if (xid < known) {
            return true;
        }
        Backend suspect = holder;
        long suspectXmin = suspect == null ? Xid.INVALID : suspect.xmin();
        if (xid >= oldestRunning.getAsLong() || (suspectXmin != Xid.INVALID && xid >= suspectXmin)) {
            return false;
        }
        return xid < compute();
    }

    synchronized long compute() {
        long oldest = oldestRunning.getAsLong();
        Backend oldestHolder = null;
        for (Backend backend : backends) {
            long xmin = backend.xmin();
            if (xmin != Xid.INVALID && xmin < oldest) {
                oldest = xmin;
                oldestHolder = backend;
            }
        }
        holder = oldestHolder;
        oldest = Math.max(known, oldest);
        known = oldest;
        return oldest;
    }

    /// Runs the handing of an xmin from one session to another, which a computation in progress could miss at both.
    synchronized <T> T whileStill(Supplier<T> handOver) {
        return handOver.get();
    }
}

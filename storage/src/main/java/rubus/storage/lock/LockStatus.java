package rubus.storage.lock;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// A row of `pg_locks`. A lock that is not granted has the time at which the wait began.
public record LockStatus(
        LockTag tag,
        LockMode mode,
        LockTag.VirtualTransaction owner,
        boolean fastPath,
        @Nullable Instant waitStart) {
    public boolean granted() {
        return waitStart == null;
    }
}

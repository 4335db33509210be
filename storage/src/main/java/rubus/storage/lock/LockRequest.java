package rubus.storage.lock;

import java.time.Instant;

/// A place in a [LockQueue].
final class LockRequest {
    final LockOwner owner;
    final LockQueue queue;
    final LockMode mode;
    final Thread thread = Thread.currentThread();
    final Instant since = Instant.now();
    volatile boolean granted;

    LockRequest(LockOwner owner, LockQueue queue, LockMode mode) {
        this.owner = owner;
        this.queue = queue;
        this.mode = mode;
    }
}

package rubus.storage.lock;

import org.jspecify.annotations.Nullable;

/// One owner's requests for one lock in one mode.
final class Hold {
    final LockTag tag;
    final LockMode mode;

    /// The owner's hold on the same tag in another mode.
    final @Nullable Hold next;

    int transactionCount;
    int sessionCount;

    /// When the transaction first asked, on the clock of [LockOwner#mark].
    long acquiredAt;

    Hold(LockTag tag, LockMode mode, @Nullable Hold next) {
        this.tag = tag;
        this.mode = mode;
        this.next = next;
    }

    boolean isHeld() {
        return transactionCount > 0 || sessionCount > 0;
    }
}

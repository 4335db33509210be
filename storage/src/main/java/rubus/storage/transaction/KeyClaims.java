package rubus.storage.transaction;

import java.util.concurrent.atomic.AtomicInteger;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;

/// Lets a writer keep others from adding a key to a unique index, between finding it free and adding it.
///
/// A claim is a lock. Others test for it with the key's leaf locked, and the claimant looks at that leaf once it has
/// its claim, so one of the two always notices the other. While others have no claims, the test is one read.
public final class KeyClaims {
    private final AtomicInteger count = new AtomicInteger();

    public void claim(Transaction transaction, LockTag.IndexKey key) {
        transaction.lock(key, LockMode.EXCLUSIVE);
        count.incrementAndGet();
        transaction.claimedKeys++;
    }

    public void release(Transaction transaction, LockTag.IndexKey key) {
        transaction.claimedKeys--;
        count.decrementAndGet();
        transaction.unlock(key, LockMode.EXCLUSIVE);
    }

    /// Whether any other transaction has a claim.
    public boolean existBeside(Transaction transaction) {
        return count.get() > transaction.claimedKeys;
    }

    /// Whether another transaction has claimed the key. It never waits.
    public static boolean isTaken(Transaction transaction, LockTag.IndexKey key) {
        boolean free = transaction.tryLock(key, LockMode.SHARE);
        if (free) {
            transaction.unlock(key, LockMode.SHARE);
        }
        return !free;
    }

    public static void awaitRelease(Transaction transaction, LockTag.IndexKey key) {
        transaction.lock(key, LockMode.SHARE);
        transaction.unlock(key, LockMode.SHARE);
    }
}

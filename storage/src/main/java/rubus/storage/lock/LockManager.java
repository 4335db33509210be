package rubus.storage.lock;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.Stream;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The table of locks that sessions share. Its mutex is this object's monitor.
public final class LockManager {
    private static final int FAST_PATH_PARTITIONS = 1024;

    private final Map<LockTag, LockQueue> queues = new HashMap<>();
    private final Map<Integer, LockOwner> owners = new LinkedHashMap<>();
    private final ShortWaits waits = new ShortWaits();

    /// How many strong locks are held or wanted on the relations that hash to each slot.
    private final AtomicIntegerArray strongLocks = new AtomicIntegerArray(FAST_PATH_PARTITIONS);

    public synchronized LockOwner register(int pid, Cancellation cancellation) {
        LockOwner owner = new LockOwner(this, pid, cancellation);
        owners.put(pid, owner);
        return owner;
    }

    /// Every lock that is held or awaited.
    public synchronized List<LockStatus> list() {
        List<LockStatus> list = new ArrayList<>();
        owners.values().forEach(owner -> owner.listFastPath(list));
        queues.values().forEach(queue -> queue.list(list));
        return list;
    }

    /// The sessions that hold a lock which this one waits for, or that are ahead of it in the queue.
    public synchronized List<Integer> blockingPids(int pid) {
        LockOwner owner = owners.get(pid);
        LockRequest request = owner == null ? null : owner.waiting;
        if (request == null) {
            return List.of();
        }
        return Stream.concat(
                        request.queue.conflictingHolders(request.owner, request.mode).stream(),
                        request.queue.conflictingWaiters(request).stream())
                .map(LockOwner::pid)
                .distinct()
                .toList();
    }

    synchronized void unregister(LockOwner owner) {
        owners.remove(owner.pid());
    }

    boolean isFastPathOpen(LockTag.Relation relation) {
        return strongLocks.get(partition(relation)) == 0;
    }

    /// Returns false if the lock is taken and the owner will not `wait`.
    boolean acquire(LockOwner owner, LockTag tag, LockMode mode, boolean wait) {
        LockRequest request;
        synchronized (this) {
            if (countStrong(tag, mode, 1)) {
                takeOverFastPath(tag);
            }
            LockQueue queue = queue(tag);
            if (queue.tryGrant(owner, mode)) {
                return true;
            }
            if (!wait) {
                countStrong(tag, mode, -1);
                return false;
            }
            request = queue.enqueue(owner, mode);
        }
        try {
            waits.await(() -> request.granted, () -> sleep(request));
            return true;
        } catch (RuntimeException e) {
            abandon(request);
            throw e;
        }
    }

    /// Grants a lock that nobody else can be holding.
    synchronized void grant(LockOwner owner, LockTag tag, LockMode mode) {
        queue(tag).grant(owner, mode);
    }

    synchronized void release(LockOwner owner, LockTag tag, LockMode mode) {
        LockQueue queue = queue(tag);
        queue.release(owner, mode);
        countStrong(tag, mode, -1);
        dropIfIdle(queue);
    }

    /// A transaction's lock on itself enters the table only when somebody wants to wait for it.
    synchronized void enterInTable(LockTag.VirtualTransaction transaction) {
        LockOwner owner = owners.get(transaction.pid());
        if (owner != null && owner.surrenderTransactionLock(transaction.sequence())) {
            grant(owner, transaction, LockMode.EXCLUSIVE);
        }
    }

    synchronized List<LockTag.VirtualTransaction> conflictingHolders(LockOwner asker, LockTag tag, LockMode mode) {
        takeOverFastPath(tag);
        LockQueue queue = queue(tag);
        dropIfIdle(queue);
        return queue.conflictingHolders(asker, mode).stream()
                .map(LockOwner::virtualTransaction)
                .toList();
    }

    private void sleep(LockRequest request) {
        LockOwner owner = request.owner;
        long start = System.nanoTime();
        long timeout = owner.lockTimeoutNanos() == 0 ? Long.MAX_VALUE : owner.lockTimeoutNanos();
        long checkAt = owner.deadlockTimeoutNanos();
        while (!request.granted) {
            long waited = System.nanoTime() - start;
            if (waited >= checkAt) {
                checkAt = Long.MAX_VALUE;
                checkForDeadlock(request);
            } else if (waited >= timeout) {
                throw new SqlException(SqlState.LOCK_NOT_AVAILABLE, "canceling statement due to lock timeout");
            } else {
                owner.cancellation().park(Math.min(checkAt, timeout) - waited);
            }
        }
    }

    /// The victim leaves its queue at once, so that no other member of the cycle finds it too.
    private synchronized void checkForDeadlock(LockRequest request) {
        try {
            DeadlockDetector.check(request);
        } catch (SqlException e) {
            request.queue.withdraw(request);
            throw e;
        }
    }

    private synchronized void abandon(LockRequest request) {
        if (request.granted) {
            request.queue.release(request.owner, request.mode);
        } else {
            request.queue.withdraw(request);
        }
        countStrong(request.queue.tag, request.mode, -1);
        dropIfIdle(request.queue);
    }

    private void takeOverFastPath(LockTag tag) {
        for (LockOwner owner : owners.values()) {
            owner.surrenderFastPath(tag).forEach(mode -> grant(owner, tag, mode));
        }
    }

    /// Counts a request in or out if it is of the kind that closes the fast path, and tells whether it is.
    private boolean countStrong(LockTag tag, LockMode mode, int change) {
        if (mode.isStrong() && tag instanceof LockTag.Relation relation) {
            strongLocks.addAndGet(partition(relation), change);
            return true;
        }
        return false;
    }

    private static int partition(LockTag.Relation relation) {
        return relation.relation() & (FAST_PATH_PARTITIONS - 1);
    }

    private LockQueue queue(LockTag tag) {
        return queues.computeIfAbsent(tag, LockQueue::new);
    }

    private void dropIfIdle(LockQueue queue) {
        if (queue.isIdle()) {
            queues.remove(queue.tag, queue);
        }
    }
}

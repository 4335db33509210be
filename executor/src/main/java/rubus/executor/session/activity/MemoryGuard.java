package rubus.executor.session.activity;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.storage.error.SqlState;

/// Fails the statement that is filling the heap, before an allocation fails in some other thread.
///
/// Not all memory is budgeted: an aggregate's array or a transaction's savepoints grow as far as they are made to. The
/// JVM cannot say who holds memory, so the guard takes the transaction that has allocated most since it first saw it.
/// Every turn takes the same path, so that nothing is left to be loaded or linked when the heap is full. One thread at
/// a time runs it.
public final class MemoryGuard implements Runnable {
    public static final Duration PERIOD = Duration.ofMillis(50);

    /// Shares of the largest heap.
    private static final double FULL = 0.8;

    private static final double LEAST_CULPRIT = 0.02;

    /// How much a session's thread had allocated when the guard first saw its transaction.
    private record Sighting(Instant transactionStart, long allocated) {}

    private final SessionRegistry sessions;
    private final long heapBytes = Runtime.getRuntime().maxMemory();
    private final List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isCollectionUsageThresholdSupported())
            .toList();
    private Map<SessionHandle, Sighting> sightings = Map.of();

    public MemoryGuard(SessionRegistry sessions) {
        this.sessions = sessions;
    }

    @Override
    public void run() {
        try {
            if (ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads) {
                watch(threads);
            }
        } catch (OutOfMemoryError _) {
            // A periodic task that throws is never run again.
        }
    }

    private void watch(ThreadMXBean threads) {
        Map<SessionHandle, Sighting> seen = new HashMap<>();
        SessionHandle culprit = null;
        long most = (long) (LEAST_CULPRIT * heapBytes);
        for (SessionHandle session : sessions.all()) {
            Instant start = session.transactionStart();
            if (start == null) {
                continue;
            }
            long allocated = threads.getThreadAllocatedBytes(session.threadId());
            Sighting first = sightings.get(session);
            first = first != null && first.transactionStart.equals(start) ? first : new Sighting(start, allocated);
            seen.put(session, first);
            if (allocated - first.allocated > most && session.status().state() == SessionHandle.State.ACTIVE) {
                most = allocated - first.allocated;
                culprit = session;
            }
        }
        sightings = seen;
        if (isNearlyFull() && culprit != null && staysFull()) {
            culprit.backend()
                    .cancellation()
                    .cancel(SqlState.OUT_OF_MEMORY, "canceling statement because the server is running out of memory");
        }
    }

    private boolean isNearlyFull() {
        long surviving = 0;
        for (MemoryPoolMXBean pool : pools) {
            surviving += pool.getCollectionUsage().getUsed();
        }
        long used = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        return Math.min(surviving, used) >= FULL * heapBytes;
    }

    /// What the last collections left may have died since, so one more settles it.
    private boolean staysFull() {
        System.gc();
        return isNearlyFull();
    }
}

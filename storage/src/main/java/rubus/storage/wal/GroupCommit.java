package rubus.storage.wal;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.lock.ShortWaits;

/// Lets one thread sync the log for all who are waiting.
///
/// A thread that finds no sync under way leads one. The others wait, and each is woken exactly once: because its
/// position is durable, or to lead the next sync.
final class GroupCommit {
    private enum Turn {
        WAIT,
        LEAD,
        LEAVE
    }

    private static final class Waiter {
        final Thread thread = Thread.currentThread();
        final long position;
        volatile Turn turn = Turn.WAIT;

        /// The next in the list that the leader wakes.
        @Nullable
        Waiter next;

        Waiter(long position) {
            this.position = position;
        }
    }

    private final LongSupplier sync;
    private final ShortWaits waits = new ShortWaits();
    private volatile long durable;

    // Guarded by this object.
    private final ArrayDeque<Waiter> waiters = new ArrayDeque<>();
    private boolean hasLeader;

    /// `sync` makes all that was appended durable and returns the position that it reached.
    GroupCommit(LongSupplier sync) {
        this.sync = sync;
    }

    long durable() {
        return durable;
    }

    void reset(long position) {
        durable = position;
    }

    void await(long position) {
        if (durable < position && takeTurn(position) == Turn.LEAD) {
            try {
                durable = sync.getAsLong();
            } finally {
                handOver();
            }
        }
    }

    private Turn takeTurn(long position) {
        Waiter waiter;
        synchronized (this) {
            if (durable >= position) {
                return Turn.LEAVE;
            }
            if (!hasLeader) {
                hasLeader = true;
                return Turn.LEAD;
            }
            waiter = new Waiter(position);
            waiters.add(waiter);
        }
        waits.await(() -> waiter.turn != Turn.WAIT, LockSupport::park);
        return waiter.turn;
    }

    /// After a failure nobody is satisfied, so each waiter leads in turn and meets the failure itself.
    private void handOver() {
        Waiter satisfied = null;
        Waiter leader;
        synchronized (this) {
            for (int remaining = waiters.size(); remaining > 0; remaining--) {
                Waiter waiter = waiters.removeLast();
                if (waiter.position <= durable) {
                    waiter.next = satisfied;
                    satisfied = waiter;
                } else {
                    waiters.addFirst(waiter);
                }
            }
            leader = waiters.poll();
            hasLeader = leader != null;
        }
        if (leader != null) {
            wake(leader, Turn.LEAD);
        }
        for (Waiter waiter = satisfied; waiter != null; waiter = waiter.next) {
            wake(waiter, Turn.LEAVE);
        }
    }

    private static void wake(Waiter waiter, Turn turn) {
        waiter.turn = turn;
        LockSupport.unpark(waiter.thread);
    }
}

package rubus.executor.session.activity;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// One timeout of one session. Only the session's thread sets and stops it, and once stopped it does not ring.
final class Alarm {
    private final ScheduledExecutorService timer;
    private final Runnable action;
    private @Nullable Future<?> pending;

    // Guarded by this. A task of an earlier generation has been overtaken by `stop`.
    private long generation;
    private boolean rang;

    Alarm(ScheduledExecutorService timer, Runnable action) {
        this.timer = timer;
        this.action = action;
    }

    /// Does nothing if the delay is zero or the alarm is set already.
    void set(Duration delay) {
        if (pending == null && !delay.isZero()) {
            long current = generation;
            pending = timer.schedule(() -> ring(current), delay.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    /// Returns whether it had rung.
    boolean stop() {
        if (pending == null) {
            return false;
        }
        pending.cancel(false);
        pending = null;
        synchronized (this) {
            boolean hadRung = rang;
            rang = false;
            generation++;
            return hadRung;
        }
    }

    private synchronized void ring(long setIn) {
        if (setIn == generation) {
            rang = true;
            action.run();
        }
    }
}

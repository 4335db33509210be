package rubus.storage.engine;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.file.FailStop;

/// A background thread that repeats a task until it is closed. A failure is logged, and the task tried again later.
final class PeriodicTask implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicTask.class);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);

    private final Thread thread;
    private volatile boolean closed;

    PeriodicTask(String name, Duration period, FailStop failStop, Runnable task) {
        thread = Thread.ofPlatform().name(name).daemon().unstarted(() -> repeat(period, failStop, task));
    }

    void start() {
        thread.start();
    }

    /// Waits for the task to finish its turn.
    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        boolean interrupted = false;
        while (thread.isAlive() && thread != Thread.currentThread()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void repeat(Duration period, FailStop failStop, Runnable task) {
        LockSupport.parkNanos(period.toNanos());
        while (!closed && !failStop.isStopped()) {
            Duration pause = period;
            try {
                task.run();
            } catch (RuntimeException | OutOfMemoryError e) {
                report(e);
                pause = PAUSE_AFTER_FAILURE;
            }
            // The task's own waits may have used up the permit from close().
            if (!closed) {
                LockSupport.parkNanos(pause.toNanos());
            }
        }
    }

    private static void report(Throwable failure) {
        try {
            LOG.error("{} failed", Thread.currentThread().getName(), failure);
        } catch (OutOfMemoryError _) {
            // The thread has to outlive a full heap, even if it cannot say so.
        }
    }
}

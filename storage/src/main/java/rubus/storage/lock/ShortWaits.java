package rubus.storage.lock;

import java.util.function.BooleanSupplier;

/// One kind of wait. While those of the kind tend to be short, a thread lets others run instead of going to sleep.
///
/// Waking a sleeper on another core takes an interrupt, and tends to move it away from the core where its client and
/// its data are. That costs a quarter of the rate of short transactions on a fast disk. On a slow one, or behind a long
/// transaction, the waits prove long and threads sleep at once.
public final class ShortWaits {
    private static final long SHORT_NANOS = 1_000_000;

    /// The most that a thread stays awake, and that one wait counts for in the average.
    private static final long PATIENCE_NANOS = 2 * SHORT_NANOS;

    private static final int WAITS_REMEMBERED = 16;

    /// Updates may overwrite each other, which an estimate can bear.
    private volatile long averageNanos = SHORT_NANOS;

    /// Returns once `isOver`.
    ///
    /// @param sleep blocks until the wait may be over, or throws to end it
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on what the scheduler makes of a yield.
    public void await(BooleanSupplier isOver, Runnable sleep) {
        long start = System.nanoTime();
        long patience = averageNanos < SHORT_NANOS ? PATIENCE_NANOS : 0;
        while (!isOver.getAsBoolean()) {
            if (System.nanoTime() - start < patience) {
                Thread.yield();
            } else {
                sleep.run();
            }
        }
        long average = averageNanos;
        averageNanos = average + (Math.min(System.nanoTime() - start, PATIENCE_NANOS) - average) / WAITS_REMEMBERED;
    }
}

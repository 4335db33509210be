package rubus.protocol.connection;

/// Guesses whether there is a core to spare, from how many connections have been active lately.
///
/// A connection reports once in each period of a few milliseconds, so the gauge is read often and written rarely.
final class CoreGauge {
    private static final int PERIOD_SHIFT = 23;

    /// A busy connection on this machine takes two cores: one for the client and one for its session.
    private final int capacity = Runtime.getRuntime().availableProcessors() / 2;

    private volatile boolean coreIsFree;

    // Guarded by this.
    private long period = periodOf(System.nanoTime());
    private int activeNow;
    private int activeBefore;

    static long periodOf(long nanoTime) {
        return nanoTime >> PERIOD_SHIFT;
    }

    synchronized void reportActive(long inPeriod) {
        if (inPeriod > period) {
            activeBefore = inPeriod == period + 1 ? activeNow : 0;
            activeNow = 0;
            period = inPeriod;
        }
        activeNow++;
        coreIsFree = Math.max(activeNow, activeBefore) <= capacity;
    }

    boolean coreIsFree() {
        return coreIsFree;
    }
}

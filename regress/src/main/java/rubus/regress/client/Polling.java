package rubus.regress.client;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/// Waits for a state of the server that nothing announces.
public final class Polling {
    private static final Duration PAUSE = Duration.ofMillis(2);

    private Polling() {}

    /// Whether the condition came to hold within the limit. It is tried at least once.
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start >= limit.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return true;
    }
}

package rubus.storage.table;

import java.time.Duration;
import rubus.storage.error.Cancellation;

/// Cost-based delay: a vacuum is charged for each page, and sleeps whenever it has spent its limit.
public final class VacuumThrottle {
    /// A vacuum that has overspent sleeps longer, but no more than this many delays at once.
    private static final int LONGEST_SLEEP_IN_DELAYS = 4;

    private final long delayNanos;
    private final int limit;
    private final int hitCost;
    private final int missCost;
    private final int dirtyCost;
    private long balance;

    /// @param delay zero for a vacuum that never sleeps
    public VacuumThrottle(Duration delay, int limit, int hitCost, int missCost, int dirtyCost) {
        this.delayNanos = delay.toNanos();
        this.limit = limit;
        this.hitCost = hitCost;
        this.missCost = missCost;
        this.dirtyCost = dirtyCost;
    }

    public static VacuumThrottle none() {
        return new VacuumThrottle(Duration.ZERO, 1, 0, 0, 0);
    }

    /// Notes that the page which is charged for next has to come from disk.
    public void noteMiss() {
        balance += missCost - hitCost;
    }

    /// Charges for a page that was read and perhaps changed, and sleeps if that is due. The caller holds no page.
    public void charge(boolean changed, Cancellation cancellation) {
        balance += hitCost + (changed ? dirtyCost : 0);
        if (delayNanos > 0 && balance >= limit) {
            double delays = Math.min((double) balance / limit, LONGEST_SLEEP_IN_DELAYS);
            cancellation.park((long) (delays * delayNanos));
            balance = 0;
        }
    }
}

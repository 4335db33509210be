package rubus.storage.table;

import java.util.List;
import rubus.storage.lock.LockTag;

/// How to vacuum one table.
///
/// @param freezing which rows to freeze
/// @param rowsPerPage `reltuples` ÷ `relpages`, which stands in for pages that are skipped; negative if unknown
/// @param skipsPages false for `DISABLE_PAGE_SKIPPING`
/// @param truncationLocks what to lock exclusively, for a moment and only if nobody else wants it, in order to cut
///     empty pages off the end: the table and, for a TOAST table, its owner. If there are none, nothing is cut.
/// @param memoryBytes the most memory for addresses of dead rows; when it is used up, the indexes are cleaned
public record VacuumOptions(
        FreezeLimits freezing,
        double rowsPerPage,
        boolean skipsPages,
        IndexCleanup indexCleanup,
        List<LockTag> truncationLocks,
        long memoryBytes,
        VacuumThrottle throttle,
        VacuumProgress progress) {
    public enum IndexCleanup {
        /// Leave the indexes alone if very few pages have dead rows.
        AUTO,
        ON,
        OFF
    }

    private static final long DEFAULT_MEMORY_BYTES = 64 << 20;

    /// Whether every page that is not all-frozen must be read.
    public boolean isAggressive(long nextXid) {
        return nextXid - freezing.frozenXid() >= freezing.tableAge() || !skipsPages;
    }

    /// What a plain VACUUM does under the default settings.
    public static VacuumOptions of(FreezeLimits freezing, List<LockTag> truncationLocks) {
        return new VacuumOptions(
                freezing,
                -1,
                true,
                IndexCleanup.AUTO,
                truncationLocks,
                DEFAULT_MEMORY_BYTES,
                VacuumThrottle.none(),
                new VacuumProgress());
    }
}

package rubus.storage.table;

/// When a vacuum freezes rows. Ages are counted in transaction ids.
///
/// @param frozenXid the table's `relfrozenxid`, in 64 bits: no unfrozen id in it is older
/// @param minimumAge rows at least this old are frozen
/// @param tableAge a table at least this old is vacuumed aggressively: every page that is not all-frozen is read
/// @param failsafeAge a table this old is vacuumed without delays, index cleaning or truncation
public record FreezeLimits(long frozenXid, long minimumAge, long tableAge, long failsafeAge) {
    private static final long DEFAULT_MINIMUM_AGE = 50_000_000;
    private static final long DEFAULT_TABLE_AGE = 150_000_000;
    private static final long DEFAULT_FAILSAFE_AGE = 1_600_000_000;

    public static FreezeLimits defaults(long frozenXid) {
        return new FreezeLimits(frozenXid, DEFAULT_MINIMUM_AGE, DEFAULT_TABLE_AGE, DEFAULT_FAILSAFE_AGE);
    }

    /// These limits as `VACUUM FREEZE` changes them.
    public FreezeLimits freezingAll() {
        return new FreezeLimits(frozenXid, 0, 0, failsafeAge);
    }
}

package rubus.storage.table;

import static rubus.storage.error.SqlState.LOCK_NOT_AVAILABLE;

import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Transaction;

/// What stands in for row locks on a kind of table that has none: one lock for all rows on all segments. Readers and
/// plain inserts do not take it. `pg_locks` shows it as an object lock on the table's row in `pg_class`.
///
/// @param table its name, for messages
public record WriterLock(LockTag tag, String table) {
    private static final int PG_CLASS = 1259;

    public static WriterLock of(TableSpec spec) {
        return new WriterLock(new LockTag.CatalogObject(spec.file().database(), PG_CLASS, spec.oid()), spec.name());
    }

    /// Returns false if the lock is taken and the policy is to skip.
    public boolean acquire(Transaction transaction, RowLockMode mode, WaitPolicy policy) {
        LockMode strength = switch (mode) {
            case KEY_SHARE, SHARE -> LockMode.SHARE;
            case NO_KEY_UPDATE, UPDATE -> LockMode.EXCLUSIVE;
        };
        if (policy == WaitPolicy.WAIT) {
            transaction.lock(tag, strength);
            return true;
        }
        boolean granted = transaction.tryLock(tag, strength);
        if (!granted && policy == WaitPolicy.FAIL) {
            throw new SqlException(LOCK_NOT_AVAILABLE, "could not obtain lock on row in relation \"" + table + "\"");
        }
        return granted;
    }

    /// Takes the lock exclusively, if that needs no waiting.
    public boolean tryAcquire(Transaction transaction) {
        return acquire(transaction, RowLockMode.UPDATE, WaitPolicy.SKIP);
    }
}

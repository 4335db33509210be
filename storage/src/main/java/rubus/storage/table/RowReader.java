package rubus.storage.table;

import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Fetches single rows by address. A row is added to `out`, whose leading vectors match the reader's columns and get
/// copies of the values. An address at which there is no row is never an error.
public interface RowReader {
    /// What stands behind an index entry.
    enum Presence {
        /// A row.
        PRESENT,
        /// No row for this caller, though there may be one for others.
        ABSENT,
        /// No row for anyone, now or later, so the entry may go.
        DEAD,
        /// Only from [#probe]: it depends on how the transaction [#blocker] ends.
        IN_DOUBT
    }

    /// Adds the version of an index entry's row that `snapshot` sees, if it is [Presence#PRESENT].
    Presence appendVisible(long indexTid, Snapshot snapshot, Batch out);

    /// Adds the version at exactly this address if `snapshot` sees it, as `WHERE ctid = ...` asks.
    boolean appendIfVisible(long tid, Snapshot snapshot, Batch out);

    /// Adds the version at exactly this address, whoever may see it.
    boolean appendVersion(long tid, Batch out);

    /// The version that `snapshot` sees of the row at an address, found by following its updates. It is the same
    /// address if there is no such version, or the kind of table does not link them.
    default long versionSeenBy(Snapshot snapshot, long tid) {
        return tid;
    }

    /// For a uniqueness check: whether an index entry has a row, counting all that has committed and all that
    /// `transaction` has done. It never waits, so it may be called with an index page locked.
    Presence probe(long indexTid, Transaction transaction);

    /// The transaction to wait for after [Presence#IN_DOUBT].
    long blocker();
}

package rubus.storage.table;

import java.util.BitSet;
import java.util.function.IntToLongFunction;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Changes a table's rows, as the transaction's current command. It knows nothing of indexes or constraints.
///
/// Updates, deletes and locks take the exact address of a version that the statement's snapshot sees, or that [#lock]
/// has just led to. They wait, in order of arrival, for transactions that hold a conflicting lock on it.
public interface TableWriter {
    /// Adds the selected rows in order, and sets `tids[row]` to the address of each.
    void insert(Transaction transaction, Batch rows, Selection which, long[] tids);

    /// Like [#insert], but the rows are at once visible to every snapshot, as `COPY FREEZE` asks. The table's files
    /// must have been created in the current subtransaction.
    void insertFrozen(Transaction transaction, Batch rows, Selection which, long[] tids);

    /// Replaces a version with a row of `newRows`. Columns that are not assigned keep their values, and their vectors
    /// are not read unless [Table#updateNeedsWholeRow]. After [WriteOutcome#DONE], [#tid] is the new version.
    WriteOutcome update(
            Transaction transaction, long tid, Snapshot snapshot, Batch newRows, int row, UpdateColumns columns);

    WriteOutcome delete(Transaction transaction, long tid, Snapshot snapshot);

    /// Deletes the rows numbered `from` and on, for as long as that is simple, and at most up to `to`. Returns the
    /// first that it has left, whose outcome [#delete] can tell.
    default int deleteRun(Transaction transaction, IntToLongFunction tids, int from, int to, Snapshot snapshot) {
        int next = from;
        while (next < to && delete(transaction, tids.applyAsLong(next), snapshot) == WriteOutcome.DONE) {
            next++;
        }
        return next;
    }

    /// Deletes a row that the caller will insert on another segment, so that others learn [WriteOutcome#MOVED].
    WriteOutcome moveOut(Transaction transaction, long tid, Snapshot snapshot);

    /// Locks a row until the transaction ends. After [WriteOutcome#DONE], [#tid] is the version that was locked.
    ///
    /// @param followUpdates whether to go on to the newest version, as READ COMMITTED does, rather than answer
    ///     [WriteOutcome#UPDATED]
    WriteOutcome lock(
            Transaction transaction,
            long tid,
            Snapshot snapshot,
            RowLockMode mode,
            WaitPolicy policy,
            boolean followUpdates);

    /// Changes columns of fixed length in a version where it lies, for all to see and whether or not the transaction
    /// commits. It is for the statistics in the catalog, and a kind of table may refuse it.
    ///
    /// @return false, with nothing changed, if the version is being replaced or deleted or has been
    boolean overwrite(Transaction transaction, long tid, Batch newRows, int row, BitSet assigned);

    /// The address that the last update, delete or lock has to report.
    long tid();

    /// Whether the version that the last update made needs entries of its own in the indexes.
    boolean needsIndexEntries();
}

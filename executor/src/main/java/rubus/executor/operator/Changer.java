package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;

/// Updates or deletes rows of a table, whether it holds them itself or has partitions.
interface Changer {
    enum Result {
        CHANGED,
        /// The row is gone, or a trigger has called the change off.
        SKIPPED,
        /// Another transaction has updated the row, and the statement may go on to the newest version.
        STALE,
        /// Nothing has been written, since the updated row belongs in another partition.
        MISPLACED
    }

    /// Changes the version at an address, with the values in a row of `input`.
    Result change(Batch input, int row, long address);

    /// Changes rows from the `from`th on together, for as long as that is simple. Returns the first that it has left.
    default int changeRun(LongVector addresses, int from, int to) {
        return from;
    }

    /// Follows a row that is [stale][Result#STALE] to its newest version, and locks that. Returns false if it is gone.
    boolean lockNewest(long address);

    /// The address of the version that the last update made or the last lock took.
    long address();

    /// The row that the last update wrote, if it has any value that the statement did not give it.
    @Nullable
    Batch stored();
}

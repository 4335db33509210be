package rubus.storage.table;

import org.jspecify.annotations.Nullable;

/// CLUSTER on one segment of a table that [has an order of its own][Table#hasOwnOrder], beside readers and writers.
/// Every segment is sorted before any is swapped, so that the lock which swapping takes is not held while sorting.
public interface OwnClustering extends AutoCloseable {
    /// Writes sorted copies of the rows that are not in order yet, and returns how many they are.
    long sort();

    /// Puts the copies in the place of the rows.
    ///
    /// @param indexes null if the table has none
    void swap(@Nullable IndexCleaner indexes);

    @Override
    void close();
}

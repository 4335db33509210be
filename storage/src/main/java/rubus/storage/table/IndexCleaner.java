package rubus.storage.table;

import java.util.function.LongPredicate;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Lets a vacuum clear the indexes of rows whose addresses it is about to free.
@FunctionalInterface
public interface IndexCleaner {
    /// Removes, from every index of the table, each entry whose address passes the test.
    void removeEntries(LongPredicate isDead);

    /// Lists rows that the vacuum has moved under their new addresses, without a check for uniqueness. A cleaner for a
    /// kind of table whose rows never move need not be able to.
    ///
    /// @param rows with a vector for every column of the table
    default void addEntries(Transaction transaction, Batch rows, long[] tids) {
        throw new IllegalStateException("these indexes cannot follow moved rows");
    }
}

package rubus.storage.table;

import java.util.function.LongPredicate;

/// Lets a vacuum clear the indexes of rows whose addresses it is about to free.
@FunctionalInterface
public interface IndexCleaner {
    /// Removes, from every index of the table, each entry whose address passes the test.
    void removeEntries(LongPredicate isDead);
}

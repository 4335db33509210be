package rubus.storage.filter;

import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// One of the conditions that a scan's rows must all pass. It has no side effects and belongs to one thread.
public interface RowTest {
    /// The positions among the scan's columns of those that it reads.
    int[] positions();

    /// What can be judged of it from a [Zone], in this pass.
    ScanFilter summary();

    /// Whether no value can make it fail, so that it may see rows that an earlier test would have removed.
    boolean cannotFail();

    /// Whether it only saves later work, so that a scan may leave it out.
    default boolean isOptional() {
        return false;
    }

    /// Puts in `passed` those of `candidates` that pass. Only the columns at its [#positions] need be filled in.
    void select(Batch rows, Selection candidates, Selection passed);
}

package rubus.storage.table;

import rubus.storage.filter.Screening;
import rubus.storage.vector.BatchSource;

/// Reads morsels of a scan. It decodes only its columns, and can be started again at any time, even once closed.
public interface TableScanner extends BatchSource {
    /// Makes [#next] yield the rows of the morsels from `firstMorsel` up to, but not including, `endMorsel`.
    ///
    /// @param scan one that this scanner's table began
    void start(TableScan scan, int firstMorsel, int endMorsel);

    /// Offers the tests that the caller will apply to the rows, before a pass begins. Until the next offer, the scanner
    /// may leave out rows that fail them.
    default void restrict(Screening screening) {}

    /// Whether the last batch has only rows that pass the tests. If so, only its wanted columns are filled in.
    default boolean hasScreened() {
        return false;
    }

    default void start(TableScan scan) {
        start(scan, 0, scan.morselCount());
    }
}

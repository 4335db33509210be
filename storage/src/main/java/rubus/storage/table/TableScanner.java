package rubus.storage.table;

import rubus.storage.vector.BatchSource;

/// Reads morsels of a scan. It decodes only its columns, and can be started again at any time, even once closed.
public interface TableScanner extends BatchSource {
    /// Makes [#next] yield the rows of the morsels from `firstMorsel` up to, but not including, `endMorsel`.
    ///
    /// @param scan one that this scanner's table began
    void start(TableScan scan, int firstMorsel, int endMorsel);

    default void start(TableScan scan) {
        start(scan, 0, scan.morselCount());
    }
}

package rubus.storage.table;

import java.util.function.Supplier;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.vector.BatchSource;

/// Reads morsels of a scan. It decodes only its columns, and can be started again at any time, even once closed.
public interface TableScanner extends BatchSource {
    /// Makes [#next] yield the rows of the morsels from `firstMorsel` up to, but not including, `endMorsel`.
    ///
    /// @param scan one that this scanner's table began
    void start(TableScan scan, int firstMorsel, int endMorsel);

    /// Offers the condition that the caller will apply to the rows, before a pass begins. Until the next offer, the
    /// scanner may leave out rows for which it is not true. A kind that has no use for it never asks the supplier.
    default void restrict(Supplier<ScanFilter> filter, ScanCounters counters) {}

    default void start(TableScan scan) {
        start(scan, 0, scan.morselCount());
    }
}

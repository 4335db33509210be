package rubus.storage.filter;

/// Where a scan reports what it read and what it passed over, for `EXPLAIN ANALYZE`.
public interface ScanCounters {
    /// The counter of rows that [optional][RowTest#isOptional] tests removed.
    String REMOVED_EARLY = "Rows Removed Early";

    /// For a scan that nobody watches.
    ScanCounters NONE = new ScanCounters() {
        @Override
        public void removeRows(long rows) {}

        @Override
        public void add(String name, long amount) {}
    };

    /// Counts visible rows that the scan held back because they cannot match, as if the filter had removed them.
    void removeRows(long rows);

    /// Adds to a counter of the table kind's own, which `VERBOSE` shows under its name, such as `Chunks Skipped`.
    void add(String name, long amount);
}

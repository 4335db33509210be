package rubus.storage.filter;

import java.util.BitSet;
import java.util.List;

/// What the caller of a scan will do with its rows, for a scanner that can do that for less.
///
/// @param tests in the order in which SQL gave them
/// @param wanted the positions of the columns that are still needed once a row has passed
public record Screening(List<RowTest> tests, BitSet wanted, ScanCounters counters) {
    /// All that can be judged from a [Zone], for one pass.
    public ScanFilter.And summary() {
        return new ScanFilter.And(tests.stream().map(RowTest::summary).toList());
    }
}

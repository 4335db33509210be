package rubus.executor.operator;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import rubus.storage.filter.ScanCounters;

/// What one node of a plan did, for EXPLAIN ANALYZE.
public final class NodeProfile {
    /// The rows kept, the rows removed, and the index entries that needed a visit to the table.
    private final Map<Integer, long[]> scannedBySegment = new HashMap<>();

    private final SequencedMap<String, Long> counters = new LinkedHashMap<>();
    private final boolean enabled;
    long loops;
    long rows;
    long nanosToFirstRow;
    long nanos;
    private long memoryBytes;
    private long diskBytes;

    NodeProfile(boolean enabled) {
        this.enabled = enabled;
    }

    /// How often the node was started.
    public long loops() {
        return loops;
    }

    /// The rows given out in all loops; for a scan, by its busiest segment.
    public long rows() {
        return scannedBySegment.isEmpty() ? rows : busiestSegment()[0];
    }

    public long rowsRemoved() {
        return scannedBySegment.isEmpty() ? 0 : busiestSegment()[1];
    }

    public long tableFetches() {
        return scannedBySegment.isEmpty() ? 0 : busiestSegment()[2];
    }

    /// What a scan's kind of table counted, over all segments and loops.
    public SequencedMap<String, Long> counters() {
        return Collections.unmodifiableSequencedMap(counters);
    }

    public long nanosToFirstRow() {
        return nanosToFirstRow;
    }

    /// The time spent in the node and below it.
    public long nanos() {
        return nanos;
    }

    public long memoryBytes() {
        return memoryBytes;
    }

    public long diskBytes() {
        return diskBytes;
    }

    ScanCounters countersOf(int segment) {
        if (!enabled) {
            return ScanCounters.NONE;
        }
        return new ScanCounters() {
            @Override
            public void removeRows(long removed) {
                recordScanned(segment, removed, 0);
            }

            @Override
            public void add(String name, long amount) {
                counters.merge(name, amount, Long::sum);
            }
        };
    }

    void recordScanned(int segment, long read, int kept) {
        if (enabled) {
            long[] counts = scanned(segment);
            counts[0] += kept;
            counts[1] += read - kept;
        }
    }

    void recordTableFetches(int segment, long fetches) {
        if (enabled) {
            scanned(segment)[2] += fetches;
        }
    }

    void recordSpace(long memory, long disk) {
        memoryBytes = Math.max(memoryBytes, memory);
        diskBytes = Math.max(diskBytes, disk);
    }

    private long[] scanned(int segment) {
        return scannedBySegment.computeIfAbsent(segment, _ -> new long[3]);
    }

    private long[] busiestSegment() {
        return Collections.max(scannedBySegment.values(), Arrays::compare);
    }
}

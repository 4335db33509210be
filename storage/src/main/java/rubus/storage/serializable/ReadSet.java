package rubus.storage.serializable;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.Tid;
import rubus.storage.vector.Bytes;

/// What one transaction has read of one table. Too many rows or ranges are promoted to the whole table.
final class ReadSet {
    private static final int MAX_ROWS = 4096;
    private static final int MAX_RANGES = 512;

    /// The bounds are prefixes of keys, both inclusive.
    private record KeyRange(
            int index, @Nullable Bytes low, @Nullable Bytes high) {
        boolean contains(int keyIndex, Bytes key) {
            return index == keyIndex
                    && (low == null || key.compareTo(low) >= 0)
                    && (high == null
                            || key.slice(0, Math.min(key.length(), high.length()))
                                            .compareTo(high)
                                    <= 0);
        }
    }

    private Set<Long> rows = new HashSet<>();
    private Set<KeyRange> ranges = new HashSet<>();
    private boolean wholeTable;

    void addTable() {
        wholeTable = true;
        rows = Set.of();
        ranges = Set.of();
    }

    void addRow(int segment, long tid) {
        if (!wholeTable && rows.add(Tid.onSegment(tid, segment)) && rows.size() > MAX_ROWS) {
            addTable();
        }
    }

    void addRange(int index, @Nullable Bytes low, @Nullable Bytes high) {
        if (!wholeTable && ranges.add(new KeyRange(index, copy(low), copy(high))) && ranges.size() > MAX_RANGES) {
            addTable();
        }
    }

    boolean coversTable() {
        return wholeTable;
    }

    boolean coversRow(int segment, long tid) {
        return wholeTable || rows.contains(Tid.onSegment(tid, segment));
    }

    boolean coversKey(int index, Bytes key) {
        return wholeTable || ranges.stream().anyMatch(range -> range.contains(index, key));
    }

    private static @Nullable Bytes copy(@Nullable Bytes bound) {
        return bound == null ? null : Bytes.of(bound.toArray());
    }
}

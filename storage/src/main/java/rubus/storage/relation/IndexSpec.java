package rubus.storage.relation;

import java.util.List;
import java.util.stream.IntStream;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyDecoder;
import rubus.storage.vector.Batch;

/// All that storage knows about an index.
///
/// @param node the number of its file on every segment
/// @param keys in the table's column numbers
public record IndexSpec(
        int oid, String name, int node, List<KeyColumn> keys, Uniqueness uniqueness, State state, int fillfactor) {
    public enum Uniqueness {
        NONE,
        /// Keys with a NULL may repeat.
        NULLS_DISTINCT,
        NULLS_NOT_DISTINCT
    }

    /// How far an index is in use. Only a concurrent build or drop shows the first two.
    public enum State {
        /// Writers do not add entries, but an update of its columns is no longer HOT. Its file need not exist.
        DECLARED,
        /// Writers add entries; queries do not read it.
        READY,
        VALID
    }

    public boolean isUnique() {
        return uniqueness != Uniqueness.NONE;
    }

    /// Whether the keys alone give all of `columns`, so that a scan can be index-only.
    public boolean covers(List<ScanColumn> columns) {
        return columns.stream().allMatch(column -> sourceOf(column) >= 0);
    }

    /// The part of the key that gives a column's value, or −1.
    int sourceOf(ScanColumn column) {
        return column instanceof ScanColumn.Value(int number) ? KeyDecoder.sourceOf(keys, number) : -1;
    }

    /// What to read from the table to get a *key batch*, whose leading vectors are the key's parts.
    List<ScanColumn> keyBatchColumns() {
        return keys.stream()
                .<ScanColumn>map(key -> new ScanColumn.Value(key.column()))
                .toList();
    }

    /// The key's parts, numbered as in a key batch.
    List<KeyColumn> keyBatchParts() {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new KeyColumn(
                        i,
                        keys.get(i).type(),
                        keys.get(i).descending(),
                        keys.get(i).nullsFirst()))
                .toList();
    }

    /// Whether no other row may have the key in this row of a key batch.
    boolean mustBeUnique(Batch keyBatch, int row) {
        if (uniqueness == Uniqueness.NULLS_DISTINCT) {
            for (int i = 0; i < keys.size(); i++) {
                if (keyBatch.column(i).isNull(row)) {
                    return false;
                }
            }
        }
        return isUnique();
    }
}

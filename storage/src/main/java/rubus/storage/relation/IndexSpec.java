package rubus.storage.relation;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.KeyRange;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.KeyDecoder;
import rubus.storage.vector.Batch;

/// All that storage knows about an index.
///
/// @param node the number of its file on every segment
/// @param keys in the table's column numbers; a part that is an expression has [#COMPUTED]
/// @param isDeferred whether writers leave it to their caller to check uniqueness
/// @param formulaInputs the columns that its expressions and its predicate read; null if it has neither
public record IndexSpec(
        int oid,
        String name,
        int node,
        List<KeyColumn> keys,
        Uniqueness uniqueness,
        State state,
        int fillfactor,
        boolean isDeferred,
        @Nullable List<Integer> formulaInputs) {
    public static final int COMPUTED = -1;

    /// An index on columns, of all rows.
    public IndexSpec(
            int oid, String name, int node, List<KeyColumn> keys, Uniqueness uniqueness, State state, int fillfactor) {
        this(oid, name, node, keys, uniqueness, state, fillfactor, false, null);
    }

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

    /// Whether each row of the table has an entry, and its columns' values tell it from all others at any time.
    boolean identifiesRows() {
        return isUnique() && !isDeferred && formulaInputs == null;
    }

    /// The columns on which a row's entry depends.
    List<Integer> inputs() {
        return Stream.concat(
                        keys.stream().map(KeyColumn::column),
                        formulaInputs == null ? Stream.empty() : formulaInputs.stream())
                .filter(column -> column != COMPUTED)
                .distinct()
                .toList();
    }

    /// What to read from the table for the [#inputs].
    List<ScanColumn> inputColumns() {
        return inputs().stream().<ScanColumn>map(ScanColumn.Value::new).toList();
    }

    /// The key's parts, numbered as in a *key batch*, whose leading vectors they are.
    List<KeyColumn> keyBatchParts() {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new KeyColumn(
                        i,
                        keys.get(i).type(),
                        keys.get(i).descending(),
                        keys.get(i).nullsFirst()))
                .toList();
    }

    /// Sets a range to the key in a row of a key batch. Returns false if no other key can equal it.
    boolean aim(KeyRange range, Batch keyBatch, int row) {
        range.clear();
        for (int i = 0; i < keys.size(); i++) {
            if (uniqueness == Uniqueness.NULLS_NOT_DISTINCT
                    && keyBatch.column(i).isNull(row)) {
                range.isNull();
            } else {
                range.equalTo(keyBatch.column(i), row);
            }
        }
        return !range.isEmpty();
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

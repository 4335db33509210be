package rubus.executor.operator;

import java.util.Arrays;
import java.util.List;
import rubus.catalog.type.DataType;
import rubus.executor.hash.KeyTable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// The inner rows of a hash join, chained by key in their order of arrival. Rows are numbered from 0.
final class JoinTable {
    static final int END = -1;

    private final KeyTable keys;
    private final Batch rows;
    private final Selection matchable = new Selection();
    private int[] firstOfKey = new int[0];
    private int[] lastOfKey = new int[0];
    private int[] next = new int[0];

    JoinTable(Layout layout, List<DataType> keyTypes) {
        keys = KeyTable.of(keyTypes);
        rows = layout.newBatch();
    }

    /// A row with a NULL in its key is kept, for an outer join to give out, but is on no chain.
    void add(Batch batch, KeyTable.Probe probe, Batch keyValues) {
        int base = rows.size();
        rows.appendAll(batch);
        next = atLeast(next, rows.size());
        Arrays.fill(next, base, rows.size(), END);
        selectWithoutNulls(keyValues);
        int known = keys.size();
        int[] numbers = keys.add(probe, keyValues, matchable);
        firstOfKey = atLeast(firstOfKey, keys.size());
        lastOfKey = atLeast(lastOfKey, keys.size());
        for (int i = 0; i < matchable.size(); i++) {
            int row = matchable.row(i);
            int key = numbers[row];
            if (key == known) {
                known++;
                firstOfKey[key] = base + row;
            } else {
                next[lastOfKey[key]] = base + row;
            }
            lastOfKey[key] = base + row;
        }
    }

    /// For each row of `keyValues`, the first inner row with its key, or [#END].
    int[] firstMatches(KeyTable.Probe probe, Batch keyValues, Selection all) {
        int[] found = keys.find(probe, keyValues, all);
        for (int row = 0; row < all.size(); row++) {
            found[row] = found[row] == KeyTable.ABSENT ? END : firstOfKey[found[row]];
        }
        return found;
    }

    int nextMatch(int row) {
        return next[row];
    }

    Batch rows() {
        return rows;
    }

    /// Whether splitting the rows by key would make the parts smaller.
    boolean hasSeveralKeys() {
        return keys.size() > 1;
    }

    long retainedBytes() {
        return keys.retainedBytes()
                + rows.retainedBytes()
                + Integer.BYTES * ((long) firstOfKey.length + lastOfKey.length + next.length);
    }

    private void selectWithoutNulls(Batch keyValues) {
        matchable.clear(keyValues.size());
        for (int row = 0; row < keyValues.size(); row++) {
            boolean hasNull = false;
            for (int column = 0; column < keyValues.width(); column++) {
                hasNull |= keyValues.column(column).isNull(row);
            }
            if (!hasNull) {
                matchable.add(row);
            }
        }
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, Math.max(length, 2 * array.length));
    }
}

package rubus.executor.operator;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.executor.hash.KeyFilter;
import rubus.executor.hash.KeyTable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// The inner rows of a hash join, chained by key in their order of arrival. Rows are numbered from 0.
///
/// While each row has a key of its own, a key's number is its row's, and there are no chains.
final class JoinTable {
    static final int END = KeyTable.ABSENT;

    private static final int GROWTH = 4;

    private final double expectedRows;
    private final KeyTable keys;
    private final Batch rows;
    private final Selection matchable = new Selection();
    private final AtomicInteger probers = new AtomicInteger(1);
    private int reserved;
    private boolean chained;
    private boolean triedRanges;
    private @Nullable RangeIndex rangeIndex;
    private int[] firstOfKey = new int[0];
    private int[] lastOfKey = new int[0];
    private int[] next = new int[0];
    private boolean[] matched = new boolean[0];

    JoinTable(Layout layout, List<DataType> keyTypes, double expectedRows) {
        this.expectedRows = expectedRows;
        keys = KeyTable.of(keyTypes);
        rows = layout.newBatch();
    }

    /// A row with a NULL in its key is kept, for an outer join to give out, but is on no chain.
    void add(Batch batch, KeyTable.Probe probe, Batch keyValues) {
        int base = rows.size();
        int known = keys.size();
        if (base >= Batch.MAX_ROWS && base + batch.size() > reserved && base < expectedRows) {
            // Growing in longer steps, while the estimate says that more will come, saves most of the copying.
            reserved = (int) Math.min(expectedRows + Batch.MAX_ROWS, (double) GROWTH * base);
            rows.reserve(reserved);
        }
        rows.appendAll(batch);
        selectWithoutNulls(keyValues);
        int[] numbers = keys.add(probe, keyValues, matchable);
        if (!chained && keys.size() == rows.size()) {
            return;
        }
        next = atLeast(next, rows.size());
        Arrays.fill(next, chained ? base : 0, rows.size(), END);
        firstOfKey = atLeast(firstOfKey, keys.size());
        lastOfKey = atLeast(lastOfKey, keys.size());
        for (int key = chained ? known : 0; key < known; key++) {
            firstOfKey[key] = key;
            lastOfKey[key] = key;
        }
        chained = true;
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
        for (int row = 0; chained && row < all.size(); row++) {
            found[row] = found[row] == KeyTable.ABSENT ? END : firstOfKey[found[row]];
        }
        return found;
    }

    boolean isChained() {
        return chained;
    }

    /// The row after each in its key's chain.
    int[] chains() {
        return next;
    }

    /// The rows by range, if they can be. The first prober to ask makes it for all.
    synchronized @Nullable RangeIndex indexBy(JoinRanges ranges) {
        if (!triedRanges) {
            rangeIndex = ranges.index(rows);
            triedRanges = true;
        }
        return rangeIndex;
    }

    Batch rows() {
        return rows;
    }

    @Nullable
    KeyFilter filterOf(int key) {
        return keys.filterOf(key);
    }

    /// Whether each row has found a match. Threads only ever set entries, and [#leave] publishes them.
    synchronized boolean[] matched() {
        if (matched.length < rows.size()) {
            matched = new boolean[rows.size()];
        }
        return matched;
    }

    void setProbers(int count) {
        probers.set(count);
    }

    /// Says that one prober has no more rows, and tells whether it was the last.
    boolean leave() {
        return probers.decrementAndGet() == 0;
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
        matchable.selectFirst(keyValues.size());
        for (int column = 0; column < keyValues.width(); column++) {
            keyValues.column(column).presentAmong(matchable, matchable);
        }
    }

    private static int[] atLeast(int[] array, int length) {
        return array.length >= length ? array : Arrays.copyOf(array, Math.max(length, 2 * array.length));
    }
}

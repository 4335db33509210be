package rubus.storage.chunk;

import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.storage.filter.RowTest;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// The rows of a group that are still in the running. Its loops do not branch on the data.
final class Sieve {
    private final Selection all = new Selection();
    private final Selection passed = new Selection();
    private int[] rows = new int[0];
    /// Whether all rows are still kept, and so have not been listed.
    private boolean keepsAll;

    private int count;
    private @Nullable RangeSearch search;

    /// Begins with the rows of a group that are not hidden.
    void reset(int rowCount, BitSet hidden) {
        if (rows.length < rowCount + RangeSearch.SLACK) {
            rows = new int[rowCount + RangeSearch.SLACK];
        }
        keepsAll = hidden.isEmpty();
        count = keepsAll ? rowCount : 0;
        for (int row = 0; !keepsAll && row < rowCount; row++) {
            rows[count] = row;
            count += hidden.get(row) ? 0 : 1;
        }
    }

    int count() {
        return count;
    }

    /// The kept rows from the `first`th on, as many as a batch holds.
    Rows batch(int first) {
        return Rows.of(keepsAll ? null : rows, first, Math.min(Batch.MAX_ROWS, count - first));
    }

    /// Keeps the rows whose values are from `low` to `high`. The chunk's greatest less its least must fit a long.
    void keepBetween(NumberChunk chunk, long low, long high) {
        long from = Math.max(low, chunk.least());
        long to = Math.min(high, chunk.greatest());
        if (from > to) {
            keep(0);
        } else if (from != chunk.least() || to != chunk.greatest()) {
            keepBetween(chunk.values(), from, to);
        }
        if (chunk.hasNulls()) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                rows[kept] = keepsAll ? i : rows[i];
                kept += chunk.isNull(rows[kept]) ? 0 : 1;
            }
            keep(kept);
        }
    }

    /// Keeps the rows whose values pass a test, which is tried once on each entry.
    ///
    /// @param entries has the chunk's entries in the column that the test reads
    void keepEntries(DictionaryChunk chunk, RowTest test, Batch entries) {
        all.selectFirst(entries.size());
        test.select(entries, all, passed);
        if (passed.isEmpty()) {
            keep(0);
        } else if (passed.size() < entries.size() && passed.bound() - passed.row(0) == passed.size()) {
            keepBetween(chunk.codes(), passed.row(0), passed.bound() - 1L);
        } else if (passed.size() < entries.size()) {
            byte[] keeps = new byte[entries.size()];
            for (int i = 0; i < passed.size(); i++) {
                keeps[passed.row(i)] = 1;
            }
            keep(chunk.codes().keepMarked(keeps, !keepsAll, rows, count));
        }
    }

    /// Keeps the rows that pass a test.
    ///
    /// @param values gives the columns that the test reads, for some of the rows
    void keepPassing(RowTest test, Function<Rows, Batch> values) {
        int kept = 0;
        for (int first = 0; first < count; first += Batch.MAX_ROWS) {
            Rows some = batch(first);
            all.selectFirst(some.count());
            test.select(values.apply(some), all, passed);
            int[] places = passed.rows();
            for (int i = 0; i < passed.size(); i++) {
                rows[kept + i] = keepsAll ? first + places[i] : rows[first + places[i]];
            }
            kept += passed.size();
        }
        keep(kept);
    }

    private void keepBetween(PackedLongs values, long low, long high) {
        if (keepsAll && count >= Batch.MAX_ROWS) {
            search = search != null ? search : new RangeSearch();
            keep(search.list(values, count, low, high, rows));
        } else {
            keep(values.keepBetween(low, high, !keepsAll, rows, count));
        }
    }

    private void keep(int kept) {
        keepsAll &= kept == count;
        count = kept;
    }
}

package rubus.storage.chunk;

import java.util.BitSet;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Range;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Term;
import rubus.storage.filter.Zone;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Narrows down the rows of a group by those parts of a filter that can be tested on a chunk's narrow form: a number
/// against a constant, and anything about one column that has a dictionary.
///
/// What it keeps may still fail the filter. Its loops do not branch on the data.
final class Sieve {
    /// Judging an entry costs as much as testing many rows does.
    private static final int MOST_ENTRIES_JUDGED = 64;

    private final long[] values = new long[Batch.MAX_ROWS];
    private int[] rows = new int[0];

    /// Whether all rows are still kept, and so have not been listed.
    private boolean keepsAll;

    private int count;

    /// Begins with the rows of a group that are not hidden.
    void reset(int rowCount, BitSet hidden) {
        if (rows.length < rowCount) {
            rows = new int[rowCount];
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
        return new Rows(keepsAll ? null : rows, first, Math.min(Batch.MAX_ROWS, count - first));
    }

    /// Drops rows for which `condition`, which mentions no column but that of `chunk`, is not true.
    void apply(ScanFilter condition, Chunk chunk) {
        if (chunk instanceof DictionaryChunk dictionary && dictionary.entryCount() <= MOST_ENTRIES_JUDGED) {
            keepEntries(condition, dictionary);
        } else if (chunk instanceof NumberChunk numbers
                && numbers.isOrdered()
                && numbers.greatest() - numbers.least() >= 0
                && condition instanceof ScanFilter.Comparison comparison
                && comparison.left() instanceof Term.Column
                && comparison.right() instanceof Term.Constant(Vector constant)
                && !constant.isNull(0)) {
            keepInterval(comparison, constant, numbers);
        }
    }

    private void keepEntries(ScanFilter condition, DictionaryChunk chunk) {
        byte[] keeps = new byte[chunk.entryCount()];
        for (int code = 0; code < keeps.length; code++) {
            keeps[code] = (byte) (condition.mayBeTrue(new OneValue(chunk.entry(code))) ? 1 : 0);
        }
        int kept = 0;
        for (int first = 0; first < count; first += Batch.MAX_ROWS) {
            int length = load(first, chunk.codes());
            for (int i = 0; i < length; i++) {
                rows[kept] = keepsAll ? first + i : rows[first + i];
                kept += keeps[(int) values[i]];
            }
        }
        keep(kept);
    }

    /// The bounds are found by asking the comparison itself, so the constant can be of any type that it accepts.
    private void keepInterval(ScanFilter.Comparison comparison, Vector constant, NumberChunk chunk) {
        LongPredicate notTooLow = value -> {
            int order = comparison.order().compare(chunk.valueOf(value), constant);
            return comparison.ifLess() || order > 0 || (order == 0 && comparison.ifEqual());
        };
        LongPredicate notTooHigh = value -> {
            int order = comparison.order().compare(chunk.valueOf(value), constant);
            return comparison.ifGreater() || order < 0 || (order == 0 && comparison.ifEqual());
        };
        if (!notTooLow.test(chunk.greatest()) || !notTooHigh.test(chunk.least())) {
            keep(0);
            return;
        }
        long low = farthest(chunk.greatest(), chunk.least(), notTooLow);
        long high = farthest(chunk.least(), chunk.greatest(), notTooHigh);
        if (low == chunk.least() && high == chunk.greatest()) {
            return;
        }
        int kept = 0;
        for (int first = 0; first < count; first += Batch.MAX_ROWS) {
            int length = load(first, chunk.values());
            for (int i = 0; i < length; i++) {
                rows[kept] = keepsAll ? first + i : rows[first + i];
                kept += (int) (~((values[i] - low) | (high - values[i])) >>> (Long.SIZE - 1));
            }
        }
        keep(kept);
    }

    /// The last value on the way from `from` to `to` that passes a test which `from` passes, and which changes once.
    private static long farthest(long from, long to, LongPredicate passes) {
        if (passes.test(to)) {
            return to;
        }
        long passing = from;
        long failing = to;
        while (Math.abs(failing - passing) > 1) {
            long middle = passing + (failing - passing) / 2;
            if (passes.test(middle)) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        return passing;
    }

    private int load(int first, PackedLongs packed) {
        Rows batch = batch(first);
        batch.read(packed, values);
        return batch.count();
    }

    private void keep(int kept) {
        keepsAll &= kept == count;
        count = kept;
    }

    /// A zone in which every row has the same value, in whichever column is asked for.
    private record OneValue(Vector value) implements Zone {
        @Override
        public boolean mayHaveNulls(int column) {
            return value.isNull(0);
        }

        @Override
        public boolean mayHaveValues(int column) {
            return !value.isNull(0);
        }

        @Override
        public @Nullable Range range(int column) {
            return value.isNull(0) ? null : Range.of(value);
        }
    }
}

package rubus.executor.hash;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// Tells quickly that an integer is not in a set: a bit for each value of the range if that is small enough, and
/// otherwise a Bloom filter that sets three bits in one word. It is immutable.
public final class KeyFilter {
    /// A bitmap of this size stays in the processor's cache, however few keys it is for.
    private static final long CHEAP_BITS = 1 << 23;

    private static final long FEWEST_BITS = 1 << 17;
    private static final int MOST_BITS_PER_KEY = 256;
    private static final int KEYS_PER_BLOOM_WORD = 4;

    private final long least;
    private final long greatest;
    private final boolean exact;
    private final long[] words;

    KeyFilter(LongTable table) {
        least = table.least();
        greatest = table.greatest();
        long span = least > greatest ? 0 : greatest - least;
        exact = span >= 0 && span < Math.max(CHEAP_BITS, (long) MOST_BITS_PER_KEY * table.size());
        // Values outside the range wrap around a bitmap, so it has room to spare.
        words = new long
                [exact
                        ? 2 * Integer.highestOneBit((int) (Math.max(span, FEWEST_BITS) / Long.SIZE))
                        : 2 * Integer.highestOneBit(table.size() / KEYS_PER_BLOOM_WORD + 1)];
        long[] keys = table.keys();
        for (int number = 0; number < table.size(); number++) {
            if (number == table.blank()) {
                continue;
            }
            if (exact) {
                words[(int) ((keys[number] - least) >>> 6)] |= 1L << (keys[number] - least);
            } else {
                long hash = Bytes.mix(keys[number]);
                words[wordOf(hash)] |= bitsOf(hash);
            }
        }
    }

    public long least() {
        return least;
    }

    public long greatest() {
        return greatest;
    }

    /// Puts in `passed` those of `candidates` whose values may be in the set, and perhaps some that are NULL.
    public void select(LongVector values, Selection candidates, Selection passed) {
        if (!values.isFlat()) {
            passed.selectAll(candidates);
            return;
        }
        int[] rows = candidates.rows();
        int[] kept = passed.listFor(candidates.size());
        passed.setSize(
                exact
                        ? selectByBitmap(values.slots(), candidates.isDense() ? null : rows, candidates.size(), kept)
                        : selectByHash(values.slots(), rows, candidates.size(), kept));
    }

    private int selectByBitmap(long[] values, int @Nullable [] rows, int count, int[] kept) {
        long[] bitmap = words;
        int mask = bitmap.length - 1;
        long first = least;
        int size = 0;
        for (int i = 0; i < count; i++) {
            int row = rows == null ? i : rows[i];
            long bit = values[row] - first;
            kept[size] = row;
            size += (int) (bitmap[(int) (bit >>> 6) & mask] >>> bit) & 1;
        }
        return size;
    }

    private int selectByHash(long[] values, int[] rows, int count, int[] kept) {
        int size = 0;
        for (int i = 0; i < count; i++) {
            long hash = Bytes.mix(values[rows[i]]);
            kept[size] = rows[i];
            size += Long.numberOfLeadingZeros(bitsOf(hash) & ~words[wordOf(hash)]) >>> 6;
        }
        return size;
    }

    private int wordOf(long hash) {
        return (int) (hash >>> Integer.SIZE) & (words.length - 1);
    }

    private static long bitsOf(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12);
    }
}

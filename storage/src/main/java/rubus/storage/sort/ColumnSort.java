package rubus.storage.sort;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;

/// Orders the rows of a batch, stably and without moving them: by the first word of the first key, then each tie by
/// the next word, and so on. Threads share a large sort, each taking a range of the first word that differs.
final class ColumnSort {
    private static final int FEWEST_ROWS_PER_THREAD = 1 << 15;
    private static final int PIVOT_SAMPLES = 255;

    /// Rows that agree in all before one word of one key.
    private record Tie(int from, int to, int key, int word) {}

    private final KeyWords[] keys;
    private final Cancellation cancellation;
    private int[] order;
    private long[] words;

    private ColumnSort(Batch rows, List<KeyColumn> columns, Cancellation cancellation) {
        this.keys = columns.stream()
                .map(key -> new KeyWords(key, rows.column(key.column()), rows.size()))
                .toArray(KeyWords[]::new);
        this.cancellation = cancellation;
        this.order = new int[rows.size()];
        this.words = new long[rows.size()];
        Arrays.setAll(order, row -> row);
    }

    /// The numbers of the rows, in order. Their vectors must be flat.
    static int[] orderOf(Batch rows, List<KeyColumn> keys, Cancellation cancellation) {
        ColumnSort sort = new ColumnSort(rows, keys, cancellation);
        if (rows.size() > 1 && !keys.isEmpty()) {
            sort.sortAll();
        }
        return sort.order;
    }

    private void sortAll() {
        int threads = Math.clamp(order.length / FEWEST_ROWS_PER_THREAD, 1, Parallel.width());
        Tie all = new Tie(0, order.length, 0, keys[0].firstWord());
        read(all);
        while (Arrays.stream(words).allMatch(word -> word == words[0])) {
            all = next(all, 0, order.length);
            if (all == null) {
                return;
            }
            read(all);
        }
        Tie first = all;
        int[] bounds = threads == 1 ? new int[] {0, order.length} : split(threads);
        Parallel.run(
                threads, part -> sortRange(new Tie(bounds[part], bounds[part + 1], first.key, first.word)), () -> {});
    }

    /// Sorts a range whose words have been read.
    private void sortRange(Tie range) {
        WordSort sort = new WordSort(words, order, cancellation);
        ArrayDeque<Tie> ties = new ArrayDeque<>();
        for (Tie tie = range; tie != null; tie = ties.poll()) {
            if (tie != range) {
                read(tie);
            }
            sort.sort(tie.from, tie.to);
            for (int start = tie.from, end; start < tie.to; start = end) {
                end = start + 1;
                while (end < tie.to && words[end] == words[start]) {
                    end++;
                }
                Tie finer = end - start > 1 ? next(tie, start, end) : null;
                if (finer != null) {
                    ties.push(finer);
                }
            }
        }
    }

    private void read(Tie tie) {
        cancellation.check();
        keys[tie.key].read(tie.word, order, words, tie.from, tie.to);
    }

    /// What is left to compare of some rows that agree in a tie's word too, or null if they are equal.
    private @Nullable Tie next(Tie tie, int from, int to) {
        if (keys[tie.key].goesOn(tie.word, order[from])) {
            return new Tie(from, to, tie.key, tie.word + 1);
        }
        return tie.key + 1 == keys.length ? null : new Tie(from, to, tie.key + 1, keys[tie.key + 1].firstWord());
    }

    /// Moves the rows into parts of about equal size by their words, and returns where each begins and the last ends.
    private int[] split(int parts) {
        long[] samples = new long[PIVOT_SAMPLES];
        Arrays.setAll(samples, i -> words[(int) ((long) i * words.length / PIVOT_SAMPLES)] ^ Long.MIN_VALUE);
        Arrays.sort(samples);
        long[] pivots = new long[parts - 1];
        Arrays.setAll(pivots, i -> samples[(i + 1) * PIVOT_SAMPLES / parts] ^ Long.MIN_VALUE);

        int[] bounds = new int[parts + 1];
        for (long word : words) {
            bounds[partOf(word, pivots) + 1]++;
        }
        Arrays.parallelPrefix(bounds, Integer::sum);
        int[] next = bounds.clone();
        long[] movedWords = new long[words.length];
        int[] movedOrder = new int[order.length];
        for (int i = 0; i < words.length; i++) {
            int target = next[partOf(words[i], pivots)]++;
            movedWords[target] = words[i];
            movedOrder[target] = order[i];
        }
        words = movedWords;
        order = movedOrder;
        return bounds;
    }

    private static int partOf(long word, long[] pivots) {
        int part = 0;
        for (long pivot : pivots) {
            // The borrow of an unsigned subtraction, as a comparison would be a branch that cannot be predicted.
            part += (int) (((~pivot & word) | (~(pivot ^ word) & (pivot - word))) >>> (Long.SIZE - 1));
        }
        return part;
    }
}

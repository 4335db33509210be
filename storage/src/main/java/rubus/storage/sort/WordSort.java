package rubus.storage.sort;

import java.util.Arrays;
import rubus.storage.error.Cancellation;

/// A stable radix sort of unsigned 64-bit words, each with an int that travels with it.
///
/// It works from the highest bit in which the words differ, so common prefixes and narrow values cost no passes, and
/// it leaves a range alone that is in order already.
final class WordSort {
    private static final int INSERTION_LIMIT = 32;
    private static final int MOST_DIGIT_BITS = 11;

    private final long[] words;
    private final int[] companions;
    private final Cancellation cancellation;
    private long[] spareWords = new long[0];
    private int[] spareCompanions = new int[0];
    /// Bucket boundaries for each level of the recursion. Every level uses up at least one bit.
    private final int[][] boundaries = new int[Long.SIZE][];

    WordSort(long[] words, int[] companions, Cancellation cancellation) {
        this.words = words;
        this.companions = companions;
        this.cancellation = cancellation;
    }

    void sort(int from, int to) {
        sort(from, to, 0);
    }

    private void sort(int from, int to, int level) {
        if (to - from <= INSERTION_LIMIT) {
            insertionSort(from, to);
            return;
        }
        cancellation.check();
        long differing = 0;
        boolean ordered = true;
        for (int i = from + 1; i < to; i++) {
            differing |= words[i - 1] ^ words[i];
            ordered &= Long.compareUnsigned(words[i - 1], words[i]) <= 0;
        }
        if (ordered) {
            return;
        }
        int significant = Long.SIZE - Long.numberOfLeadingZeros(differing);
        int bitsOfCount = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
        int bits = Math.min(significant, Math.min(MOST_DIGIT_BITS, bitsOfCount));
        int[] ends = distribute(from, to, significant - bits, bits, level);
        if (significant > bits) {
            for (int bucket = 0, start = 0; bucket < 1 << bits; start = ends[bucket++]) {
                sort(from + start, from + ends[bucket], level + 1);
            }
        }
    }

    /// Orders a range by one digit, and returns where each digit's words end, counted from `from`.
    private int[] distribute(int from, int to, int shift, int bits, int level) {
        int count = to - from;
        if (spareWords.length < count) {
            spareWords = new long[count];
            spareCompanions = new int[count];
        }
        int mask = (1 << bits) - 1;
        if (boundaries[level] == null || boundaries[level].length <= mask) {
            boundaries[level] = new int[mask + 1];
        }
        int[] next = boundaries[level];
        Arrays.fill(next, 0, mask + 1, 0);
        for (int i = from; i < to; i++) {
            next[(int) (words[i] >>> shift) & mask]++;
        }
        for (int bucket = 0, start = 0; bucket <= mask; bucket++) {
            int size = next[bucket];
            next[bucket] = start;
            start += size;
        }
        for (int i = from; i < to; i++) {
            int target = next[(int) (words[i] >>> shift) & mask]++;
            spareWords[target] = words[i];
            spareCompanions[target] = companions[i];
        }
        System.arraycopy(spareWords, 0, words, from, count);
        System.arraycopy(spareCompanions, 0, companions, from, count);
        return next;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int companion = companions[i];
            int hole = i;
            for (; hole > from && Long.compareUnsigned(words[hole - 1], word) > 0; hole--) {
                words[hole] = words[hole - 1];
                companions[hole] = companions[hole - 1];
            }
            words[hole] = word;
            companions[hole] = companion;
        }
    }
}

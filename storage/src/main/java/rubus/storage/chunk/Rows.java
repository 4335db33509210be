package rubus.storage.chunk;

import org.jspecify.annotations.Nullable;

/// Some rows of a chunk, in rising order: consecutive ones, or a stretch of a list.
///
/// @param listed null if the rows are consecutive
/// @param first the first row, or where in the list it stands
/// @param runEnds if the list has few gaps, the index after each run of consecutive rows; otherwise null
record Rows(int @Nullable [] listed, int first, int count, int @Nullable [] runEnds) {
    /// Reading a run at once is ten times as quick for each row, but slow to start.
    private static final int LEAST_ROWS_PER_GAP = 32;

    static Rows of(int @Nullable [] listed, int first, int count) {
        int missing = listed == null ? count : listed[first + count - 1] - listed[first] + 1 - count;
        if (listed == null || missing * LEAST_ROWS_PER_GAP >= count) {
            return new Rows(listed, first, count, null);
        }
        int[] ends = new int[missing + 1];
        for (int run = 0, start = 0; start < count; start = ends[run++]) {
            ends[run] = runEnd(listed, first + start, first + count) - first;
        }
        return new Rows(listed, first, count, ends);
    }

    int get(int index) {
        return listed == null ? first + index : listed[first + index];
    }

    /// Puts these rows' values at the start of `out`.
    void read(PackedLongs values, long[] out) {
        if (listed == null) {
            values.read(first, count, out, 0);
        } else if (runEnds == null) {
            values.gather(listed, first, count, out);
        } else {
            for (int run = 0, start = 0; start < count; start = runEnds[run++]) {
                values.read(listed[first + start], runEnds[run] - start, out, start);
            }
        }
    }

    private static int runEnd(int[] listed, int start, int limit) {
        int last = start;
        for (int step = Integer.highestOneBit(limit - start); step > 0; step /= 2) {
            boolean unbroken = last + step < limit && listed[last + step] - listed[last] == step;
            last += unbroken ? step : 0;
        }
        return last + 1;
    }
}

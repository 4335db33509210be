package rubus.executor.operator;

import java.util.Arrays;

/// Finds the rows that may overlap a range, among rows that each have a start and an end.
///
/// The rows are chained in order of their starts, so those that start in time are the front of the chain. With the
/// latest end so far noted at each place, those that all end too soon are a front of it too. What lies between is
/// little more than the answer, unless a few rows are far longer than the rest.
final class RangeIndex {
    private final long[] starts;
    private final long[] latestEnds;
    /// The row at each place, and then [JoinTable#END].
    private final int[] rows;

    private final int[] next;

    RangeIndex(long[] startOfRow, long[] endOfRow) {
        int count = startOfRow.length;
        starts = startOfRow.clone();
        Arrays.sort(starts);
        rows = new int[count + 1];
        rows[count] = JoinTable.END;
        int[] ties = new int[count];
        for (int row = 0; row < count; row++) {
            int first = countBelow(starts, startOfRow[row]);
            rows[first + ties[first]++] = row;
        }
        next = ties;
        latestEnds = new long[count];
        long latest = Long.MIN_VALUE;
        for (int place = 0; place < count; place++) {
            latest = Math.max(latest, endOfRow[rows[place]]);
            latestEnds[place] = latest;
            next[rows[place]] = rows[place + 1];
        }
    }

    /// For each range, the first row of its stretch of the chain and the row after the last.
    void find(long[] from, long[] to, int[] firsts, int[] stops) {
        for (int i = 0; i < from.length; i++) {
            int stop = to[i] == Long.MAX_VALUE ? starts.length : countBelow(starts, to[i] + 1);
            firsts[i] = rows[Math.min(countBelow(latestEnds, from[i]), stop)];
            stops[i] = rows[stop];
        }
    }

    /// The row after each in the chain.
    int[] chain() {
        return next;
    }

    private static int countBelow(long[] sorted, long value) {
        int first = 0;
        for (int left = sorted.length; left > 1; left -= left / 2) {
            first += sorted[first + left / 2 - 1] < value ? left / 2 : 0;
        }
        return first + (sorted[first] < value ? 1 : 0);
    }
}

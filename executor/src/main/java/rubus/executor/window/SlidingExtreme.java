package rubus.executor.window;

import java.util.Arrays;
import rubus.executor.logical.WindowCall;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Keeps the rows of a frame that no later row beats, so that the oldest of them is the minimum or maximum.
final class SlidingExtreme extends SlidingNumbers {
    private static final int MOST_CANDIDATES = 1 << 16;

    /// All ones for a minimum, which is the maximum of the values with their bits inverted.
    private final long inversion;

    private final Range[] ranges;

    SlidingExtreme(boolean least, WindowCall call, SortedRows rows, Frames frames) {
        super(call, rows, frames);
        this.inversion = least ? -1 : 0;
        this.ranges = new Range[frames.ranges()];
        Arrays.setAll(ranges, _ -> new Range());
    }

    @Override
    void slide(int size, Vector out) {
        for (int row = 0; row < size; row++) {
            long best = Long.MIN_VALUE;
            boolean found = false;
            for (int i = 0; i < ranges.length; i++) {
                Range range = ranges[i];
                range.moveTo(frames.from(i, row), frames.to(i, row));
                if (range.oldest < range.end) {
                    found = true;
                    best = Math.max(best, range.values[range.oldest]);
                }
            }
            if (found) {
                write(out, row, best ^ inversion);
            } else {
                out.setNull(row);
            }
        }
    }

    private final class Range {
        private final Reader entering = new Reader(true);
        private long[] positions = new long[2];
        private long[] values = new long[2];
        private int oldest;
        private int end;
        private long to;

        void moveTo(long newFrom, long newTo) {
            while (oldest < end && positions[oldest] < newFrom) {
                oldest++;
            }
            for (to = Math.max(to, newFrom); to < newTo; to++) {
                if (entering.counts(to)) {
                    offer(entering.value(to) ^ inversion);
                }
            }
        }

        private void offer(long value) {
            while (end > oldest && values[end - 1] <= value) {
                end--;
            }
            if (end > oldest && frames.onlyGrows()) {
                return;
            }
            if (end == values.length) {
                makeRoom();
            }
            positions[end] = to;
            values[end++] = value;
        }

        private void makeRoom() {
            int count = end - oldest;
            if (count > MOST_CANDIDATES) {
                throw new ArithmeticException("too many candidates");
            }
            int limit = oldest + Math.max(2 * count, Batch.MAX_ROWS);
            positions = Arrays.copyOfRange(positions, oldest, limit);
            values = Arrays.copyOfRange(values, oldest, limit);
            oldest = 0;
            end = count;
        }
    }
}

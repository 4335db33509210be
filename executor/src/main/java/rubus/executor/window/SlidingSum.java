package rubus.executor.window;

import java.util.Arrays;
import rubus.executor.function.number.NumericOperators;
import rubus.executor.logical.WindowCall;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Vector;

/// Adds the rows that enter a frame, and subtracts those that leave it.
final class SlidingSum extends SlidingNumbers {
    enum Result {
        COUNT,
        SUM,
        AVERAGE
    }

    private final Result result;
    private final Range[] ranges;

    SlidingSum(Result result, WindowCall call, SortedRows rows, Frames frames) {
        super(call, rows, frames);
        this.result = result;
        this.ranges = new Range[frames.ranges()];
        Arrays.setAll(ranges, _ -> new Range());
    }

    @Override
    void slide(int size, Vector out) {
        for (int row = 0; row < size; row++) {
            long sum = 0;
            long count = 0;
            boolean moved = row == 0;
            for (int i = 0; i < ranges.length; i++) {
                moved |= ranges[i].moveTo(frames.from(i, row), frames.to(i, row));
                sum = Math.addExact(sum, ranges[i].sum);
                count += ranges[i].count;
            }
            if (result == Result.COUNT) {
                write(out, row, count);
            } else if (count == 0) {
                out.setNull(row);
            } else if (result == Result.SUM) {
                write(out, row, sum);
            } else if (moved) {
                ((DecimalVector) out)
                        .set(row, NumericOperators.divide(Decimal.of(sum, Math.max(scale, 0)), Decimal.of(count, 0)));
            } else {
                out.copy(row, out, row - 1);
            }
        }
    }

    private final class Range {
        private final Reader leaving = new Reader(result != Result.COUNT);
        private final Reader entering = new Reader(result != Result.COUNT);
        private long from;
        private long to;
        private long sum;
        private long count;

        /// Tells whether anything has changed.
        boolean moveTo(long newFrom, long newTo) {
            boolean moves = newFrom != from || newTo != to;
            if (newFrom >= to) {
                from = newFrom;
                to = newFrom;
                sum = 0;
                count = 0;
            }
            for (; from < newFrom; from++) {
                if (leaving.counts(from)) {
                    sum = Math.subtractExact(sum, leaving.value(from));
                    count--;
                }
            }
            for (; to < newTo; to++) {
                if (entering.counts(to)) {
                    sum = Math.addExact(sum, entering.value(to));
                    count++;
                }
            }
            return moves;
        }
    }
}

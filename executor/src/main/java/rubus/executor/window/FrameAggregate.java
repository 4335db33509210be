package rubus.executor.window;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.function.Accumulator;
import rubus.catalog.function.Function;
import rubus.executor.logical.WindowCall;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.vector.Vector;

/// Any aggregate over any frame.
final class FrameAggregate implements WindowKernel {
    private final Frames frames;
    private final RowFeed feed;
    private final Accumulator total;
    private final Vector result;

    /// One for each range of the frame. There are none if a result is as large as its frame, so that they would save
    /// nothing.
    private final List<BlockQueue> queues;

    /// The rows in the total, if the frame is one range.
    private long from = -1;
    private long to = -1;

    FrameAggregate(WindowCall call, SortedRows rows, Frames frames) {
        this.frames = frames;
        feed = new RowFeed(call, rows);
        total = feed.newAccumulator();
        result = call.output().type().type().newVector();
        boolean slides = !frames.onlyGrows() && !((Function.Aggregate) call.function()).isOrdered();
        queues = Stream.generate(() -> new BlockQueue(call, rows))
                .limit(slides ? frames.ranges() : 0)
                .toList();
    }

    @Override
    public void evaluate(Page page, Vector out) {
        for (int row = 0; row < page.rows().size(); row++) {
            boolean sameStart = frames.ranges() == 1 && frames.from(0, row) == from;
            if (sameStart && frames.to(0, row) == to && row > 0) {
                out.refer(row, out, row - 1);
                continue;
            }
            if (!sameStart) {
                restart(row);
            } else if (frames.to(0, row) > to) {
                feed.add(total, to, frames.to(0, row));
            }
            from = frames.from(0, row);
            to = frames.to(0, row);
            result.reset(1);
            total.finish(0, 1, result);
            out.copy(row, result, 0);
        }
    }

    private void restart(int row) {
        RowFeed.clear(total);
        for (int range = 0; range < frames.ranges(); range++) {
            if (queues.isEmpty()) {
                feed.add(total, frames.from(range, row), frames.to(range, row));
            } else {
                queues.get(range).addTo(total, frames.from(range, row), frames.to(range, row));
            }
        }
    }
}

package rubus.executor.window;

import java.util.Arrays;
import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.WindowCall;
import rubus.executor.syntax.tree.Window;
import rubus.storage.sort.RowPages.Page;

/// The frame of each row of the current page, as ranges of rows that may be empty.
final class Frames {

    private final WindowCall.Frame frame;
    private final Runs peers;
    private final FrameEdge start;
    private final FrameEdge end;
    private final long[][] from;
    private final long[][] to;

    Frames(
            WindowCall.Frame frame,
            List<LogicalPlan.SortKey> order,
            SortedRows rows,
            FrameOffsets offsets,
            FunctionContext context) {
        this.frame = frame;
        this.peers = rows.peers();
        this.start = new FrameEdge(frame, false, order, rows, offsets, context);
        this.end = new FrameEdge(frame, true, order, rows, offsets, context);
        int ranges = switch (frame.exclusion()) {
            case NO_OTHERS -> 1;
            case CURRENT_ROW, GROUP -> 2;
            case TIES -> 3;
        };
        from = new long[ranges][0];
        to = new long[ranges][0];
    }

    int ranges() {
        return from.length;
    }

    long from(int range, int row) {
        return from[range][row];
    }

    long to(int range, int row) {
        return to[range][row];
    }

    long size(int row) {
        long size = 0;
        for (int range = 0; range < from.length; range++) {
            size += to[range][row] - from[range][row];
        }
        return size;
    }

    /// Whether a row that has entered the frame stays in it until the partition ends.
    boolean onlyGrows() {
        return from.length == 1 && frame.start().kind() == Window.BoundKind.UNBOUNDED_PRECEDING;
    }

    void turnTo(Page page) {
        int size = page.rows().size();
        if (from[0].length < size) {
            Arrays.setAll(from, _ -> new long[size]);
            Arrays.setAll(to, _ -> new long[size]);
        }
        int last = from.length - 1;
        start.locate(page, from[0]);
        end.locate(page, to[last]);
        for (int row = 0; row < size; row++) {
            to[last][row] = Math.max(to[last][row], from[0][row]);
        }
        for (int row = 0; last > 0 && row < size; row++) {
            exclude(row, page.first() + row);
        }
    }

    private void exclude(int row, long current) {
        int last = from.length - 1;
        long low = from[0][row];
        long high = to[last][row];
        boolean alone = frame.exclusion() == Window.Exclusion.CURRENT_ROW;
        to[0][row] = Math.clamp(alone ? current : peers.starts[row], low, high);
        from[last][row] = Math.clamp(alone ? current + 1 : peers.ends[row], low, high);
        if (frame.exclusion() == Window.Exclusion.TIES) {
            from[1][row] = Math.clamp(current, low, high);
            to[1][row] = Math.clamp(current + 1, low, high);
        }
    }
}

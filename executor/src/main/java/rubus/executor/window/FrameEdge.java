package rubus.executor.window;

import static rubus.storage.error.SqlState.INVALID_PRECEDING_OR_FOLLOWING_SIZE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.WindowCall;
import rubus.executor.syntax.tree.Window;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.sort.RowPages.Page;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// One end of a frame: the first row in it, or the first row after it.
final class FrameEdge {
    /// Further than any two rows are apart, and yet safe to add to a row's number.
    private static final long FARTHEST = Long.MAX_VALUE / 2;

    private final Window.Unit unit;
    private final Window.BoundKind kind;
    private final boolean isEnd;
    private final SortedRows rows;
    private final RowCursor cursor;

    /// In ROWS and GROUPS, how far the edge is after the current row or group.
    private final long distance;

    private final @Nullable RangeOrder range;

    /// Where the search for the last row's edge stopped.
    private long position;

    FrameEdge(
            WindowCall.Frame frame,
            boolean isEnd,
            List<LogicalPlan.SortKey> order,
            SortedRows rows,
            FrameOffsets offsets,
            FunctionContext context) {
        WindowCall.Bound bound = isEnd ? frame.end() : frame.start();
        this.unit = frame.unit();
        this.kind = bound.kind();
        this.isEnd = isEnd;
        this.rows = rows;
        this.cursor = rows.newCursor();
        Vector offset = bound.offset() == null ? null : offsets.of(bound.offset());
        boolean preceding = kind == Window.BoundKind.PRECEDING;
        if (offset != null && offset.isNull(0)) {
            throw refusal(NULL_VALUE_NOT_ALLOWED, "null");
        }
        if (offset != null && unit == Window.Unit.RANGE) {
            LogicalPlan.SortKey key = order.getFirst();
            range = new RangeOrder(key, rows.columns().indexOf(key.value()), offset, preceding, context);
            distance = 0;
        } else {
            long count = offset == null ? 0 : ((LongVector) offset).get(0);
            if (count < 0) {
                throw refusal(INVALID_PRECEDING_OR_FOLLOWING_SIZE, "negative");
            }
            range = null;
            distance = (preceding ? -1 : 1) * Math.min(count, FARTHEST);
        }
    }

    void locate(Page page, long[] edges) {
        int size = page.rows().size();
        Runs partitions = rows.partitions();
        if (kind == Window.BoundKind.UNBOUNDED_PRECEDING || kind == Window.BoundKind.UNBOUNDED_FOLLOWING) {
            System.arraycopy(isEnd ? partitions.ends : partitions.starts, 0, edges, 0, size);
        } else if (unit == Window.Unit.ROWS) {
            long first = page.first() + distance + (isEnd ? 1 : 0);
            for (int row = 0; row < size; row++) {
                edges[row] = Math.min(Math.max(first + row, partitions.starts[row]), partitions.ends[row]);
            }
        } else if (kind == Window.BoundKind.CURRENT_ROW) {
            System.arraycopy(isEnd ? rows.peers().ends : rows.peers().starts, 0, edges, 0, size);
        } else {
            for (int row = 0; row < size; row++) {
                if (rows.peers().starts[row] == page.first() + row) {
                    search(page.rows(), row);
                }
                edges[row] = position;
            }
        }
    }

    private void search(Batch current, int row) {
        int groups = rows.peers().column();
        long wantedGroup = current.longs(groups).get(row) + distance;
        long end = rows.partitions().ends[row];
        for (position = Math.max(position, rows.partitions().starts[row]); position < end; position++) {
            int place = cursor.seek(position);
            int order = range == null
                    ? Long.compare(cursor.rows().longs(groups).get(place), wantedGroup)
                    : range.compare(cursor.rows(), place, current, row);
            if (order > 0 || (order == 0 && !isEnd)) {
                return;
            }
        }
    }

    private SqlException refusal(SqlState state, String what) {
        return new SqlException(state, "frame " + (isEnd ? "ending" : "starting") + " offset must not be " + what);
    }
}

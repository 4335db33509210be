package rubus.executor.window;

import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.Expression;
import rubus.executor.logical.WindowCall;
import rubus.storage.sort.RowPages;
import rubus.storage.vector.Batch;

/// The stored input of a window.
///
/// @param columns the expression in each of the pages' first columns
record SortedRows(FunctionContext context, RowPages pages, List<Expression> columns, Runs partitions, Runs peers) {
    static final int NO_COLUMN = -1;

    RowCursor newCursor() {
        return new RowCursor(pages);
    }

    int[] argumentsOf(WindowCall call) {
        return call.arguments().stream().mapToInt(columns::indexOf).toArray();
    }

    int filterOf(WindowCall call) {
        return call.filter().equals(Expression.Constant.TRUE) ? NO_COLUMN : columns.indexOf(call.filter());
    }

    /// Whether a row passes the FILTER in a column, if there is one.
    static boolean passes(Batch rows, int filter, int row) {
        return filter == NO_COLUMN
                || (!rows.column(filter).isNull(row) && rows.longs(filter).getBoolean(row));
    }
}

package rubus.executor.window;

import rubus.catalog.function.Accumulator;
import rubus.catalog.function.FunctionContext;
import rubus.executor.logical.WindowCall;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Brings ranges of rows to the accumulators of one aggregate call, each of which has one group.
final class RowFeed {
    private static final int[] ONLY_GROUP = {0};

    private final WindowCall call;
    private final FunctionContext context;
    private final RowCursor cursor;
    private final int[] columns;
    private final int filter;
    private final Vector[] arguments;
    private final Selection selected = new Selection();

    RowFeed(WindowCall call, SortedRows rows) {
        this.call = call;
        this.context = rows.context();
        this.cursor = rows.newCursor();
        this.columns = rows.argumentsOf(call);
        this.filter = rows.filterOf(call);
        this.arguments = new Vector[columns.length];
    }

    Accumulator newAccumulator() {
        Accumulator accumulator = call.newAccumulator(context);
        accumulator.ensureGroups(1);
        return accumulator;
    }

    static void clear(Accumulator accumulator) {
        accumulator.reset();
        accumulator.ensureGroups(1);
    }

    static void merge(Accumulator earlier, Accumulator later) {
        earlier.merge(later, ONLY_GROUP, 1);
    }

    void add(Accumulator accumulator, long from, long to) {
        for (long next = from; next < to; next = cursor.end()) {
            int first = cursor.seek(next);
            int count = (int) (Math.min(to, cursor.end()) - next);
            Batch rows = cursor.rows();
            selected.clear(count);
            for (int row = first; row < first + count; row++) {
                if (SortedRows.passes(rows, filter, row)) {
                    selected.add(row);
                }
            }
            for (int i = 0; i < columns.length; i++) {
                arguments[i] = rows.column(columns[i]);
            }
            if (!selected.isEmpty()) {
                accumulator.add(null, arguments, selected);
            }
        }
    }
}

package rubus.executor.window;

import rubus.storage.sort.RowPages.Page;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// `lag` and `lead`, whose arguments are the value and perhaps a distance and a default.
final class Shift implements WindowKernel {
    private final int direction;
    private final Runs partitions;
    private final RowCursor cursor;
    private final int[] arguments;

    Shift(int direction, SortedRows rows, int[] arguments) {
        this.direction = direction;
        this.partitions = rows.partitions();
        this.cursor = rows.newCursor();
        this.arguments = arguments;
    }

    @Override
    public void evaluate(Page page, Vector out) {
        LongVector distances = arguments.length > 1 ? page.rows().longs(arguments[1]) : null;
        for (int row = 0; row < page.rows().size(); row++) {
            long target = page.first() + row + direction * (distances == null ? 1 : distances.get(row));
            if (distances != null && distances.isNull(row)) {
                out.setNull(row);
            } else if (target >= partitions.starts[row] && target < partitions.ends[row]) {
                int place = cursor.seek(target);
                out.refer(row, cursor.rows().column(arguments[0]), place);
            } else if (arguments.length > 2) {
                out.refer(row, page.rows().column(arguments[2]), row);
            } else {
                out.setNull(row);
            }
        }
    }
}

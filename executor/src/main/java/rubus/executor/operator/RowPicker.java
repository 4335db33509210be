package rubus.executor.operator;

import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Shows some columns of some rows of a batch, as a batch that is valid as long as the original.
final class RowPicker {
    private final int[] columns;
    private final Batch gathered;
    private final Batch shared;

    RowPicker(Layout input, Layout output) {
        columns = input.indexesOf(output);
        gathered = output.newBatch();
        shared = new Batch(new Vector[columns.length]);
    }

    Batch pick(Batch input, Selection rows) {
        if (rows.size() != rows.bound()) {
            return pick(input, rows.rows(), rows.size());
        }
        for (int i = 0; i < columns.length; i++) {
            shared.setColumn(i, input.column(columns[i]));
        }
        shared.setSize(rows.size());
        return shared;
    }

    /// The rows may repeat and come in any order.
    Batch pick(Batch input, int[] rows, int count) {
        for (int i = 0; i < columns.length; i++) {
            gathered.column(i).show(input.column(columns[i]), rows, count);
        }
        gathered.setSize(count);
        return gathered;
    }
}

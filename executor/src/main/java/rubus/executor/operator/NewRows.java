package rubus.executor.operator;

import java.util.List;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;

/// Shows the values that a write takes from its input as a batch in the table's column order.
final class NewRows {
    private final int[] tableColumns;
    private final int[] inputColumns;
    private final Batch rows;

    NewRows(Operation.Modify modify, Layout input) {
        tableColumns =
                modify.values().keySet().stream().mapToInt(Integer::intValue).toArray();
        inputColumns = input.indexesOf(new Layout(List.copyOf(modify.values().values())));
        rows = Batch.of(modify.target().table().columns().stream()
                .map(column -> column.type().type().representation())
                .toList());
    }

    /// The vectors of columns that are not written hold nothing.
    Batch of(Batch input) {
        for (int i = 0; i < tableColumns.length; i++) {
            rows.setColumn(tableColumns[i], input.column(inputColumns[i]));
        }
        rows.setSize(input.size());
        return rows;
    }
}

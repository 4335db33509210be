package rubus.executor.operator;

import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;

/// Adds each batch to a table.
final class InsertOperator extends Transform {
    private final NewRows newRows;
    private final RowLoader loader;
    private final Returning returning;
    private final StatementState state;

    InsertOperator(Operation.Modify modify, Layout input, Returning returning, StatementState state) {
        this.newRows = new NewRows(modify, input);
        this.loader = RowLoader.of(modify.target().table(), state.afterRows(), state.context());
        this.returning = returning;
        this.state = state;
    }

    @Override
    Batch apply(Batch input) {
        Batch rows = newRows.of(input);
        Batch output = returning.begin();
        state.countAffected(loader.load(
                rows,
                !returning.isWanted()
                        ? null
                        : (row, stored, storedRow, address) -> returning.add(input, row, stored, storedRow, address)));
        return output;
    }
}

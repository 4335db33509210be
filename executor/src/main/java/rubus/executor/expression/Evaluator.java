package rubus.executor.expression;

import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A compiled expression.
@FunctionalInterface
public interface Evaluator {
    /// The value for each selected row, at that row's index. It is valid until the next call or the next batch.
    Vector evaluate(Batch input, Selection rows);

    /// Puts in `passed` those of `rows` for which this condition is true.
    default void select(Batch input, Selection rows, Selection passed) {
        LongVector truth = (LongVector) evaluate(input, rows);
        passed.clear(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.row(i);
            if (truth.getBoolean(row) && !truth.isNull(row)) {
                passed.add(row);
            }
        }
    }
}

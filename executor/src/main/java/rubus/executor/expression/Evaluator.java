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
        selectTrue((LongVector) evaluate(input, rows), rows, passed);
    }

    static void selectTrue(LongVector truth, Selection rows, Selection passed) {
        int[] candidates = rows.rows();
        int[] kept = passed.listFor(rows.size());
        int count = 0;
        if (truth.isFlat() && !truth.mayHaveNulls()) {
            long[] slots = truth.slots();
            for (int i = 0; i < rows.size(); i++) {
                kept[count] = candidates[i];
                count += (int) slots[candidates[i]];
            }
        } else {
            for (int i = 0; i < rows.size(); i++) {
                kept[count] = candidates[i];
                count += truth.isNull(candidates[i]) ? 0 : (int) truth.get(candidates[i]);
            }
        }
        passed.setSize(count);
    }
}

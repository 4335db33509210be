package rubus.executor.expression;

import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The one row of no columns, on which expressions that need no input are evaluated.
public final class SingleRow {
    private final Batch batch = new Batch();
    private final Selection selection = Selection.firstRows(1);

    public SingleRow() {
        batch.setSize(1);
    }

    /// The value is in row 0.
    public Vector evaluate(Evaluator evaluator) {
        return evaluator.evaluate(batch, selection);
    }
}

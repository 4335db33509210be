package rubus.executor.expression;

import rubus.catalog.type.SqlType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// One value that stays put while rows go by: a parameter, or a column of an outer query's current row.
public final class Slot implements Evaluator {
    private final Vector value;
    private long version;

    public Slot(SqlType type) {
        value = type.type().newVector();
    }

    /// Takes its value from a row of `source`, which must not change while the slot is read.
    public void bind(Vector source, int row) {
        value.reset(1);
        value.refer(0, source, row);
        value.makeConstant();
        version++;
    }

    public Vector value() {
        return value;
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        return value;
    }

    long version() {
        return version;
    }
}

package rubus.executor.expression;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An expression that depends on no row, evaluated once for each state of the slots that it reads.
final class Invariant implements Evaluator {
    private final Evaluator inner;
    private final LongSupplier version;
    private final SingleRow singleRow = new SingleRow();
    private long computedAt = -1;
    private @Nullable Vector value;

    Invariant(Evaluator inner, LongSupplier version) {
        this.inner = inner;
        this.version = version;
    }

    @Override
    public Vector evaluate(Batch input, Selection rows) {
        long now = version.getAsLong();
        if (value == null || computedAt != now) {
            Vector result = singleRow.evaluate(inner);
            if (value == null) {
                value = result.representation().newVector();
            }
            value.reset(1);
            value.refer(0, result, 0);
            value.makeConstant();
            computedAt = now;
        }
        return value;
    }
}

package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// An operator that gives at most one batch for each that it takes.
abstract class Transform implements Operator {
    private @Nullable Batch output;

    /// The rows to pass on, which may be none.
    abstract Batch apply(Batch input);

    @Override
    public final void push(Batch input) {
        Batch result = apply(input);
        output = result.size() > 0 ? result : null;
    }

    @Override
    public final @Nullable Batch poll() {
        Batch result = output;
        output = null;
        return result;
    }

    @Override
    public void close() {
        output = null;
    }
}

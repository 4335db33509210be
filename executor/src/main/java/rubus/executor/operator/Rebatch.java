package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;

/// Collects the single rows of [RowByRow] into batches again.
final class Rebatch implements Operator {
    private final Batch collected;
    private boolean finished;
    private boolean given;

    Rebatch(Layout layout) {
        collected = layout.newBatch();
    }

    @Override
    public void open() {
        finished = false;
        given = true;
    }

    @Override
    public void push(Batch input) {
        for (int row = 0; row < input.size(); row++) {
            collected.append(input, row);
        }
    }

    @Override
    public void finish() {
        finished = true;
    }

    @Override
    public @Nullable Batch poll() {
        if (given) {
            collected.clear();
        }
        given = collected.size() > 0 && (finished || collected.isFull());
        return given ? collected : null;
    }
}

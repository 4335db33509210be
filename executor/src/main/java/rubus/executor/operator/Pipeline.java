package rubus.executor.operator;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.Cancellation;
import rubus.storage.vector.Batch;

/// Drives a source's batches through operators, always running the last stage that has something to give.
final class Pipeline implements Source {
    private static final int SOURCE = -1;

    private final Source source;
    private final Operator[] operators;
    private final Cancellation cancellation;
    /// The stages before this one have ended.
    private int firstLive;

    private boolean prepared;

    Pipeline(Source source, List<Operator> operators, Cancellation cancellation) {
        this.source = source;
        this.operators = operators.toArray(Operator[]::new);
        this.cancellation = cancellation;
    }

    @Override
    public void open() {
        firstLive = SOURCE;
        prepared = false;
        source.open();
        for (Operator operator : operators) {
            operator.open();
        }
    }

    @Override
    public @Nullable Batch next() {
        int last = operators.length - 1;
        for (int stage = prepared ? SOURCE : last; stage > SOURCE && !operators[stage].isSatisfied(); stage--) {
            operators[stage].prepare();
        }
        prepared = true;
        int stage = last;
        while (firstLive <= last) {
            Batch batch = stage == SOURCE ? source.next() : operators[stage].poll();
            if (batch != null) {
                cancellation.check();
                if (stage == last) {
                    return batch;
                }
                operators[++stage].push(batch);
            } else if (stage == SOURCE && source.isWaiting()) {
                return null;
            } else if (stage == firstLive || operators[stage].isSatisfied()) {
                firstLive = ++stage;
                if (stage <= last) {
                    operators[stage].finish();
                }
            } else {
                stage--;
            }
        }
        return null;
    }

    Source source() {
        return source;
    }

    /// Opens the pipeline, hands every batch to `sink` and closes it.
    void drainInto(Consumer<Batch> sink) {
        try {
            open();
            for (Batch batch = next(); batch != null; batch = next()) {
                sink.accept(batch);
            }
        } finally {
            close();
        }
    }

    @Override
    public void close() {
        source.close();
        for (Operator operator : operators) {
            operator.close();
        }
    }
}

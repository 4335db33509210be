package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Runs a pipeline to its end once in an execution, and replays its rows whenever it is opened.
final class MaterializeSource implements Source {
    private final Pipeline input;
    private final Layout layout;
    private final StatementState state;
    private @Nullable BatchStore rows;
    private @Nullable BatchSource reader;

    MaterializeSource(Pipeline input, Layout layout, StatementState state) {
        this.input = input;
        this.layout = layout;
        this.state = state;
        state.atEnd(this::forget);
    }

    @Override
    public void open() {}

    @Override
    public @Nullable Batch next() {
        if (rows == null) {
            rows = new BatchStore(layout.representations(), state.workspace());
            input.drainInto(rows::append);
        }
        if (reader == null) {
            reader = rows.read();
        }
        return reader.next();
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    private void forget() {
        if (rows != null) {
            rows.close();
            rows = null;
        }
    }
}

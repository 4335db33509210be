package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// The rows of a WITH query, computed as far as any reader has come and kept for the others.
final class Spool {
    private final Pipeline input;
    private final Layout layout;
    private final boolean writes;
    private final StatementState state;

    /// Changes when the rows are no longer right: with each execution, and with the outer rows that they depend on.
    private final LongSupplier version;

    private @Nullable BatchStore rows;
    private long filledAt;
    private long size;
    private boolean complete;

    Spool(Pipeline input, Layout layout, boolean writes, LongSupplier version, StatementState state) {
        this.input = input;
        this.layout = layout;
        this.writes = writes;
        this.version = version;
        this.state = state;
        state.atEnd(this::forget);
    }

    Source newReader() {
        return new Reader();
    }

    /// Starts the query unless it has been started. A write runs to its end, and its rows are not the statement's.
    BatchStore start() {
        if (rows == null || filledAt != version.getAsLong()) {
            forget();
            rows = new BatchStore(layout.representations(), state.workspace());
            filledAt = version.getAsLong();
            size = 0;
            complete = false;
            input.open();
            if (writes) {
                state.withoutCounting(() -> {
                    while (fetch() != null) {}
                });
            }
        }
        return rows;
    }

    private @Nullable Batch fetch() {
        Batch batch = complete ? null : input.next();
        if (batch == null) {
            complete = true;
            input.close();
        } else {
            requireNonNull(rows).append(batch);
            size += batch.size();
        }
        return batch;
    }

    private void forget() {
        if (rows != null) {
            input.close();
            rows.close();
            rows = null;
        }
    }

    /// The reader in front takes its rows straight from the query, so that the store fills in whole batches.
    private final class Reader implements Source {
        private final Batch output = layout.newBatch();
        private @Nullable BatchSource stored;
        private long passedInStore;
        private long given;

        @Override
        public void open() {
            passedInStore = 0;
            given = 0;
        }

        @Override
        public @Nullable Batch next() {
            if (stored == null) {
                stored = start().read();
            }
            if (given == size) {
                Batch fresh = fetch();
                return fresh == null ? null : lastRows(fresh, fresh.size());
            }
            Batch batch;
            do {
                batch = requireNonNull(stored.next());
                passedInStore += batch.size();
            } while (passedInStore <= given);
            if (passedInStore - given < batch.size()) {
                return lastRows(batch, (int) (passedInStore - given));
            }
            given = passedInStore;
            return batch;
        }

        @Override
        public void close() {
            if (stored != null) {
                stored.close();
                stored = null;
            }
        }

        private Batch lastRows(Batch batch, int count) {
            output.clear();
            for (int row = batch.size() - count; row < batch.size(); row++) {
                output.append(batch, row);
            }
            given += count;
            return output;
        }
    }
}

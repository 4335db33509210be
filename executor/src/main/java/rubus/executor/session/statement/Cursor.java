package rubus.executor.session.statement;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.Workspace;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;

/// A position in a result: 0 before the first row, `n` on the nth, and one more than their number after the last.
///
/// Going forward computes only the batches that are reached and keeps none. The first step back beyond the current
/// batch runs the query again, into a store that serves from then on.
public final class Cursor implements AutoCloseable {
    private final Result result;
    private final boolean scrollable;
    private final Supplier<Workspace> workspace;

    private BatchSource source;
    private @Nullable BatchStore store;
    private long rowsBeforeStore;
    private boolean exhausted;
    private boolean detached;

    /// The source's latest batch, which has the rows after the first `batchStart`, up to row `batchEnd`.
    private @Nullable Batch batch;

    private long batchStart;
    private long batchEnd;
    private long position;

    private @Nullable Batch slice;

    public Cursor(Result result, boolean scrollable, Supplier<Workspace> workspace) {
        this.result = result;
        this.scrollable = scrollable;
        this.workspace = workspace;
        this.source = result;
    }

    public Result result() {
        return result;
    }

    public long position() {
        return position;
    }

    public boolean isOnRow() {
        return position > 0 && !isAfterLast();
    }

    public boolean isAfterLast() {
        return exhausted && position > batchEnd;
    }

    /// Moves over the next rows, at most `limit`, and returns them; or moves after the last row and returns null.
    public @Nullable Batch forward(long limit) {
        if (!load(position + 1)) {
            position = batchEnd + 1;
            return null;
        }
        int count = (int) Math.min(limit, batchEnd - position);
        Batch rows = rows((int) (position - batchStart), count, 1);
        position += count;
        return rows;
    }

    /// Moves over the previous rows, at most `limit`, and returns them, nearest first; or moves before the first row
    /// and returns null.
    public @Nullable Batch backward(long limit) {
        if (!scrollable) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, "cursor can only scan forward")
                    .hint("Declare it with SCROLL option to enable backward scan.");
        }
        if (position <= 1 || !load(position - 1)) {
            position = 0;
            return null;
        }
        int count = (int) Math.min(limit, position - 1 - batchStart);
        Batch rows = rows((int) (position - 2 - batchStart), count, -1);
        position -= count;
        return rows;
    }

    /// Stores all rows that may still be read, so that the cursor needs no transaction any more.
    public void detach() {
        storeRows();
        detached = true;
    }

    /// Whether it has let go of its transaction.
    public boolean isDetached() {
        return detached;
    }

    /// The current row's address in one of the [Result#addressedTables], or [Tid#NONE] if an outer join made it up.
    public long address(int table) {
        load(position);
        LongVector addresses =
                requireNonNull(batch).longs(requireNonNull(result.columns()).size() + table);
        int row = (int) (position - 1 - batchStart);
        return addresses.isNull(row) ? Tid.NONE : addresses.get(row);
    }

    /// Whether it may still read the table with this OID.
    public boolean reads(int table) {
        return !detached && result.reads(table);
    }

    @Override
    public void close() {
        result.close();
        if (store != null) {
            store.close();
        }
    }

    /// Makes the batch the one that has the row, if there is such a row.
    private boolean load(long row) {
        if (row <= batchStart) {
            storeRows();
            rewind(requireNonNull(store));
        }
        while (row > batchEnd && !exhausted) {
            batch = source.next();
            exhausted = batch == null;
            batchStart = batchEnd;
            batchEnd += batch == null ? 0 : batch.size();
        }
        return row <= batchEnd;
    }

    private void storeRows() {
        if (store != null) {
            return;
        }
        store = new BatchStore(representations(), workspace.get());
        if (scrollable && batchStart > 0) {
            result.restart();
            exhausted = false;
        } else {
            rowsBeforeStore = batchStart;
            if (batch != null) {
                store.append(batch);
            }
        }
        for (Batch next = exhausted ? null : result.next(); next != null; next = result.next()) {
            store.append(next);
        }
        result.close();
        boolean wasAfterLast = position > batchEnd;
        rewind(store);
        if (wasAfterLast) {
            load(position);
        }
    }

    private void rewind(BatchStore rows) {
        source = rows.read();
        batch = null;
        batchStart = rowsBeforeStore;
        batchEnd = rowsBeforeStore;
        exhausted = false;
    }

    private Batch rows(int first, int count, int step) {
        Batch all = requireNonNull(batch);
        if (step > 0 && count == all.size()) {
            return all;
        }
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = first + i * step;
        }
        if (slice == null) {
            slice = Batch.of(representations());
        }
        slice.gather(all, rows, count);
        return slice;
    }

    private List<Representation> representations() {
        return Stream.concat(
                        requireNonNull(result.columns()).stream()
                                .map(column -> column.type().type().representation()),
                        result.addressedTables().stream().map(_ -> Representation.LONG))
                .toList();
    }
}

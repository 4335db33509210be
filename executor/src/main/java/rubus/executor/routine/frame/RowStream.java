package rubus.executor.routine.frame;

import java.util.List;
import java.util.Objects;
import rubus.executor.session.statement.Cursor;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.storage.vector.Batch;

/// The rows of a query, one at a time, for a loop whose body may end the transaction.
public final class RowStream implements AutoCloseable {
    private final CallStack stack;
    private final Cursor cursor;
    private final List<OutputColumn> columns;
    private Batch batch = new Batch();
    private int row;

    public RowStream(Result result, CallStack stack) {
        this.stack = stack;
        this.cursor = new Cursor(result, false, stack.host()::newWorkspace);
        this.columns = Objects.requireNonNull(result.columns());
        stack.opened(this);
    }

    public List<OutputColumn> columns() {
        return columns;
    }

    /// Hands the next row to the receiver. Returns false if there is none.
    public boolean nextInto(RowReceiver receiver) {
        if (row == batch.size()) {
            Batch next = cursor.forward(Batch.MAX_ROWS);
            if (next == null) {
                return false;
            }
            batch = next;
            row = 0;
        }
        receiver.store(columns, batch, row++);
        return true;
    }

    @Override
    public void close() {
        stack.closed();
        cursor.close();
    }

    boolean reads(int table) {
        return cursor.reads(table);
    }

    void hold() {
        if (!cursor.isDetached()) {
            Batch rest = RowReceiver.newBatch(columns);
            for (; row < batch.size(); row++) {
                rest.append(batch, row);
            }
            batch = rest;
            row = 0;
            cursor.detach();
        }
    }
}

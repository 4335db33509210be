package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.SingleRow;
import rubus.storage.relation.Shard;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;

/// The row of one shard at one address.
final class AddressAccess implements Source {
    private final Shard shard;
    private final RowReader reader;
    private final Batch row;
    private final Evaluator address;
    private final @Nullable StatementState state;
    private final SingleRow singleRow = new SingleRow();
    private boolean done;

    /// @param state whose snapshot must see the row; null to read it whoever sees it
    AddressAccess(Shard shard, List<ScanColumn> columns, Evaluator address, @Nullable StatementState state) {
        this.shard = shard;
        this.reader = shard.table().reader(columns);
        this.row = shard.table().newBatch(columns);
        this.address = address;
        this.state = state;
    }

    @Override
    public void open() {
        done = false;
    }

    @Override
    public @Nullable Batch next() {
        if (done) {
            return null;
        }
        done = true;
        LongVector value = (LongVector) singleRow.evaluate(address);
        int segment = Tid.segment(value.get(0));
        if (value.isNull(0) || (segment >= 0 && shard.segment() >= 0 && segment != shard.segment())) {
            return null;
        }
        long tid = Tid.withoutSegment(value.get(0));
        row.clear();
        boolean found =
                state == null ? reader.appendVersion(tid, row) : reader.appendIfVisible(tid, state.snapshot(), row);
        return found ? row : null;
    }
}

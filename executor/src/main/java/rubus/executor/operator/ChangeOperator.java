package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.relation.RelationWriter;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Updates or deletes the target's row behind each input row.
final class ChangeOperator extends Transform {
    private final Operation.Modify modify;
    private final int addressColumn;
    private final NewRows newRows;
    private final Constraints constraints;
    private final RelationWriter writer;
    /// Null for a delete.
    private final @Nullable UpdateColumns columns;

    private final RowLockMode lockMode;
    private final Recheck recheck;
    private final Returning returning;
    private final StatementState state;

    ChangeOperator(
            Operation.Modify modify, PlanNode input, Layout layout, Returning returning, PipelineBuilder builder) {
        BitSet assigned = new BitSet();
        modify.values().keySet().forEach(assigned::set);
        this.modify = modify;
        this.state = builder.state();
        this.addressColumn = layout.indexOf(modify.target().ctid());
        this.newRows = new NewRows(modify, layout);
        this.constraints = new Constraints(modify.target().table(), state.context());
        this.writer = constraints.newWriter();
        this.columns = modify.verb() == Operation.Verb.UPDATE ? writer.updateColumns(assigned) : null;
        this.lockMode =
                columns == null || columns.keys().intersects(assigned) ? RowLockMode.UPDATE : RowLockMode.NO_KEY_UPDATE;
        this.recheck = new Recheck(input, layout, builder);
        this.returning = returning;
    }

    @Override
    Batch apply(Batch input) {
        Batch output = returning.begin();
        for (int row = 0; row < input.size(); row++) {
            if (change(input, row) == WriteOutcome.UPDATED) {
                changeNewest(input, row);
            }
        }
        return output;
    }

    private WriteOutcome change(Batch input, int row) {
        Transaction transaction = state.transaction();
        long address = input.longs(addressColumn).get(row);
        WriteOutcome outcome;
        if (columns == null) {
            outcome = writer.delete(transaction, address, state.snapshot());
        } else {
            Batch values = newRows.of(input);
            if (constraints.hasForbiddenNull(values, row, columns.assigned())) {
                throw constraints.notNullViolation(wholeRow(address, values, row), 0);
            }
            outcome = writer.update(transaction, address, state.snapshot(), values, row, columns);
        }
        Conflicts.requireTolerated(outcome, transaction);
        if (outcome == WriteOutcome.DONE) {
            state.countAffected(1);
            if (returning.isWanted()) {
                returning.add(input, row, columns == null ? address : writer.tid());
            }
        }
        return outcome;
    }

    private void changeNewest(Batch input, int row) {
        long address = input.longs(addressColumn).get(row);
        WriteOutcome outcome =
                writer.lock(state.transaction(), address, state.snapshot(), lockMode, WaitPolicy.WAIT, true);
        Conflicts.requireTolerated(outcome, state.transaction());
        if (outcome == WriteOutcome.DONE) {
            recheck.begin(input, row);
            recheck.replace(modify.target(), writer.tid());
            Batch newest = recheck.run();
            if (newest.size() > 0) {
                change(newest, 0);
            }
        }
    }

    /// The row as the update would leave it, for an error to show.
    private Batch wholeRow(long address, Batch values, int row) {
        TableReference target = modify.target();
        List<Variable> all = IntStream.range(0, values.width())
                .<Variable>mapToObj(target::column)
                .toList();
        Batch whole = new VersionReader(new TableColumns(target, all)).read(address);
        for (int column : modify.values().keySet()) {
            whole.column(column).gather(values.column(column), new int[] {row}, 1);
        }
        return whole;
    }
}

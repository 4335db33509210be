package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.error.SqlException;
import rubus.storage.relation.RelationWriter;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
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

    private final List<KeyWatch> watches;

    /// Null if no rule needs more than the assigned values.
    private final @Nullable RowImages images;

    private final RowLockMode lockMode;
    private final Recheck recheck;
    private final Returning returning;
    private final StatementState state;

    ChangeOperator(
            Operation.Modify modify, PlanNode input, Layout layout, Returning returning, PipelineBuilder builder) {
        TableDescriptor table = modify.target().table();
        boolean isUpdate = modify.verb() == Operation.Verb.UPDATE;
        BitSet assigned = new BitSet();
        modify.values().keySet().forEach(assigned::set);
        table.liveColumns().stream()
                .filter(ColumnDescriptor::isGenerated)
                .forEach(column -> assigned.set(column.index()));
        this.modify = modify;
        this.state = builder.state();
        this.addressColumn = layout.indexOf(modify.target().ctid());
        this.newRows = new NewRows(modify, layout);
        this.constraints = new Constraints(table, assigned, state.context());
        this.writer = Constraints.newWriter(table, state.context());
        this.columns = isUpdate ? writer.updateColumns(assigned) : null;
        this.watches = KeyWatch.of(table, modify.verb(), assigned, state.afterRows(), state.context());
        BitSet wanted = new BitSet();
        if (isUpdate) {
            constraints.inputs().stream()
                    .filter(column -> !modify.values().containsKey(column))
                    .forEach(wanted::set);
        }
        watches.forEach(watch -> watch.columns().forEach(wanted::set));
        this.images =
                watches.isEmpty() && !(isUpdate && constraints.hasExpressions()) ? null : new RowImages(modify, wanted);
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
        long address = input.longs(addressColumn).get(row);
        Batch old = images == null ? null : images.read(address);
        Batch updated = null;
        WriteOutcome outcome;
        if (columns == null) {
            outcome = writer.delete(state.transaction(), address, state.snapshot());
        } else if (images == null) {
            Batch values = newRows.of(input);
            if (constraints.hasForbiddenNull(values, row)) {
                throw refusal(new Constraints.Violation(0, null), address, values, row);
            }
            outcome = writer.update(state.transaction(), address, state.snapshot(), values, row, columns);
        } else {
            updated = images.updated(newRows.of(input), row);
            constraints.generate(updated);
            Constraints.Violation violation = constraints.firstViolation(updated);
            if (violation != null) {
                throw refusal(violation, address, updated, 0);
            }
            outcome = writer.update(state.transaction(), address, state.snapshot(), updated, 0, columns);
        }
        Conflicts.requireTolerated(outcome, state.transaction());
        if (outcome == WriteOutcome.DONE) {
            state.countAffected(1);
            if (old != null) {
                watch(old, updated);
            }
            if (returning.isWanted()) {
                returning.add(input, row, updated, 0, columns == null ? address : writer.tid());
            }
        }
        return outcome;
    }

    private void watch(Batch old, @Nullable Batch updated) {
        for (KeyWatch watch : watches) {
            if (updated == null) {
                watch.lost(old, null);
            } else {
                watch.updated(old, updated, writer.tid());
            }
        }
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

    /// The error shows the whole row as the update would leave it.
    private SqlException refusal(Constraints.Violation violation, long address, Batch values, int row) {
        BitSet all = new BitSet();
        all.set(0, values.width());
        RowImages whole = new RowImages(modify, all);
        whole.read(address);
        Batch refused = whole.updated(values, row);
        constraints.generate(refused);
        return constraints.error(violation, refused);
    }
}

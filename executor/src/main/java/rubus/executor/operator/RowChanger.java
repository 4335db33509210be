package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.executor.plan.Operation;
import rubus.executor.session.statement.Result;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.relation.RelationWriter;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.UpdateColumns;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriteOutcome;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Updates or deletes rows of one table, with all that goes with it: triggers, constraints and foreign keys.
final class RowChanger implements Changer {
    private final Site site;

    private final Operation.Modify modify;
    private final NewRows newRows;
    private final Constraints constraints;
    private final RelationWriter writer;

    /// Null for a delete.
    private final @Nullable UpdateColumns columns;

    private final List<KeyWatch> watches;
    private final @Nullable RowTriggers triggers;

    /// Null unless the table is a partition that an updated row may have to leave.
    private final @Nullable PartitionCheck bounds;

    /// Null if no rule needs more than the assigned values.
    private final @Nullable RowImages images;

    private final RowLockMode lockMode;
    private final boolean seesRowsOnce;
    private final StatementState state;
    private @Nullable Batch stored;
    private @Nullable Batch misplaced;

    /// Prepares for a statement.
    ///
    /// @param named the columns that the statement's text assigns
    /// @param seesRowsOnce whether only a trigger can have changed a row that the statement comes to
    /// @param keepsRows whether [#stored] must give every updated row
    RowChanger(
            Site site,
            Operation.Modify modify,
            BitSet named,
            Layout layout,
            boolean seesRowsOnce,
            boolean keepsRows,
            StatementState state) {
        TableDescriptor table = modify.target().table();
        boolean isUpdate = modify.verb() == Operation.Verb.UPDATE;
        BitSet assigned = new BitSet();
        modify.values().keySet().forEach(assigned::set);
        table.liveColumns().stream()
                .filter(ColumnDescriptor::isGenerated)
                .forEach(column -> assigned.set(column.index()));
        BitSet all = new BitSet();
        table.liveColumns().forEach(column -> all.set(column.index()));
        this.site = site;
        this.modify = modify;
        this.state = state;
        this.seesRowsOnce = seesRowsOnce;
        this.newRows = new NewRows(modify, layout);
        this.triggers =
                RowTriggers.of(site, isUpdate ? Event.UPDATE : Event.DELETE, named, state.afterRows(), state.context());
        BitSet mayChange = triggers != null && triggers.hasBefore() ? all : assigned;
        this.constraints = new Constraints(table, mayChange, state.context());
        this.writer = Constraints.newWriter(table, state.context());
        this.columns = isUpdate ? writer.updateColumns(assigned) : null;
        this.watches = KeyWatch.of(site, modify.verb(), mayChange, state.afterRows(), state.context());
        PartitionCheck check = isUpdate ? PartitionCheck.of(table, state.context()) : null;
        this.bounds = check != null && check.columns().intersects(mayChange) ? check : null;
        boolean wantsAll = triggers != null || bounds != null || (isUpdate && keepsRows);
        BitSet wanted = wantsAll ? all : new BitSet();
        if (isUpdate) {
            constraints.inputs().stream()
                    .filter(column -> !modify.values().containsKey(column))
                    .forEach(wanted::set);
        }
        watches.forEach(watch -> watch.columns().forEach(wanted::set));
        this.images = !wantsAll && watches.isEmpty() && !(isUpdate && constraints.hasExpressions())
                ? null
                : new RowImages(modify, wanted);
        this.lockMode =
                columns == null || columns.keys().intersects(assigned) ? RowLockMode.UPDATE : RowLockMode.NO_KEY_UPDATE;
    }

    @Override
    public Result change(Batch input, int row, long address) {
        if (images != null) {
            return changeWithImages(images, input, row, address);
        }
        if (columns == null) {
            return resultOf(delete(address));
        }
        Batch values = newRows.of(input);
        if (constraints.hasForbiddenNull(values, row)) {
            throw refusal(new Constraints.Violation(0, null), address, values, row);
        }
        return resultOf(writer.update(state.transaction(), address, state.snapshot(), values, row, columns));
    }

    @Override
    public int changeRun(LongVector addresses, int from, int to) {
        return images == null && columns == null && !site.isMove()
                ? writer.deleteRun(state.transaction(), addresses, from, to, state.snapshot())
                : from;
    }

    @Override
    public boolean lockNewest(long address) {
        return resultOf(writer.lock(state.transaction(), address, state.snapshot(), lockMode, WaitPolicy.WAIT, true))
                == Result.CHANGED;
    }

    @Override
    public long address() {
        return writer.tid();
    }

    @Override
    public @Nullable Batch stored() {
        return stored;
    }

    /// Hears that the last row, which was [misplaced][Result#MISPLACED], has been stored in another partition.
    void moved(Batch successor) {
        Batch old = requireNonNull(misplaced);
        watches.stream().filter(KeyWatch::isInherited).forEach(watch -> watch.updated(old, successor, Tid.NONE));
        if (triggers != null) {
            triggers.keepTransition(old, successor, 0);
        }
    }

    private WriteOutcome delete(long address) {
        return site.isMove()
                ? writer.moveOut(state.transaction(), address, state.snapshot())
                : writer.delete(state.transaction(), address, state.snapshot());
    }

    private Result changeWithImages(RowImages rows, Batch input, int row, long address) {
        boolean firesBefore = triggers != null && triggers.hasBefore();
        if (firesBefore) {
            Result locked = resultOf(refusingTriggered(
                    writer.lock(state.transaction(), address, state.snapshot(), lockMode, WaitPolicy.WAIT, false),
                    seesRowsOnce));
            if (locked != Result.CHANGED) {
                return locked;
            }
        }
        Batch old = rows.read(address);
        Batch updated = columns == null ? null : rows.updated(newRows.of(input), row);
        UpdateColumns written = columns;
        if (triggers != null && firesBefore) {
            if (updated != null) {
                constraints.clearGenerated(updated);
            }
            Batch approved = triggers.before(old, updated);
            if (approved == null) {
                return Result.SKIPPED;
            }
            updated = columns == null ? null : approved;
            written = columns == null ? null : withOthersChanged(columns, old, approved);
        }
        if (updated != null && bounds != null && !bounds.admits(updated, 0)) {
            constraints.generate(updated);
            if (!site.isBelow()) {
                throw bounds.error(updated, 0);
            }
            misplaced = old;
            stored = updated;
            return Result.MISPLACED;
        }
        Result result = resultOf(refusingTriggered(write(address, updated, written), firesBefore));
        if (result == Result.CHANGED) {
            stored = updated;
            announce(old, updated);
        }
        return result;
    }

    private WriteOutcome write(long address, @Nullable Batch updated, @Nullable UpdateColumns written) {
        if (updated == null || written == null) {
            return delete(address);
        }
        constraints.generate(updated);
        Constraints.Violation violation = constraints.firstViolation(updated);
        if (violation != null) {
            throw triggers != null ? constraints.error(violation, updated) : refusal(violation, address, updated, 0);
        }
        return writer.update(state.transaction(), address, state.snapshot(), updated, 0, written);
    }

    private void announce(Batch old, @Nullable Batch updated) {
        for (KeyWatch watch : watches) {
            if (updated == null) {
                watch.lost(old, null);
            } else {
                watch.updated(old, updated, writer.tid());
            }
        }
        if (triggers != null) {
            triggers.written(old, updated, 0);
        }
    }

    /// The assigned columns, and those to which a trigger has given another value. The rest need not be written again.
    private UpdateColumns withOthersChanged(UpdateColumns planned, Batch old, Batch approved) {
        BitSet assigned = (BitSet) planned.assigned().clone();
        for (ColumnDescriptor column : modify.target().table().liveColumns()) {
            int index = column.index();
            if (!assigned.get(index) && !isSame(old.column(index), approved.column(index))) {
                assigned.set(index);
            }
        }
        return assigned.equals(planned.assigned())
                ? planned
                : new UpdateColumns(assigned, planned.indexed(), planned.keys());
    }

    private static boolean isSame(Vector one, Vector other) {
        if (one.isNull(0) || other.isNull(0)) {
            return one.isNull(0) == other.isNull(0);
        }
        return switch (one) {
            case LongVector longs -> longs.get(0) == ((LongVector) other).get(0);
            case BytesVector bytes -> bytes.get(0).equals(((BytesVector) other).get(0));
            case DecimalVector decimals ->
                decimals.get(0).toString().equals(((DecimalVector) other).get(0).toString());
        };
    }

    /// To skip a row that a trigger has changed would lose the statement's own change without a word.
    private WriteOutcome refusingTriggered(WriteOutcome outcome, boolean mustBeTriggered) {
        if (outcome == WriteOutcome.SELF_MODIFIED && mustBeTriggered) {
            throw new SqlException(
                            SqlState.TRIGGERED_DATA_CHANGE_VIOLATION,
                            "tuple to be " + (columns == null ? "deleted" : "updated")
                                    + " was already modified by an operation triggered by the current command")
                    .hint(
                            "Consider using an AFTER trigger instead of a BEFORE trigger to propagate changes to other rows.");
        }
        return outcome;
    }

    private Result resultOf(WriteOutcome outcome) {
        Conflicts.requireTolerated(outcome, state.transaction());
        return outcome == WriteOutcome.DONE
                ? Result.CHANGED
                : outcome == WriteOutcome.UPDATED ? Result.STALE : Result.SKIPPED;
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

package rubus.executor.routine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.type.DataType;
import rubus.executor.routine.frame.RecordCell;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Moves rows between a table's batches and the variables of a trigger's function.
final class BoundTrigger implements TriggerFunction {
    private final CompiledRoutine function;
    private final int[] liveColumns;
    private final Batch returned;
    private final boolean usesResult;

    /// The same values, in a batch whose vectors the caller may replace.
    private final Batch lent;

    BoundTrigger(CompiledRoutine function, TableDescriptor table, TriggerDescriptor trigger) {
        this.function = function;
        this.liveColumns =
                table.liveColumns().stream().mapToInt(ColumnDescriptor::index).toArray();
        this.returned = Batch.of(table.definition().columnTypes().stream()
                .map(DataType::representation)
                .toList());
        this.lent = new Batch(new Vector[returned.width()]);
        this.usesResult = trigger.forEachRow() && trigger.moment() != TriggerDescriptor.Moment.AFTER;
        for (int column = 0; column < returned.width(); column++) {
            returned.column(column).setNull(0);
        }
    }

    @Override
    public @Nullable Batch fire(
            TriggerDescriptor.Event event,
            @Nullable Batch oldRows,
            @Nullable Batch newRows,
            int row,
            Transitions transitions) {
        boolean returnsRow = function.with(instance -> {
            TriggerVariables.Changing variables = Objects.requireNonNull(instance.trigger());
            variables.setEvent(event);
            variables.transitions = transitions;
            load(variables.oldRow, oldRows, row);
            load(variables.newRow, newRows, row);
            instance.run();
            RecordCell result = (RecordCell) instance.exchange().results().getFirst();
            for (int i = 0; usesResult && !result.isNull() && i < liveColumns.length; i++) {
                returned.column(liveColumns[i]).reset(1);
                returned.column(liveColumns[i])
                        .copy(0, result.requireShape().cell(i).value(), 0);
            }
            return usesResult && !result.isNull();
        });
        for (int column = 0; returnsRow && column < lent.width(); column++) {
            lent.setColumn(column, returned.column(column));
        }
        lent.setSize(1);
        return returnsRow ? lent : null;
    }

    private void load(RecordCell variable, @Nullable Batch rows, int row) {
        if (rows == null) {
            variable.clear();
            return;
        }
        RecordCell.Shape shape = variable.requireShape();
        for (int i = 0; i < liveColumns.length; i++) {
            shape.cell(i).set(rows.column(liveColumns[i]), row);
        }
        variable.become(shape);
    }
}

package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.schema.TriggerDescriptor.Moment;
import rubus.storage.vector.Batch;

/// What one kind of write to a table does about triggers for each row. Rows are in the table's column order.
final class RowTriggers {
    private final Site site;
    private final Event event;
    private final List<Trigger> before;
    private final List<Trigger> after;
    private final boolean keepsTransitions;
    private final AfterRows afterRows;
    private final FunctionContext context;

    private RowTriggers(Site site, Event event, BitSet assigned, AfterRows afterRows, FunctionContext context) {
        TableDescriptor table = site.table();
        this.site = site;
        this.event = event;
        this.before = Trigger.of(
                table,
                table.kind() == RelationKind.VIEW ? Moment.INSTEAD_OF : Moment.BEFORE,
                true,
                event,
                assigned,
                context);
        this.after = Trigger.of(table, Moment.AFTER, true, event, assigned, context);
        this.keepsTransitions = !site.isMove() && TransitionRows.areWanted(site.named(), event);
        this.afterRows = afterRows;
        this.context = context;
    }

    /// Null if there is nothing to do.
    ///
    /// @param assigned the columns that an update sets
    static @Nullable RowTriggers of(
            Site site, Event event, BitSet assigned, AfterRows afterRows, FunctionContext context) {
        TableDescriptor table = site.table();
        if (table.definition().triggers().isEmpty()
                && site.named().definition().triggers().isEmpty()) {
            return null;
        }
        RowTriggers triggers = new RowTriggers(site, event, assigned, afterRows, context);
        return mayChangeRows(table, event)
                        || !triggers.before.isEmpty()
                        || !triggers.after.isEmpty()
                        || triggers.keepsTransitions
                ? triggers
                : null;
    }

    /// Whether what is written may not be what the statement says.
    static boolean mayChangeRows(TableDescriptor table, Event event) {
        return table.isPartitioned()
                || table.definition().triggers().stream()
                        .anyMatch(each -> each.forEachRow()
                                && each.moment() != Moment.AFTER
                                && each.events().contains(event));
    }

    /// Whether rows have to be written one at a time, each after a call of [#before].
    boolean hasBefore() {
        return !before.isEmpty();
    }

    /// Fires the BEFORE triggers of a table, or the INSTEAD OF triggers of a view. Each batch has one row.
    ///
    /// @return the row to write, or for a delete the old one; null if a trigger has called the write off
    @Nullable
    Batch before(@Nullable Batch old, @Nullable Batch proposed) {
        Batch row = proposed;
        for (Trigger trigger : before) {
            if (trigger.applies(old, row, 0)) {
                Batch returned = trigger.fire(event, old, row, 0, TriggerFunction.Transitions.NONE);
                if (returned == null) {
                    return null;
                }
                row = proposed == null ? null : returned;
            }
        }
        return row == null ? old : row;
    }

    /// Notes a row that has been written, for the AFTER triggers.
    void written(@Nullable Batch oldRows, @Nullable Batch newRows, int row) {
        keepTransition(oldRows, newRows, row);
        for (Trigger trigger : after) {
            if (trigger.applies(oldRows, newRows, row)) {
                TriggerQueue.of(site, trigger, afterRows, context)
                        .extend(site.table())
                        .add(trigger, event, oldRows, newRows, row);
            }
        }
    }

    /// Notes a row for the transition tables, which are those of the table that the statement names.
    void keepTransition(@Nullable Batch oldRows, @Nullable Batch newRows, int row) {
        if (keepsTransitions) {
            afterRows
                    .transitions(site.named(), event)
                    .add(
                            oldRows == null ? null : site.outward(oldRows),
                            newRows == null ? null : site.outward(newRows),
                            row);
        }
    }
}

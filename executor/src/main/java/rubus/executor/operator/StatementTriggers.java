package rubus.executor.operator;

import java.util.BitSet;
import java.util.List;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.catalog.schema.TriggerDescriptor.Moment;
import rubus.storage.transaction.PendingWork;
import rubus.storage.vector.Batch;

/// Fires a table's statement triggers around one kind of write, however many parts of the statement do such a write. In
/// a pipeline it passes its rows on.
public final class StatementTriggers extends Transform {
    /// The writes that share their triggers' calls and their transition tables.
    record Key(int table, Event event) {}

    private final TableDescriptor table;
    private final Event event;
    private final List<Trigger> before;
    private final List<Trigger> after;
    private final AfterRows afterRows;

    /// Finds the triggers.
    ///
    /// @param assigned the columns that an update sets
    public StatementTriggers(
            TableDescriptor table, Event event, BitSet assigned, AfterRows afterRows, FunctionContext context) {
        this.table = table;
        this.event = event;
        this.before = Trigger.of(table, Moment.BEFORE, false, event, assigned, context);
        this.after = Trigger.of(table, Moment.AFTER, false, event, assigned, context);
        this.afterRows = afterRows;
    }

    /// Fires the BEFORE triggers.
    @Override
    public void open() {
        if (!before.isEmpty() && afterRows.announce(new Key(table.oid(), event))) {
            fire(before, TriggerFunction.Transitions.NONE);
        }
    }

    /// Queues the AFTER triggers, behind those of the rows.
    @Override
    public void finish() {
        if (after.isEmpty() && !TransitionRows.areWanted(table, event)) {
            return;
        }
        Key key = new Key(table.oid(), event);
        afterRows.open(key, 0, Timing.NOT_DEFERRABLE, () -> new PendingWork() {
            @Override
            public int table() {
                return table.oid();
            }

            @Override
            public void run() {
                try (TransitionRows rows = afterRows.takeTransitions(table, event)) {
                    fire(after, rows);
                }
            }

            @Override
            public void close() {}
        });
    }

    @Override
    Batch apply(Batch input) {
        return input;
    }

    private void fire(List<Trigger> triggers, TriggerFunction.Transitions transitions) {
        for (Trigger trigger : triggers) {
            if (trigger.applies(null, null, 0)) {
                trigger.fire(event, null, null, 0, transitions);
            }
        }
    }
}

package rubus.executor.operator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.Timing;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.storage.transaction.PendingWork;

/// The calls of AFTER ROW triggers that wait for the end of a statement or of the transaction, in the order of the
/// rows. The partitions of a table share a queue.
final class TriggerQueue implements PendingWork {
    /// A trigger that can be deferred has a queue of its own. For the others the number is 0.
    private record Key(int table, int trigger) {}

    /// Calls on one table that follow each other.
    private static final class Run {
        final TriggerCalls calls;
        long length;

        Run(TriggerCalls calls) {
            this.calls = calls;
        }
    }

    private final int table;
    private final AfterRows afterRows;
    private final FunctionContext context;
    private final Map<Integer, TriggerCalls> byTable = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();

    private TriggerQueue(int table, AfterRows afterRows, FunctionContext context) {
        this.table = table;
        this.afterRows = afterRows;
        this.context = context;
    }

    /// The queue in which a trigger's calls wait.
    static TriggerQueue of(Site site, Trigger trigger, AfterRows afterRows, FunctionContext context) {
        TriggerDescriptor.Constraint constraint = trigger.descriptor().constraint();
        boolean mayWait = constraint != null && constraint.timing().isDeferrable();
        if (constraint != null && afterRows.defers(constraint.oid(), constraint.timing())) {
            context.requireUnrestricted("fire deferred trigger");
        }
        Key key = mayWait
                ? new Key(site.table().oid(), trigger.descriptor().oid())
                : new Key(site.named().oid(), 0);
        return (TriggerQueue) afterRows.open(
                key,
                constraint == null ? 0 : constraint.oid(),
                constraint == null ? Timing.NOT_DEFERRABLE : constraint.timing(),
                () -> new TriggerQueue(key.table, afterRows, context));
    }

    /// Makes room for one call, which the caller must add to the result.
    TriggerCalls extend(TableDescriptor written) {
        TriggerCalls calls = byTable.computeIfAbsent(written.oid(), _ -> new TriggerCalls(written, afterRows, context));
        if (runs.isEmpty() || !runs.getLast().calls.equals(calls)) {
            runs.add(new Run(calls));
        }
        runs.getLast().length++;
        return calls;
    }

    @Override
    public int table() {
        return table;
    }

    @Override
    public void run() {
        for (Run run : runs) {
            for (long call = 0; call < run.length; call++) {
                run.calls.fireNext();
            }
        }
    }

    @Override
    public void close() {
        byTable.values().forEach(TriggerCalls::close);
    }
}

package rubus.executor.operator;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Timing;
import rubus.catalog.setting.ResourceSettings;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.transaction.PendingWork;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;

/// Gathers the keys that one write has to do something about when its statement or transaction ends.
final class KeyQueue {

    /// Writes of the same purpose share their stored keys, so a deferred constraint costs little for each statement.
    private record Purpose(int constraint, String role) {}

    private final class Keys implements PendingWork {
        final BatchStore store = new BatchStore(
                layout,
                new Workspace(
                        new MemoryBudget(context.settings().get(ResourceSettings.WORK_MEM)),
                        context.engine().temporaryFiles(),
                        context.cancellation()));

        @Override
        public int table() {
            return table;
        }

        @Override
        public void run() {
            action.accept(store.read());
        }

        @Override
        public void close() {
            store.close();
        }
    }

    private final int table;
    private final Purpose purpose;
    private final Timing timing;
    private final List<Representation> layout;
    private final Consumer<BatchSource> action;
    private final AfterRows afterRows;
    private final FunctionContext context;
    private final Supplier<Keys> maker = Keys::new;

    /// @param role tells apart the queues of one constraint
    KeyQueue(
            int table,
            int constraint,
            String role,
            Timing timing,
            List<Representation> layout,
            Consumer<BatchSource> action,
            AfterRows afterRows,
            FunctionContext context) {
        this.table = table;
        this.purpose = new Purpose(constraint, role);
        this.timing = timing;
        this.layout = layout;
        this.action = action;
        this.afterRows = afterRows;
        this.context = context;
    }

    /// Where to append keys, until the next statement.
    BatchStore store() {
        return ((Keys) afterRows.open(purpose, purpose.constraint, timing, maker)).store;
    }
}

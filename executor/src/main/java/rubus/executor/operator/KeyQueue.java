package rubus.executor.operator;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import rubus.catalog.schema.Timing;
import rubus.storage.sort.BatchStore;
import rubus.storage.transaction.PendingWork;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;

/// Gathers the keys that one write has to do something about when its statement or transaction ends.
final class KeyQueue {

    /// Writes of the same purpose share their stored keys, so a deferred constraint costs little for each statement.
    private record Purpose(int constraint, String role) {}

    private final class Keys implements PendingWork {
        final BatchStore store = afterRows.newStore(layout);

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

    private final Supplier<Keys> maker = Keys::new;

    /// @param role tells apart the queues of one constraint
    KeyQueue(
            int table,
            int constraint,
            String role,
            Timing timing,
            List<Representation> layout,
            Consumer<BatchSource> action,
            AfterRows afterRows) {
        this.table = table;
        this.purpose = new Purpose(constraint, role);
        this.timing = timing;
        this.layout = layout;
        this.action = action;
        this.afterRows = afterRows;
    }

    /// Where to append keys, until the next statement.
    BatchStore store() {
        return ((Keys) afterRows.open(purpose, purpose.constraint, timing, maker)).store;
    }
}

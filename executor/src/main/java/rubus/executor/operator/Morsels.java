package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.Table;
import rubus.storage.table.TableScan;
import rubus.storage.transaction.Snapshot;

/// One pass over a shard, handed out in order to however many threads ask.
final class Morsels {
    static final int NONE = -1;

    private final Table table;
    private final AtomicInteger next = new AtomicInteger();
    private @Nullable TableScan scan;

    Morsels(Table table) {
        this.table = table;
    }

    /// Begins a pass, on the session's thread and before any other asks.
    void begin(Snapshot snapshot) {
        scan = table.beginScan(snapshot);
        next.set(0);
    }

    TableScan scan() {
        return requireNonNull(scan);
    }

    /// A morsel that nobody else gets, or [#NONE].
    int claim() {
        int morsel = next.getAndIncrement();
        return morsel < scan().morselCount() ? morsel : NONE;
    }

    void abandon() {
        next.set(scan().morselCount());
    }
}

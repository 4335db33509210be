package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.table.Table;
import rubus.storage.table.TableScanner;
import rubus.storage.vector.Batch;

/// Every row of one shard that the statement's snapshot sees.
final class SequentialAccess implements Source {
    private final Table table;
    private final TableScanner scanner;
    private final Runnable offerFilter;
    private final StatementState state;

    SequentialAccess(Table table, TableScanner scanner, Runnable offerFilter, StatementState state) {
        this.table = table;
        this.scanner = scanner;
        this.offerFilter = offerFilter;
        this.state = state;
    }

    @Override
    public void open() {
        offerFilter.run();
        scanner.start(table.beginScan(state.snapshot()));
    }

    @Override
    public @Nullable Batch next() {
        return scanner.next();
    }

    @Override
    public void close() {
        scanner.close();
    }
}

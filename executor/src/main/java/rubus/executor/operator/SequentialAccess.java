package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableScanner;
import rubus.storage.vector.Batch;

/// Every row of one shard that the statement's snapshot sees.
final class SequentialAccess implements Source {
    private final Table table;
    private final TableScanner scanner;
    private final StatementState state;

    SequentialAccess(Table table, List<ScanColumn> columns, StatementState state) {
        this.table = table;
        this.scanner = table.scanner(columns);
        this.state = state;
    }

    @Override
    public void open() {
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

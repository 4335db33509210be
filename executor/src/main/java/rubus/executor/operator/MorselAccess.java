package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Screening;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableScanner;
import rubus.storage.vector.Batch;

/// The rows of one shard that the statement's snapshot sees: all of them, or one thread's share.
final class MorselAccess implements Source {
    private final Table table;
    private final @Nullable Morsels shared;
    private final TableScanner scanner;
    private final Screening screening;
    private final StatementState state;
    private int morsel;

    MorselAccess(
            Table table,
            @Nullable Morsels shared,
            List<ScanColumn> columns,
            Screening screening,
            StatementState state) {
        this.table = table;
        this.shared = shared;
        this.scanner = table.scanner(columns);
        this.screening = screening;
        this.state = state;
    }

    @Override
    public void open() {
        scanner.restrict(screening);
        morsel = Morsels.NONE;
        if (shared == null) {
            scanner.start(table.beginScan(state.snapshot()));
        }
    }

    @Override
    public @Nullable Batch next() {
        if (shared == null) {
            return scanner.next();
        }
        while (true) {
            Batch batch = morsel == Morsels.NONE ? null : scanner.next();
            if (batch != null) {
                return batch;
            }
            morsel = shared.claim();
            if (morsel == Morsels.NONE) {
                return null;
            }
            scanner.start(shared.scan(), morsel, morsel + 1);
        }
    }

    @Override
    public void close() {
        scanner.close();
    }

    /// See [TableScanner#hasScreened].
    boolean hasScreened() {
        return scanner.hasScreened();
    }

    /// The shared morsel that the last batch is from.
    int morsel() {
        return morsel;
    }
}

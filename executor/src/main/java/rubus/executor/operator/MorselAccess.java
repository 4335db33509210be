package rubus.executor.operator;

import org.jspecify.annotations.Nullable;
import rubus.storage.table.TableScanner;
import rubus.storage.vector.Batch;

/// One thread's share of a shard's rows.
final class MorselAccess implements Source {
    private final Morsels morsels;
    private final TableScanner scanner;
    private final Runnable offerFilter;
    private boolean scanning;

    MorselAccess(Morsels morsels, TableScanner scanner, Runnable offerFilter) {
        this.morsels = morsels;
        this.scanner = scanner;
        this.offerFilter = offerFilter;
    }

    @Override
    public void open() {
        offerFilter.run();
        scanning = false;
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            Batch batch = scanning ? scanner.next() : null;
            if (batch != null) {
                return batch;
            }
            int morsel = morsels.claim();
            if (morsel == Morsels.NONE) {
                return null;
            }
            scanner.start(morsels.scan(), morsel, morsel + 1);
            scanning = true;
        }
    }

    @Override
    public void close() {
        scanner.close();
    }
}

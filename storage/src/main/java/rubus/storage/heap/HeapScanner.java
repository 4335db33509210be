package rubus.storage.heap;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;

/// The sequential scan: the versions that a snapshot sees, page by page.
final class HeapScanner extends PageWalker implements TableScanner {
    /// Two megabytes: enough rows for a chunk, and few enough for workers to finish together.
    private static final int MORSEL_PAGES = 64;

    /// @param blocks pages that are added later hold nothing that the snapshot sees
    record Scan(Snapshot snapshot, int blocks) implements TableScan {
        @Override
        public int morselCount() {
            return Math.ceilDiv(blocks, MORSEL_PAGES);
        }

        int firstBlock(int morsel) {
            return (int) Math.min(blocks, (long) morsel * MORSEL_PAGES);
        }
    }

    private final Pruner pruner;
    private final int @Nullable [] roots;
    private @Nullable Snapshot snapshot;

    HeapScanner(HeapTable table, List<ScanColumn> columns) {
        super(table, new TupleDecoder(table, columns, TupleDecoder.Use.SCAN), table.newBatch(columns));
        pruner = new Pruner(table);
        roots = columns.contains(ScanColumn.Header.INDEX_TID) ? HotChains.newRoots() : null;
    }

    @Override
    public void start(TableScan tableScan, int firstMorsel, int endMorsel) {
        Scan scan = (Scan) tableScan;
        snapshot = scan.snapshot();
        walk(scan.firstBlock(firstMorsel), scan.firstBlock(endMorsel));
    }

    @Override
    void approach(Buffer buffer) {
        Objects.requireNonNull(snapshot).transaction().cancellation().check();
        pruner.pruneIfCrowded(buffer);
    }

    @Override
    void pick(Page page, int block) {
        Snapshot reader = Objects.requireNonNull(snapshot);
        boolean allVisible = HeapPages.isAllVisible(page);
        if (roots != null) {
            HotChains.findRoots(page, table.transactions(), roots);
        }
        for (int item = 1, count = page.itemCount(); item <= count; item++) {
            int pointer = page.linePointer(item);
            if (LinePointer.state(pointer) == LinePointer.NORMAL
                    && (allVisible || Visibility.isVisible(page, LinePointer.offset(pointer), reader))) {
                tuples.note(block, item, roots == null ? item : roots[item], pointer);
            }
        }
    }

    @Override
    void finish(Batch rows, int firstTuple) {
        table.spec().activity().add(Counter.SEQUENTIAL_ROWS, rows.size());
    }
}

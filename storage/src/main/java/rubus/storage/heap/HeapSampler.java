package rubus.storage.heap;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.Buffer;
import rubus.storage.heap.Visibility.Fate;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableSample;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Xid;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Picks rows for ANALYZE in two stages: pages at random, and then from the visible rows of those a reservoir.
final class HeapSampler {
    /// PostgreSQL reads one page of 8 KB for each row wanted. This reads as many bytes.
    private static final int ROWS_PER_SAMPLED_PAGE = 4;

    private final HeapTable table;
    private final Snapshot snapshot;
    private final int wantedRows;
    private final RandomGenerator random;
    private long[] reservoir = new long[0];
    private long liveRows;
    private long deadRows;

    HeapSampler(HeapTable table, Snapshot snapshot, int wantedRows, RandomGenerator random) {
        this.table = table;
        this.snapshot = snapshot;
        this.wantedRows = wantedRows;
        this.random = random;
    }

    TableSample sample(List<ScanColumn> columns) {
        int totalPages = table.file().blockCount();
        int sampledPages = Math.min(totalPages, Math.ceilDiv(wantedRows, ROWS_PER_SAMPLED_PAGE));
        for (int block = 0, toGo = sampledPages; toGo > 0; block++) {
            if (random.nextInt(totalPages - block) < toGo) {
                snapshot.transaction().cancellation().check();
                visit(block);
                toGo--;
            }
        }
        long[] tids = Arrays.copyOf(reservoir, (int) Math.min(liveRows, wantedRows));
        Arrays.sort(tids);
        double scale = sampledPages == 0 ? 0 : (double) totalPages / sampledPages;
        return new TableSample(fetch(tids, columns), Math.rint(liveRows * scale), Math.rint(deadRows * scale));
    }

    private void visit(int block) {
        try (Buffer buffer = table.file().pin(block)) {
            buffer.lockShared();
            try {
                Page page = buffer.page();
                for (int item = 1, count = page.itemCount(); item <= count; item++) {
                    int at = HeapPages.tupleAt(page, item);
                    if (at == HeapPages.NO_TUPLE) {
                        deadRows += LinePointer.state(page.linePointer(item)) == LinePointer.DEAD ? 1 : 0;
                    } else if (Visibility.isVisible(page, at, snapshot)) {
                        offer(Tid.of(block, item));
                    } else {
                        Fate fate = Visibility.fate(page, at, table.transactions(), Xid.INVALID);
                        deadRows += fate == Fate.DEAD || fate == Fate.RECENTLY_DEAD ? 1 : 0;
                    }
                }
            } finally {
                buffer.unlockShared();
            }
        }
    }

    private void offer(long tid) {
        long slot = liveRows < wantedRows ? liveRows : random.nextLong(liveRows + 1);
        liveRows++;
        if (slot < wantedRows) {
            if (slot == reservoir.length) {
                reservoir = Arrays.copyOf(reservoir, (int) Math.min(2 * slot + 1, wantedRows));
            }
            reservoir[(int) slot] = tid;
        }
    }

    /// The snapshot keeps the rows from being pruned until they are read.
    private BatchSource fetch(long[] tids, List<ScanColumn> columns) {
        RowReader reader = table.reader(columns);
        Batch batch = table.newBatch(columns);
        return new BatchSource() {
            private int next;

            @Override
            public @Nullable Batch next() {
                batch.clear();
                while (next < tids.length && !batch.isFull()) {
                    reader.appendVersion(tids[next++], batch);
                }
                return batch.size() == 0 ? null : batch;
            }
        };
    }
}

package rubus.pax.read;

import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.pax.format.PorcFile;
import rubus.pax.format.ReadBuffer;
import rubus.pax.options.PaxSettings;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.storage.chunk.Chunk;
import rubus.storage.chunk.ChunkScanner;
import rubus.storage.chunk.RowGroup;
import rubus.storage.filter.ScanCounters;
import rubus.storage.filter.ScanFilter;
import rubus.storage.filter.Screening;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Walks the files of some morsels, their groups and the groups' chunks, and leaves the rows to a [ChunkScanner].
public final class PaxScanner implements TableScanner {
    /// What holds for one [PaxScan], over any number of morsels.
    private record Pass(PaxScan scan, SparseFilter sparse, ReadBuffer buffer) {}

    private final Store store;
    private final List<ScanColumn> columns;
    private final ChunkScanner chunks;
    private Screening screening;
    private ScanFilter.And filter;
    private @Nullable Pass pass;

    /// The next group to consider, and the first that is not to be.
    private PaxScan.Position next = new PaxScan.Position(0, 0);

    private PaxScan.Position end = next;

    /// The file whose groups are being read, which the sparse filter has admitted.
    private @Nullable FileEntry admitted;

    private BitSet deleted = new BitSet(0);
    private @Nullable GroupReader group;
    private int nextRow;

    public PaxScanner(Store store, List<ScanColumn> columns) {
        this.store = store;
        this.columns = columns;
        BitSet all = new BitSet();
        all.set(0, columns.size());
        this.screening = new Screening(List.of(), all, ScanCounters.NONE);
        this.filter = screening.summary();
        this.chunks = new ChunkScanner(
                ScanColumn.newBatch(columns, store.spec().columns()), ScanColumn.valueColumns(columns));
    }

    @Override
    public void restrict(Screening offered) {
        screening = offered;
        filter = offered.summary();
        pass = null;
    }

    @Override
    public boolean hasScreened() {
        return true;
    }

    @Override
    public void start(TableScan tableScan, int firstMorsel, int endMorsel) {
        PaxScan scan = (PaxScan) tableScan;
        if (pass == null || pass.scan != scan) {
            pass = beginPass(scan);
        }
        leaveFile();
        next = scan.start(firstMorsel);
        end = scan.start(endMorsel);
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = chunks.next();
        while (batch == null && pass != null && startChunk(pass)) {
            batch = chunks.next();
        }
        return batch;
    }

    @Override
    public void close() {
        leaveFile();
        pass = null;
    }

    private Pass beginPass(PaxScan scan) {
        Transaction transaction = scan.transaction();
        boolean countsApart = PaxSettings.get(PaxSettings.ENABLE_ROW_FILTER, transaction);
        ScanCounters counters = screening.counters();
        chunks.restrict(
                new Screening(
                        screening.tests(),
                        screening.wanted(),
                        countsApart ? new RowFilterCounters(counters) : counters),
                filter);
        return new Pass(
                scan,
                new SparseFilter(store.spec(), filter, counters, transaction),
                new ReadBuffer(PaxSettings.get(PaxSettings.SCAN_REUSE_BUFFER_SIZE, transaction)));
    }

    private boolean startChunk(Pass current) {
        while (group == null || nextRow == group.endRow()) {
            if (next.equals(end)) {
                return false;
            }
            considerGroup(current);
        }
        current.scan.transaction().cancellation().check();
        int chunkEnd = group.chunkEnd(nextRow);
        int visible = chunks.start(
                new ChunkRows(group, columns, nextRow, chunkEnd - nextRow, deleted.get(nextRow, chunkEnd)));
        store.spec().activity().add(TableActivity.Counter.SEQUENTIAL_ROWS, visible);
        nextRow = chunkEnd;
        return true;
    }

    /// Moves past the next group, or the rest of its file, and opens it unless it can be skipped.
    private void considerGroup(Pass current) {
        FileEntry file = current.scan.file(next.file());
        int index = next.group();
        int endGroup = next.file() == end.file() ? end.group() : file.groups();
        group = null;
        if (admitted != file) {
            if (!current.sparse.admitsFile(file, index, endGroup)) {
                moveTo(file, endGroup);
                return;
            }
            deleted = store.deleted(file);
            admitted = file;
        }
        PorcFile tail = store.tail(file);
        if (current.sparse.admitsGroup(tail, index)) {
            group = new GroupReader(store, file, tail, index, current.buffer);
            nextRow = group.firstRow();
        }
        moveTo(file, index + 1);
    }

    private void moveTo(FileEntry file, int index) {
        next = index == file.groups()
                ? new PaxScan.Position(next.file() + 1, 0)
                : new PaxScan.Position(next.file(), index);
    }

    private void leaveFile() {
        chunks.close();
        admitted = null;
        group = null;
    }

    private record ChunkRows(GroupReader group, List<ScanColumn> columns, int firstRow, int rowCount, BitSet hiddenRows)
            implements RowGroup {
        @Override
        public Chunk chunk(int position) {
            return group.chunk(columns.get(position), firstRow);
        }
    }

    /// Shows the rows that the scan drops under a name of their own.
    private record RowFilterCounters(ScanCounters counters) implements ScanCounters {
        @Override
        public void removeRows(long rows) {
            counters.add("Rows Removed by Row Filter", rows);
        }

        @Override
        public void add(String name, long amount) {
            counters.add(name, amount);
        }
    }
}

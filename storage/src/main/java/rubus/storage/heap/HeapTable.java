package rubus.storage.heap;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.storage.buffer.PagedFile;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.Fork;
import rubus.storage.page.Page;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.table.TableSample;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.table.TableSpec;
import rubus.storage.table.TableWriter;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.value.Tid;

/// One segment's share of a heap table: its three forks, and what its readers and writers share.
public final class HeapTable implements Table {
    private static final int PERCENT = 100;

    private final StorageEngine engine;
    private final TableSpec spec;
    private final TupleLayout layout;
    private final PagedFile file;
    private final FreeSpaceMap freeSpace;
    private final VisibilityMap visibility;
    private final PageFinder pageFinder;
    private final int reservedBytes;
    private final int toastTarget;

    HeapTable(StorageEngine engine, TableSpec spec) {
        this.engine = engine;
        this.spec = spec;
        layout = new TupleLayout(spec.columns());
        file = fork(Fork.MAIN);
        freeSpace = new FreeSpaceMap(fork(Fork.FREE_SPACE));
        visibility = new VisibilityMap(fork(Fork.VISIBILITY));
        reservedBytes = Page.SIZE * (PERCENT - HeapAccessMethod.FILLFACTOR.valueIn(spec.options(), PERCENT)) / PERCENT;
        toastTarget = HeapAccessMethod.TOAST_TARGET.valueIn(spec.options(), TupleFields.TOAST_THRESHOLD);
        pageFinder = new PageFinder(file, freeSpace, reservedBytes);
    }

    @Override
    public TableSpec spec() {
        return spec;
    }

    @Override
    public void create(Transaction transaction) {
        transaction.createFile(spec.file());
    }

    @Override
    public void drop(Transaction transaction) {
        SerializableTransaction serializable = transaction.serializable();
        if (serializable != null) {
            serializable.writeTable(spec.oid());
        }
        transaction.dropFile(spec.file());
    }

    @Override
    public TableScan beginScan(Snapshot snapshot) {
        spec.activity().add(Counter.SEQUENTIAL_SCANS, 1);
        SerializableTransaction serializable = snapshot.serializable();
        if (serializable != null) {
            serializable.readTable(spec.oid());
        }
        return new HeapScanner.Scan(snapshot, file.blockCount());
    }

    @Override
    public TableScanner scanner(List<ScanColumn> columns) {
        return columns.stream().allMatch(ScanColumn.Value.class::isInstance)
                ? new SettledScanner(this, columns, engine.chunks())
                : new HeapScanner(this, columns);
    }

    @Override
    public RowReader reader(List<ScanColumn> columns) {
        return new HeapReader(this, columns);
    }

    @Override
    public TableWriter writer() {
        return new HeapWriter(this);
    }

    @Override
    public boolean updateNeedsWholeRow() {
        return false;
    }

    @Override
    public boolean isVisibleToAll(long indexTid) {
        return (visibility.bits(Tid.block(indexTid)) & VisibilityMap.ALL_VISIBLE) != 0;
    }

    @Override
    public IndexBuildScan indexBuildScan(Transaction transaction, List<ScanColumn> columns) {
        return new HeapIndexBuildScan(this, transaction, columns);
    }

    @Override
    public TableSample sample(Snapshot snapshot, List<ScanColumn> columns, int rows, RandomGenerator random) {
        return new HeapSampler(this, snapshot, rows, random).sample(columns);
    }

    @Override
    public VacuumReport vacuum(Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes) {
        return new LazyVacuum(this, transaction, options, indexes).run();
    }

    @Override
    public RewriteReport rewrite(Transaction transaction, Table target, RewriteOptions options) {
        return new HeapRewriter(this, (HeapTable) target, transaction).run(options);
    }

    @Override
    public long size(Fork fork) {
        return (long) (fork == Fork.MAIN ? file : fork(fork)).blockCount() * Page.SIZE;
    }

    public PagedFile file() {
        return file;
    }

    public FreeSpaceMap freeSpace() {
        return freeSpace;
    }

    public VisibilityMap visibility() {
        return visibility;
    }

    StorageEngine engine() {
        return engine;
    }

    TransactionManager transactions() {
        return engine.transactions();
    }

    TupleLayout layout() {
        return layout;
    }

    PageFinder pageFinder() {
        return pageFinder;
    }

    /// The room that inserts leave on a page for updates.
    int reservedBytes() {
        return reservedBytes;
    }

    /// The length to which an oversized tuple is cut.
    int toastTarget() {
        return toastTarget;
    }

    /// Whether the address is within the file.
    boolean hasPageOf(long tid) {
        return Integer.compareUnsigned(Tid.block(tid), file.blockCount()) < 0;
    }

    private PagedFile fork(Fork fork) {
        return engine.buffers().file(spec.file(), fork);
    }
}

package rubus.storage.appendoptimized;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.storage.append.AppendFile;
import rubus.storage.append.FileFamily;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.appendoptimized.block.BlockFile;
import rubus.storage.appendoptimized.block.BlockFormat;
import rubus.storage.appendoptimized.block.BlockReader;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.Fork;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.SideTable;
import rubus.storage.table.Table;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableSample;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.table.TableSpec;
import rubus.storage.table.TableWriter;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.table.WriterLock;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// One segment's share of an append-optimized table: its files, its side tables, and what its readers and writers
/// share.
public final class AppendOptimizedTable implements Table {
    private final StorageEngine engine;
    private final TableSpec spec;
    private final Orientation orientation;
    private final List<BlockFormat> formats;
    private final FileFamily files;
    private final Books books;
    private final Visimap visimap;
    private final @Nullable BlockDirectory directory;
    private final WriterLock writerLock;
    private final Slots slots;

    AppendOptimizedTable(StorageEngine engine, TableSpec spec, Orientation orientation) {
        this.engine = engine;
        this.spec = spec;
        this.orientation = orientation;
        formats = orientation.formats(spec);
        files = engine.appendFiles().of(spec.file());
        books = new Books(spec, orientation);
        visimap = new Visimap(spec.side(Visimap.TABLE.prefix()));
        SideTable blocks = spec.sides().get(BlockDirectory.TABLE.prefix());
        directory = blocks == null ? null : new BlockDirectory(blocks);
        writerLock = WriterLock.of(spec);
        slots = files.shared(Slots.class, Slots::new);
    }

    @Override
    public TableSpec spec() {
        return spec;
    }

    @Override
    public void create(Transaction transaction) {
        files.create(transaction);
        slots.create(transaction, books);
    }

    /// The books are read before their rows go, since a rewrite has yet to copy the table.
    @Override
    public void drop(Transaction transaction) {
        slots.loaded(engine.transactions(), books);
        books.drop(transaction);
        files.drop(transaction);
        engine.chunks().forget(key -> key.relation().equals(spec.file()));
    }

    @Override
    public TableScan beginScan(Snapshot snapshot) {
        spec.activity().add(TableActivity.Counter.SEQUENTIAL_SCANS, 1);
        TableView view = view(snapshot);
        return SequentialScanner.Scan.of(view, view.filesInUse());
    }

    @Override
    public TableScanner scanner(List<ScanColumn> columns) {
        return new ColumnScanner(this, columns);
    }

    @Override
    public RowReader reader(List<ScanColumn> columns) {
        return new AddressReader(this, columns);
    }

    @Override
    public TableWriter writer() {
        return new AppendWriter(this);
    }

    @Override
    public boolean updateNeedsWholeRow() {
        return true;
    }

    @Override
    public boolean isVisibleToAll(long indexTid) {
        return false;
    }

    /// The build of the first index also fills the block directory.
    @Override
    public IndexBuildScan indexBuildScan(Transaction transaction, List<ScanColumn> columns) {
        if (directory != null && directory.wasCreatedBy(transaction)) {
            slots().used().stream()
                    .map(Slot::current)
                    .filter(file -> file.isInUse() && file.rows() > 0)
                    .forEach(file -> listBlocks(transaction, file));
        }
        return new BuildScanner(this, transaction, columns);
    }

    @Override
    public TableSample sample(Snapshot snapshot, List<ScanColumn> columns, int rows, RandomGenerator random) {
        return Sampler.sample(this, view(snapshot), columns, rows, random);
    }

    @Override
    public VacuumReport vacuum(Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes) {
        return new Vacuum(this, transaction, options, indexes).run();
    }

    /// A copy has no history, so it will do only if all who can see the table see the same rows.
    @Override
    public boolean canRewrite(Transaction transaction) {
        return transaction.created(spec.file())
                || slots().used().stream()
                        .allMatch(slot -> isSeenByAll(slot.current().writer()));
    }

    @Override
    public RewriteReport rewrite(Transaction transaction, Table target, RewriteOptions options) {
        return new Compaction(this, transaction, options).rewrite(target);
    }

    @Override
    public RewriteReport reorganize(Transaction transaction, RewriteOptions options, @Nullable IndexCleaner indexes) {
        new Compaction(this, transaction, options)
                .move((view, file) -> !options.order().isEmpty() || view.hiddenRows(file) > 0, indexes);
        TableView.Census census = census(transaction);
        return new RewriteReport(census.live(), census.dead(), 0, Xid.INVALID);
    }

    /// The sum of the ends-of-file, which leaves out the bytes of aborted inserts.
    @Override
    public long size(Fork fork) {
        return fork == Fork.MAIN
                ? slots().used().stream()
                        .mapToLong(slot -> slot.current().bytes())
                        .sum()
                : 0;
    }

    @Override
    public void verify(Snapshot snapshot) {
        for (SegmentFile file : view(snapshot).files()) {
            for (int group = 0; group < groups(); group++) {
                if (file.extent(group).end() > 0) {
                    verify(file, group, snapshot);
                }
            }
        }
    }

    private void verify(SegmentFile file, int group, Snapshot snapshot) {
        Blocks blocks = group == 0 ? completeBlocks(file, group, null) : blocks(file, group, null);
        BlockFile bytes = bytes(file, group);
        BlockReader reader = format(group).reader(List.of());
        Widths widths = slots().get(file.number()).widths();
        Iterator<BlockDirectory.Entry> listed = directory == null
                ? Collections.emptyIterator()
                : directory.entries(snapshot, file.number(), group).iterator();
        for (int index = 0; index < blocks.count(); index++) {
            Block block = blocks.get(index);
            reader.load(bytes, block, widths.at(block.firstRow()));
            if (listed.hasNext()
                    && !listed.next()
                            .equals(new BlockDirectory.Entry(block.firstRow(), block.offset(), block.rowCount()))) {
                throw Block.damaged(bytes, block.offset(), "The block directory lists another block in its place.");
            }
        }
        if (listed.hasNext()) {
            throw Block.damaged(
                    bytes, listed.next().offset(), "The block directory lists it past the end of the file.");
        }
    }

    /// The blocks of a group's file, up to the committed end. Only their headers are read.
    public Stream<Block> headers(SegmentFile file, int group) {
        BlockFile bytes = bytes(file, group);
        BlockReader reader = format(group).reader(List.of());
        long end = file.extent(group).end();
        LongFunction<@Nullable Block> at = start -> start < end ? reader.header(bytes, start, end) : null;
        return Stream.iterate(at.apply(0), Objects::nonNull, block -> at.apply(block.end()));
    }

    /// The size of a group's file, which goes beyond the committed end after an insert that is running or was aborted.
    public long physicalSize(SegmentFile file, int group) {
        return file(file, group).size();
    }

    public Orientation orientation() {
        return orientation;
    }

    public TableView view(Snapshot snapshot) {
        return new TableView(this, snapshot);
    }

    /// Null until the table has had an index.
    public @Nullable BlockDirectory directory() {
        return directory;
    }

    StorageEngine engine() {
        return engine;
    }

    Books books() {
        return books;
    }

    Visimap visimap() {
        return visimap;
    }

    WriterLock writerLock() {
        return writerLock;
    }

    Slots slots() {
        return slots.loaded(engine.transactions(), books);
    }

    boolean isColumnar() {
        return orientation == Orientation.COLUMN;
    }

    int groups() {
        return formats.size();
    }

    int groupOf(int column) {
        return isColumnar() ? column : 0;
    }

    /// Whether new rows reach a group's file. The first gets them even once it is dropped, so one group has every row.
    boolean isWritten(int group) {
        return group == 0 || !spec.columns().get(group).dropped();
    }

    BlockFormat format(int group) {
        return formats.get(group);
    }

    AppendFile file(SegmentFile file, int group) {
        return files.file("." + file.physicalNumber(group));
    }

    BlockFile bytes(SegmentFile file, int group) {
        return new GroupFile(file(file, group), file.extent(group).end());
    }

    /// @param snapshot one that sees this version of the file, under which to read the block directory; or null
    Blocks blocks(SegmentFile file, int group, @Nullable Snapshot snapshot) {
        return slots().get(file.number())
                .map(group)
                .upTo(
                        file.extent(group).end(),
                        bytes(file, group),
                        () -> directory == null || snapshot == null
                                ? List.of()
                                : directory.entries(snapshot, file.number(), group),
                        () -> format(group).reader(List.of()));
    }

    /// The [#blocks] of a group that must have every row of the file.
    Blocks completeBlocks(SegmentFile file, int group, @Nullable Snapshot snapshot) {
        Blocks blocks = blocks(file, group, snapshot);
        if (blocks.rows() != file.rows()) {
            throw Block.damaged(
                    bytes(file, group), 0, "The file has " + blocks.rows() + " rows instead of " + file.rows() + ".");
        }
        return blocks;
    }

    /// Brings the block directory, if there is one, up to the ends of a file.
    void listBlocks(Transaction transaction, SegmentFile file) {
        if (directory == null) {
            return;
        }
        try (Snapshot latest = transaction.latestSnapshot()) {
            for (int group = 0; group < groups(); group++) {
                if (isWritten(group)) {
                    directory.extend(latest, file.number(), group, blocks(file, group, latest));
                }
            }
        }
    }

    TableView.Census census(Transaction transaction) {
        try (Snapshot latest = transaction.latestSnapshot()) {
            return view(latest).census();
        }
    }

    Visimap.Range newestRange(Transaction transaction, long tid) {
        try (Snapshot latest = transaction.latestSnapshot()) {
            return visimap.range(latest, RowAddress.segmentFile(tid), RowAddress.row(tid));
        }
    }

    /// Whether every snapshot sees the work of a committed transaction. The id on a row that was frozen long ago can
    /// seem to lie in the future.
    boolean isSeenByAll(long xid) {
        TransactionManager transactions = engine.transactions();
        return xid >= transactions.nextXid() || transactions.isBelowHorizon(xid);
    }
}

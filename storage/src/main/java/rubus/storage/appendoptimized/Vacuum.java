package rubus.storage.appendoptimized;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.append.AppendFile;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.appendoptimized.block.BlockFile;
import rubus.storage.appendoptimized.block.BlockReader;
import rubus.storage.file.Fork;
import rubus.storage.page.Page;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.ToastStore;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// A lazy vacuum. Each step commits by itself, so that one vacuum can both compact a file and, if no snapshot is older,
/// empty it. No step waits: a file that has an owner is left alone, and nothing is compacted while another transaction
/// has the writer lock.
public final class Vacuum {
    /// The names of the settings that govern compaction, and the threshold's default in percent.
    public static final String COMPACTION = "gp_appendonly_compaction";

    public static final String THRESHOLD = "gp_appendonly_compaction_threshold";
    public static final int DEFAULT_THRESHOLD = 10;

    private static final int PERCENT = 100;

    private final AppendOptimizedTable table;
    private final Transaction transaction;
    private final VacuumOptions options;
    private final @Nullable IndexCleaner indexes;
    private final Slots slots;
    private long removedRows;
    private long freedBytes;
    private boolean hasRecycled;
    private int indexScans;

    Vacuum(AppendOptimizedTable table, Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes) {
        this.table = table;
        this.transaction = transaction;
        this.options = options;
        this.indexes = indexes;
        slots = table.slots();
    }

    VacuumReport run() {
        recycleAll();
        int threshold = transaction.backend().setting(THRESHOLD, DEFAULT_THRESHOLD);
        if (threshold > 0 && transaction.backend().setting(COMPACTION, true)) {
            transaction.runApart(apart -> compact(apart, threshold));
            recycleAll();
        }
        slots.used().stream()
                .filter(this::hasSurplus)
                .forEach(slot -> transaction.runApart(apart -> trim(apart, slot)));
        boolean hasDeadEntries = hasRecycled || slots.used().stream().anyMatch(slot -> slot.hasAbortedRows);
        if (indexes != null && hasDeadEntries && options.indexCleanup() != VacuumOptions.IndexCleanup.OFF) {
            cleanIndexes(indexes);
        }
        return report();
    }

    private void compact(Transaction apart, int threshold) {
        BiPredicate<TableView, SegmentFile> isWasteful =
                (view, file) -> view.hiddenRows(file) * PERCENT > threshold * file.rows();
        try (Snapshot latest = apart.latestSnapshot()) {
            TableView view = table.view(latest);
            if (view.filesInUse().stream().noneMatch(file -> isWasteful.test(view, file))) {
                return;
            }
        }
        if (table.writerLock().tryAcquire(apart)) {
            removedRows += new Compaction(table, apart, new RewriteOptions(List.of(), options.memoryBytes()))
                    .move(isWasteful, indexes);
        }
    }

    private void recycleAll() {
        for (Slot slot : slots.used()) {
            if (!slot.committed().isInUse()
                    && table.isSeenByAll(slot.committed().writer())) {
                transaction.runApart(apart -> recycle(apart, slot));
            }
        }
    }

    /// Empties a file in the books. Its bytes go afterwards, so that a crash in between loses nothing that they list.
    private void recycle(Transaction apart, Slot slot) {
        if (!slots.tryClaim(slot, apart)) {
            return;
        }
        // The next writer overwrites the file, so a crash must not undo this.
        apart.backend().setSynchronousCommit(true);
        SegmentFile file = slot.current();
        ToastStore toast = table.spec().toast();
        if (toast != null) {
            findToastValues(slot, valueId -> toast.delete(apart, valueId));
        }
        table.visimap().clear(apart, slot.number);
        BlockDirectory directory = table.directory();
        if (directory != null) {
            directory.clear(apart, slot.number);
        }
        slot.save(apart, table.books(), file.emptied(), false);
        table.engine()
                .chunks()
                .forget(key -> key.file() == slot.number
                        && key.relation().equals(table.spec().file()));
        freedBytes += file.bytes();
        hasRecycled = true;
    }

    private void findToastValues(Slot slot, IntConsumer valueIds) {
        BlockReader reader = table.format(0).reader(List.of());
        BlockFile bytes = table.bytes(slot.current(), 0);
        Blocks blocks = table.blocks(slot.current(), 0, null);
        for (int index = 0; index < blocks.count(); index++) {
            transaction.cancellation().check();
            Block block = blocks.get(index);
            reader.load(bytes, block, slot.widths().at(block.firstRow()));
            for (int row = 0; row < block.rowCount(); row++) {
                reader.toastValues(row, valueIds);
            }
        }
    }

    private boolean hasSurplus(Slot slot) {
        SegmentFile file = slot.current();
        return IntStream.range(0, table.groups())
                .anyMatch(group ->
                        table.file(file, group).size() > file.extent(group).end());
    }

    /// Cuts off what lies past the end-of-file: the bytes of a recycled file or of an aborted insert.
    private void trim(Transaction apart, Slot slot) {
        if (!slots.tryClaim(slot, apart)) {
            return;
        }
        for (int group = 0; group < table.groups(); group++) {
            AppendFile file = table.file(slot.current(), group);
            long end = slot.current().extent(group).end();
            if (file.size() > end) {
                slot.map(group).cut(end);
                file.truncate(end);
            }
        }
    }

    /// Removes the entries of rows that no file holds. The bounds are taken before the snapshot, so that a row below
    /// them which the snapshot does not see can never commit.
    private void cleanIndexes(IndexCleaner cleaner) {
        long[] bounds = new long[RowAddress.SEGMENT_FILES];
        for (Slot slot : slots.used()) {
            slot.hasAbortedRows = false;
            bounds[slot.number] = slot.firstUnsettledRow();
        }
        try (Snapshot latest = transaction.latestSnapshot()) {
            @Nullable Blocks[] held = new Blocks[RowAddress.SEGMENT_FILES];
            for (SegmentFile file : table.view(latest).files()) {
                held[file.number()] = file.rows() == 0 ? null : table.completeBlocks(file, 0, latest);
            }
            cleaner.removeEntries(tid -> {
                Blocks blocks = held[RowAddress.segmentFile(tid)];
                long row = RowAddress.row(tid);
                return row < bounds[RowAddress.segmentFile(tid)] && (blocks == null || blocks.holding(row) < 0);
            });
        }
        indexScans++;
    }

    private VacuumReport report() {
        TableView.Census census = table.census(transaction);
        table.spec().activity().setRows(census.live(), census.dead());
        long remaining = Math.ceilDiv(table.size(Fork.MAIN), Page.SIZE);
        long freed = Math.ceilDiv(freedBytes, Page.SIZE);
        TransactionManager manager = transaction.manager();
        long cutoff = manager.horizon();
        return new VacuumReport(
                new VacuumReport.Pages(remaining + freed, freed, freed, 0, 0),
                new VacuumReport.Rows(removedRows, census.live(), census.dead(), 0),
                new VacuumReport.Indexes(indexScans, false, 0, 0),
                cutoff,
                manager.nextXid() - cutoff,
                Xid.INVALID,
                Xid.INVALID,
                false,
                false);
    }
}

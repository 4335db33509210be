package rubus.storage.appendoptimized;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.sort.BatchSorter;
import rubus.storage.sort.ExternalSorter;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableScanner;
import rubus.storage.table.TableWriter;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;

/// Copies the rows that are not deleted: into another segment file, or into a new table.
final class Compaction {
    private final AppendOptimizedTable table;
    private final Transaction transaction;
    private final RewriteOptions options;
    private final Selection all = new Selection();
    private final long[] tids = new long[Batch.MAX_ROWS];
    private long copied;

    /// The transaction keeps deleters out.
    Compaction(AppendOptimizedTable table, Transaction transaction, RewriteOptions options) {
        this.table = table;
        this.transaction = transaction;
        this.options = options;
    }

    /// Fills a new table. If the old one is not the transaction's own, every snapshot must see the same rows in it.
    RewriteReport rewrite(Table target) {
        TableWriter writer = target.writer();
        boolean frozen = !transaction.created(table.spec().file());
        long before;
        try (Snapshot latest = transaction.latestSnapshot()) {
            TableView view = table.view(latest);
            before = rowsIn(view.filesInUse());
            copy(view, view.filesInUse(), rows -> {
                if (frozen) {
                    writer.insertFrozen(transaction, rows, all, tids);
                } else {
                    writer.insert(transaction, rows, all, tids);
                }
            });
        }
        transaction.advanceCommand();
        return new RewriteReport(copied, 0, before - copied, Xid.INVALID);
    }

    /// Moves the rows of the files that pass a test and have no other owner to one file, and leaves those files
    /// awaiting their drop. Returns how many deleted rows stayed behind.
    long move(BiPredicate<TableView, SegmentFile> isWanted, @Nullable IndexCleaner indexes) {
        Slots slots = table.slots();
        List<Slot> sources = new ArrayList<>();
        try (Snapshot latest = transaction.latestSnapshot()) {
            TableView view = table.view(latest);
            for (SegmentFile file : view.filesInUse()) {
                if (isWanted.test(view, file) && slots.tryClaim(slots.get(file.number()), transaction)) {
                    sources.add(slots.get(file.number()));
                }
            }
        }
        // An inserter may have committed more rows before its file was claimed.
        try (Snapshot latest = transaction.latestSnapshot()) {
            TableView view = table.view(latest);
            if (sources.stream()
                    .anyMatch(slot ->
                            view.hiddenRows(slot.current()) < slot.current().rows())) {
                Slot target = slots.claimTarget(transaction);
                fill(target != null ? target : sources.removeLast(), view, filesOf(sources), indexes);
            }
        }
        sources.forEach(
                slot -> slot.save(transaction, table.books(), slot.current().awaitingDrop(), false));
        return rowsIn(filesOf(sources)) - copied;
    }

    private void fill(Slot target, TableView view, List<SegmentFile> files, @Nullable IndexCleaner indexes) {
        Appender appender = new Appender(table);
        appender.begin(transaction, target);
        copy(view, files, rows -> {
            appender.append(rows, all, tids);
            if (indexes != null) {
                indexes.addEntries(transaction, rows, tids);
            }
        });
        target.save(transaction, table.books(), appender.finish(), false);
    }

    private void copy(TableView view, List<SegmentFile> files, Consumer<Batch> sink) {
        List<StoredColumn> stored = table.spec().columns();
        List<ScanColumn> columns = IntStream.range(0, stored.size())
                .<ScanColumn>mapToObj(ScanColumn.Value::new)
                .toList();
        try (TableScanner rows = new SequentialScanner(table, columns)) {
            rows.start(SequentialScanner.Scan.of(view, files));
            if (options.order().isEmpty()) {
                drain(rows, sink);
                return;
            }
            Workspace workspace = new Workspace(
                    new MemoryBudget(options.memoryBytes()),
                    table.engine().temporaryFiles(),
                    transaction.cancellation());
            try (BatchSorter sorter = new BatchSorter(
                    stored.stream()
                            .map(column -> column.type().representation())
                            .toList(),
                    options.order(),
                    workspace,
                    ExternalSorter.NO_LIMIT)) {
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    sorter.add(batch);
                }
                drain(sorter, sink);
            }
        }
    }

    private void drain(BatchSource rows, Consumer<Batch> sink) {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            all.selectFirst(batch.size());
            sink.accept(batch);
            copied += batch.size();
        }
    }

    private static List<SegmentFile> filesOf(List<Slot> slots) {
        return slots.stream().map(Slot::current).toList();
    }

    private static long rowsIn(List<SegmentFile> files) {
        return files.stream().mapToLong(SegmentFile::rows).sum();
    }
}

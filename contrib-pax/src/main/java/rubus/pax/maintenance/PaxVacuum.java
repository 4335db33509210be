package rubus.pax.maintenance;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.pax.store.Directory;
import rubus.pax.store.FileEntry;
import rubus.pax.store.FileNumbers;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.storage.append.AppendFile;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.page.Page;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriterLock;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;

/// VACUUM on one segment: merges small files and those with deleted rows, removes files that nothing refers to, and
/// cleans the indexes.
public final class PaxVacuum {
    /// A large file is rewritten once one row in this many is deleted.
    private static final int ROWS_PER_DELETED_ROW = 10;

    /// A vacuum waits this long for the writer lock: enough to get a turn among short transactions, and too little to
    /// be held up by a long one.
    private static final long LOCK_WAIT_MILLIS = 200;

    private final Transaction transaction;
    private final Store store;
    private final VacuumOptions options;
    private final @Nullable IndexCleaner indexes;
    private long removedRows;
    private long scannedBytes;

    public PaxVacuum(Transaction transaction, Store store, VacuumOptions options, @Nullable IndexCleaner indexes) {
        this.transaction = transaction;
        this.store = store;
        this.options = options;
        this.indexes = indexes;
    }

    public VacuumReport run() {
        long cutoff = transaction.manager().horizon();
        long bytesBefore = store.bytes();
        transaction.runApart(this::compact);
        store.engine().appendFiles().removeRetired();
        removeOrphans();
        boolean cleans = indexes == null || options.indexCleanup() != VacuumOptions.IndexCleanup.OFF;
        if (cleans) {
            releaseNumbers();
        }
        List<FileEntry> files = store.manifest().latestFiles(transaction);
        long live = files.stream().mapToLong(FileEntry::liveRows).sum();
        long dead = files.stream().mapToLong(FileEntry::deletedRows).sum();
        store.spec().activity().setRows(live, dead);
        long remaining = pages(store.bytes());
        long total = Math.max(pages(bytesBefore), remaining);
        return new VacuumReport(
                new VacuumReport.Pages(total, total - remaining, pages(scannedBytes), 0, 0),
                new VacuumReport.Rows(removedRows, live, dead, 0),
                new VacuumReport.Indexes(indexes != null && cleans ? 1 : 0, !cleans, 0, removedRows),
                cutoff,
                transaction.manager().nextXid() - cutoff,
                Xid.INVALID,
                Xid.INVALID,
                false,
                false);
    }

    private static long pages(long bytes) {
        return Math.ceilDiv(bytes, Page.SIZE);
    }

    /// Clustered files are merged apart from the others, and so stay clustered.
    private void compact(Transaction mover) {
        if (!isWorthCompacting(mover) || !lockBriefly(mover)) {
            return;
        }
        Workspace workspace = store.workspace(mover, options.memoryBytes());
        for (boolean clustered : List.of(true, false)) {
            List<FileEntry> files = candidates(mover, clustered);
            try (FileCopy copy = new FileCopy(mover, store, files, workspace)) {
                copy.write(store, clustered ? RowOrder.clusterOrderOf(store) : RowOrder.AS_STORED, clustered, false);
                copy.swap(indexes);
            }
            removedRows += files.stream().mapToLong(FileEntry::deletedRows).sum();
            scannedBytes += files.stream().mapToLong(FileEntry::bytes).sum();
        }
    }

    private boolean isWorthCompacting(Transaction mover) {
        return !candidates(mover, true).isEmpty() || !candidates(mover, false).isEmpty();
    }

    private List<FileEntry> candidates(Transaction mover, boolean clustered) {
        List<FileEntry> files = store.manifest().latestFiles(mover).stream()
                .filter(file -> file.isClustered() == clustered)
                .filter(file -> file.isSmall() || file.deletedRows() * ROWS_PER_DELETED_ROW >= file.rows())
                .toList();
        return files.size() == 1 && files.getFirst().deletedRows() == 0 ? List.of() : files;
    }

    private boolean lockBriefly(Transaction mover) {
        mover.backend().setLockTimeout(LOCK_WAIT_MILLIS);
        try {
            return WriterLock.of(store.spec()).acquire(mover, RowLockMode.UPDATE, WaitPolicy.WAIT);
        } catch (SqlException e) {
            if (e.state() != SqlState.LOCK_NOT_AVAILABLE) {
                throw e;
            }
            return false;
        }
    }

    /// A file is first uncommitted, then in the manifest, then retired, and is looked for in that order.
    private void removeOrphans() {
        Directory directory = store.directory();
        Set<String> unclaimed = directory.list().stream()
                .filter(name ->
                        Directory.numberOf(name) >= 0 && !directory.file(name).isUncommitted())
                .collect(Collectors.toCollection(HashSet::new));
        store.manifest()
                .latestFiles(transaction)
                .forEach(file -> file.fileNames().forEach(unclaimed::remove));
        unclaimed.stream()
                .map(directory::file)
                .filter(file -> !file.isRetired())
                .forEach(AppendFile::remove);
    }

    /// Removes the index entries of files that are gone. A file is first new, then in the manifest, then only on disk,
    /// and is looked for in that order.
    private void releaseNumbers() {
        FileNumbers numbers = store.shared().numbers();
        int issued = numbers.next(transaction, store);
        BitSet inUse = new BitSet();
        store.shared().newFiles().keySet().forEach(inUse::set);
        store.manifest().latestFiles(transaction).forEach(file -> inUse.set(file.number()));
        store.directory().list().stream()
                .mapToInt(Directory::numberOf)
                .filter(number -> number >= 0)
                .forEach(inUse::set);
        if (indexes != null) {
            indexes.removeEntries(tid -> {
                int number = RowAddress.file(tid);
                return !inUse.get(number) && (number < issued || number >= numbers.next(transaction, store));
            });
        }
        store.forgetCached(number -> !inUse.get(number));
        numbers.restartIfDue(transaction, store, inUse, issued);
    }
}

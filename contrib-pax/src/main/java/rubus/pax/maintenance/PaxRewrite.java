package rubus.pax.maintenance;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;

/// VACUUM FULL, or CLUSTER by an index, on one segment. Without an index's order, clustered files are merged apart
/// from the others and so stay clustered.
public final class PaxRewrite {
    private final Transaction transaction;
    private final Store store;
    private final RewriteOptions options;

    public PaxRewrite(Transaction transaction, Store store, RewriteOptions options) {
        this.transaction = transaction;
        this.store = store;
        this.options = options;
    }

    /// Whether every snapshot sees the same files and visimaps.
    public static boolean isSettled(Transaction transaction, Store store) {
        List<FileEntry> files = store.manifest().latestFiles(transaction);
        return files.stream().allMatch(file -> transaction.manager().isBelowHorizon(file.xmin()))
                && !store.hasRetiredData();
    }

    /// Copies the live rows to an empty table, where every snapshot sees them.
    public RewriteReport copyTo(Store target) {
        return run(target, true, _ -> {});
    }

    /// Replaces the files as a vacuum would.
    public RewriteReport replaceFiles(@Nullable IndexCleaner indexes) {
        return run(store, false, copy -> copy.swap(indexes));
    }

    private RewriteReport run(Store target, boolean frozen, Consumer<FileCopy> afterwards) {
        List<FileEntry> files = store.manifest().latestFiles(transaction);
        Workspace workspace = store.workspace(transaction, options.memoryBytes());
        for (boolean clustered : List.of(true, false)) {
            List<FileEntry> part = files.stream()
                    .filter(file ->
                            clustered == (file.isClustered() && options.order().isEmpty()))
                    .toList();
            try (FileCopy copy = new FileCopy(transaction, store, part, workspace)) {
                copy.write(
                        target,
                        clustered ? RowOrder.clusterOrderOf(target) : new RowOrder.ByKeys(options.order()),
                        clustered,
                        frozen);
                afterwards.accept(copy);
            }
        }
        return new RewriteReport(
                files.stream().mapToLong(FileEntry::liveRows).sum(),
                0,
                files.stream().mapToLong(FileEntry::deletedRows).sum(),
                Xid.INVALID);
    }
}

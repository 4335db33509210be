package rubus.pax.maintenance;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.pax.write.PaxWriter;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.OwnClustering;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriterLock;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// CLUSTER on one segment: sorts the rows of the files that are not clustered yet.
public final class Clustering implements OwnClustering {
    private final Transaction transaction;
    private final Store store;
    private final List<FileEntry> files;
    private final FileCopy copy;

    public Clustering(Transaction transaction, Store store, Workspace workspace) {
        this.transaction = transaction;
        this.store = store;
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            files = store.manifest().files(snapshot).stream()
                    .filter(file -> !file.isClustered())
                    .toList();
            copy = new FileCopy(transaction, store, files, workspace);
        }
    }

    @Override
    public long sort() {
        // An old snapshot sees files that VACUUM or CLUSTER has replaced since.
        if (files.stream().anyMatch(file -> store.manifest().findLatest(transaction, file.number()) == null)) {
            throw PaxWriter.concurrentUpdate();
        }
        copy.write(store, RowOrder.clusterOrderOf(store), true, false);
        return files.stream().mapToLong(FileEntry::liveRows).sum();
    }

    @Override
    public void swap(@Nullable IndexCleaner indexes) {
        if (!files.isEmpty()) {
            WriterLock.of(store.spec()).acquire(transaction, RowLockMode.UPDATE, WaitPolicy.WAIT);
            copy.swap(indexes);
        }
    }

    @Override
    public void close() {
        copy.close();
    }
}

package rubus.pax.maintenance;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.pax.read.FileRows;
import rubus.pax.store.FileEntry;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.pax.write.FileAppender;
import rubus.pax.write.PaxWriter;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;

/// Copies the live rows of some files to new files, and can then put those in their place.
///
/// Copying needs no writer lock. Rows that are deleted meanwhile are found when the files are swapped, from the old
/// address of each copy, and are deleted again in the new files.
final class FileCopy implements AutoCloseable {
    private final Transaction transaction;
    private final Store store;
    private final Workspace workspace;
    private final List<FileRows.Source> sources;
    private final List<FileEntry> copies = new ArrayList<>();

    /// The old address of each row that was written, in the order of writing.
    private final BatchStore origins;

    /// @param files as a snapshot that is still open sees them
    FileCopy(Transaction transaction, Store store, List<FileEntry> files, Workspace workspace) {
        this.transaction = transaction;
        this.store = store;
        this.workspace = workspace;
        this.sources = files.stream()
                .map(file -> new FileRows.Source(file, store.deleted(file)))
                .toList();
        this.origins = new BatchStore(List.of(Representation.LONG), workspace);
    }

    /// Writes the rows to new files of `target`, which is this table unless it is being rewritten.
    void write(Store target, RowOrder order, boolean clustered, boolean frozen) {
        List<ScanColumn> columns = FileRows.wholeRow(store.spec());
        List<Representation> withAddress = new ArrayList<>();
        columns.forEach(
                column -> withAddress.add(column.representation(store.spec().columns())));
        withAddress.add(Representation.LONG);
        FileAppender appender = new FileAppender(target, clustered, frozen, copies::add);
        long[] tids = new long[Batch.MAX_ROWS];
        try (BatchSource rows =
                order.sort(new FileRows(store, transaction, columns, sources), withAddress, workspace)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                transaction.cancellation().check();
                appender.append(transaction, batch, Selection.firstRows(batch.size()), tids);
                Batch addresses = new Batch(batch.column(columns.size()));
                addresses.setSize(batch.size());
                origins.append(addresses);
            }
        }
        appender.finish();
    }

    /// Retires the old files and lists the new rows in the indexes. The caller holds the writer lock.
    ///
    /// The indexes are not touched sooner, because an updater that met a copy's key would wait for this transaction
    /// while holding the lock that this transaction needs.
    void swap(@Nullable IndexCleaner indexes) {
        List<FileEntry> latest = new ArrayList<>();
        Map<Integer, BitSet> deletedSince = new HashMap<>();
        for (FileRows.Source source : sources) {
            FileEntry file = requireNonNull(
                    store.manifest().findLatest(transaction, source.file().number()));
            latest.add(file);
            if (file.generation() != source.file().generation()) {
                deletedSince.put(file.number(), store.deleted(file));
            }
        }
        if (!deletedSince.isEmpty() && transaction.isolation() != Isolation.READ_COMMITTED) {
            throw PaxWriter.concurrentUpdate();
        }
        List<FileRows.Source> written = copies.stream()
                .map(file -> new FileRows.Source(file, new BitSet()))
                .toList();
        if (!deletedSince.isEmpty()) {
            deleteAgain(deletedSince, written);
        }
        store.retire(transaction, latest);
        if (indexes != null) {
            addEntries(indexes, written);
        }
    }

    @Override
    public void close() {
        origins.close();
    }

    private void deleteAgain(Map<Integer, BitSet> deletedSince, List<FileRows.Source> written) {
        int file = 0;
        int row = 0;
        try (BatchSource addresses = origins.read()) {
            for (Batch batch = addresses.next(); batch != null; batch = addresses.next()) {
                for (int i = 0; i < batch.size(); i++) {
                    long origin = batch.longs(0).get(i);
                    BitSet deleted = deletedSince.get(RowAddress.file(origin));
                    if (deleted != null && deleted.get(RowAddress.row(origin))) {
                        written.get(file).hidden().set(row);
                    }
                    if (++row == written.get(file).file().rows()) {
                        file++;
                        row = 0;
                    }
                }
            }
        }
        for (FileRows.Source copy : written) {
            if (!copy.hidden().isEmpty()) {
                store.writeVisimap(transaction, copy.file(), copy.hidden());
            }
        }
    }

    private void addEntries(IndexCleaner indexes, List<FileRows.Source> written) {
        FileRows rows = new FileRows(store, transaction, FileRows.wholeRow(store.spec()), written);
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            indexes.addEntries(
                    transaction, batch, batch.longs(batch.width() - 1).slots());
        }
    }
}

package rubus.pax.write;

import static java.util.Objects.requireNonNull;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.pax.format.PorcWriter;
import rubus.pax.format.StorageFormat;
import rubus.pax.options.PaxSettings;
import rubus.pax.proto.FileStatistics;
import rubus.pax.store.Directory;
import rubus.pax.store.FileEntry;
import rubus.pax.store.NewFile;
import rubus.pax.store.RowAddress;
import rubus.pax.store.Store;
import rubus.storage.table.ChunkFeeder;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Adds rows to new files, closing each when it is full or the command ends. It belongs to one thread and can be
/// reused by one transaction after another.
public final class FileAppender {
    private static final Logger LOG = LoggerFactory.getLogger(FileAppender.class);

    private final Store store;
    private final boolean clustered;
    private final boolean frozen;
    private final Consumer<FileEntry> finished;
    private @Nullable OpenFile open;

    /// @param frozen whether every snapshot is to see the files at once
    /// @param finished is told of each file once it is in the manifest
    public FileAppender(Store store, boolean clustered, boolean frozen, Consumer<FileEntry> finished) {
        this.store = store;
        this.clustered = clustered;
        this.frozen = frozen;
        this.finished = finished;
    }

    /// Adds the selected rows in order, and sets `tids[row]` to the address of each.
    public void append(Transaction transaction, Batch rows, Selection which, long[] tids) {
        for (int done = 0; done < which.size(); ) {
            if (open == null) {
                open = new OpenFile(transaction);
            }
            done += open.append(rows, which, done, tids);
        }
    }

    /// Closes the open file now.
    public void finish() {
        if (open != null) {
            open.finish();
        }
    }

    private final class OpenFile implements NewFile, TransactionListener {
        private final Transaction transaction;
        private final long xid;
        private final int number;
        private final ChunkFeeder chunks;
        private @Nullable PorcWriter writer;
        private volatile @Nullable FileEntry entry;

        OpenFile(Transaction transaction) {
            this.transaction = transaction;
            this.xid = transaction.xid();
            this.number = store.shared().begin(transaction, store, this);
            StorageFormat format = store.options().format();
            this.writer = new PorcWriter(
                    store.options().columns(),
                    format != null ? format : PaxSettings.get(PaxSettings.DEFAULT_STORAGE_FORMAT, transaction),
                    PaxSettings.writeLimits(transaction),
                    store.directory().sink(transaction, Directory.dataName(number)),
                    store.directory().sink(transaction, Directory.toastName(number)));
            this.chunks = new ChunkFeeder(
                    store.engine().chunks(),
                    store.spec().file(),
                    number,
                    store.spec().columns());
            transaction.addListener(this);
            transaction.atEndOfCommand(this::finish);
        }

        @Override
        public long xid() {
            return xid;
        }

        @Override
        public @Nullable FileEntry entry() {
            return entry;
        }

        @Override
        public FileEntry finish() {
            if (writer != null) {
                PorcWriter.Written written = writer.finish();
                chunks.finish();
                close();
                FileStatistics statistics =
                        written.statistics().toBuilder().setWriterXid(xid).build();
                FileEntry file = FileEntry.of(number, written.rows(), written.length(), statistics, clustered);
                store.manifest().add(transaction, file, frozen);
                entry = file;
                finished.accept(file);
                if (PaxSettings.get(PaxSettings.ENABLE_DEBUG, transaction)) {
                    LOG.info(
                            "wrote file {} of \"{}\": {} rows in {} groups, {} bytes",
                            number,
                            store.spec().name(),
                            file.rows(),
                            file.groups(),
                            file.bytes());
                }
            }
            return requireNonNull(entry);
        }

        @Override
        public void aborted() {
            close();
        }

        int append(Batch rows, Selection which, int from, long[] tids) {
            PorcWriter file = requireNonNull(writer);
            int firstRow = file.rows();
            int place = file.groupRows();
            int count = file.append(rows, which, from);
            chunks.add(rows, which, from, count, firstRow, place);
            for (int i = 0; i < count; i++) {
                tids[which.row(from + i)] = RowAddress.of(number, firstRow + i);
            }
            if (file.isFull()) {
                finish();
            }
            return count;
        }

        private void close() {
            writer = null;
            if (open == this) {
                open = null;
            }
        }
    }
}

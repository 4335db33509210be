package rubus.storage.engine;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.append.AppendFiles;
import rubus.storage.buffer.BufferPool;
import rubus.storage.buffer.PageRedo;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.sort.Parallel;
import rubus.storage.transaction.TransactionStore;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalDirectory;
import rubus.storage.wal.WalReader;

/// Repeats the log from the last checkpoint. Nothing is undone: the rows of a transaction with no commit record stay
/// where they are, invisible.
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    /// Each thread reads the whole log.
    private static final int MOST_THREADS = 4;

    private final WalDirectory directory;
    private final long run;
    private final BufferPool pool;
    private final TransactionStore store;
    private final AppendFiles appendFiles;

    private Recovery(
            WalDirectory directory, long run, BufferPool pool, TransactionStore store, AppendFiles appendFiles) {
        this.directory = directory;
        this.run = run;
        this.pool = pool;
        this.store = store;
        this.appendFiles = appendFiles;
    }

    /// Returns the end of the log.
    static long replay(
            WalDirectory directory,
            ControlFile control,
            int bytesPerThread,
            BufferPool pool,
            TransactionStore store,
            AppendFiles appendFiles) {
        long end = WalReader.secure(directory, control.redo(), control.run());
        requireWholeLog(directory, control, end);
        new Recovery(directory, control.run(), pool, store, appendFiles).replay(control.redo(), end, bytesPerThread);
        if (end > control.redo()) {
            LOG.info("recovered the log from {} to {}", WalDirectory.format(control.redo()), WalDirectory.format(end));
        }
        store.finishRecovery();
        return end;
    }

    /// Each thread sees to a share of the pages, and the first also to all that is not a page. They meet at
    /// truncations.
    private void replay(long start, long end, int bytesPerThread) {
        int shares = Math.clamp((end - start) / bytesPerThread, 1, Math.min(MOST_THREADS, Parallel.width()));
        List<WalReader> readers = Stream.generate(() -> new WalReader(directory, start, run))
                .limit(shares)
                .toList();
        try {
            WalReader first = readers.getFirst();
            while (first.position() < end) {
                Parallel.run(
                        shares,
                        share -> replayUntilTruncation(
                                readers.get(share), end, new PageRedo(pool, share, shares), share == 0),
                        () -> {});
                if (first.type() == RecordType.TRUNCATION) {
                    new PageRedo(pool, 0, 1).truncate(first.body());
                }
            }
        } finally {
            readers.forEach(WalReader::close);
        }
    }

    private void replayUntilTruncation(WalReader reader, long end, PageRedo pages, boolean isFirst) {
        while (reader.position() < end) {
            reader.nextSecured();
            RecordType type = reader.type();
            if (type == RecordType.PAGE_EDIT) {
                pages.edit(reader.body(), reader.position());
            } else if (type == RecordType.TRUNCATION) {
                return;
            } else if (isFirst) {
                redoOther(type, reader.body());
            }
        }
    }

    private void redoOther(RecordType type, ByteBuffer body) {
        switch (type) {
            case PAGE_EDIT, TRUNCATION -> throw new IllegalArgumentException(type + " concerns pages");
            case FILE_FATE -> store.redoFileFate(body);
            case COMMIT -> store.redoCommit(body);
            case RESERVATION -> store.redoReservation(body);
            case MULTIXACT -> store.redoMultiXact(body);
            case APPEND_WRITE -> appendFiles.redoWrite(body);
            case APPEND_SPARSE_WRITE -> appendFiles.redoSparseWrite(body);
            case APPEND_TRUNCATION -> appendFiles.redoTruncation(body);
            case APPEND_FATE -> appendFiles.redoFate(body);
            case APPEND_REMOVAL -> appendFiles.redoRemoval(body);
        }
    }

    /// A log that was cut short or removed has no later record to show it.
    private static void requireWholeLog(WalDirectory directory, ControlFile control, long end) {
        if (end < control.logged() || !directory.reaches(end)) {
            throw new SqlException(
                            SqlState.DATA_CORRUPTED,
                            "write-ahead log is missing or damaged at " + WalDirectory.format(end) + " in file \""
                                    + directory.fileAt(end) + "\"")
                    .detail("The control file shows that the log reached " + WalDirectory.format(control.logged())
                            + ".")
                    .hint("Restore the data directory from a backup.");
        }
    }
}

package rubus.storage.engine;

import java.nio.ByteBuffer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.storage.append.AppendFiles;
import rubus.storage.buffer.BufferPool;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.transaction.TransactionStore;
import rubus.storage.wal.WalDirectory;
import rubus.storage.wal.WalReader;

/// Repeats the log from the last checkpoint. Nothing is undone: the rows of a transaction with no commit record stay
/// where they are, invisible.
final class Recovery {
    private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

    private Recovery() {}

    /// Returns the end of the log.
    static long replay(
            WalDirectory directory,
            ControlFile control,
            BufferPool pool,
            TransactionStore store,
            AppendFiles appendFiles) {
        long end = WalReader.secure(directory, control.redo(), control.run());
        requireWholeLog(directory, control, end);
        try (WalReader reader = new WalReader(directory, control.redo(), control.run())) {
            while (reader.position() < end && reader.next()) {
                ByteBuffer body = reader.body();
                switch (reader.type()) {
                    case PAGE_EDIT -> pool.redoEdit(body, reader.position());
                    case TRUNCATION -> pool.redoTruncation(body);
                    case FILE_FATE -> store.redoFileFate(body);
                    case COMMIT -> store.redoCommit(body);
                    case RESERVATION -> store.redoReservation(body);
                    case MULTIXACT -> store.redoMultiXact(body);
                    case APPEND_WRITE -> appendFiles.redoWrite(body);
                    case APPEND_TRUNCATION -> appendFiles.redoTruncation(body);
                    case APPEND_FATE -> appendFiles.redoFate(body);
                    case APPEND_REMOVAL -> appendFiles.redoRemoval(body);
                }
            }

            if (end > control.redo()) {
                LOG.info(
                        "recovered the log from {} to {}",
                        WalDirectory.format(control.redo()),
                        WalDirectory.format(end));
            }
            store.finishRecovery();
            return end;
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

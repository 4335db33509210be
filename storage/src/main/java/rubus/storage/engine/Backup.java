package rubus.storage.engine;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Set;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.DataFile;
import rubus.storage.file.FileCache;
import rubus.storage.file.FileSystem;
import rubus.storage.wal.WalDirectory;
import rubus.storage.wal.WriteAheadLog;

/// Copies a data directory that is in use, so that the copy looks like the directory after a crash.
///
/// 1. No checkpoint follows the one that the copy starts from, so the log repairs whatever is read torn or stale.
/// 2. Writes that would bypass the log are logged while the files are being copied.
/// 3. The log is copied after the files, so it reaches past every change that they show.
/// 4. The control file comes last and says how far the log reaches, so an incomplete copy does not start.
final class Backup {
    private static final int BUFFER_BYTES = 1 << 20;

    /// Closing the lock file would give up the lock.
    private static final Set<String> LEFT_OUT = Set.of(
            StorageEngine.LOCK_FILE,
            StorageEngine.WAL_DIRECTORY,
            StorageEngine.TEMPORARY_DIRECTORY,
            ControlFile.PATH,
            "lost+found");

    private final Path source;
    private final Path target;
    private final WalDirectory log;
    private final FileSystem fileSystem;
    private final Cancellation cancellation;
    private final MemorySegment buffer = MemorySegment.ofArray(new byte[BUFFER_BYTES]);

    Backup(Path source, Path target, WalDirectory log, Cancellation cancellation) {
        this.source = source;
        this.target = target;
        this.log = log;
        this.fileSystem = log.fileSystem();
        this.cancellation = cancellation;
        if (target.startsWith(source)) {
            throw new SqlException(SqlState.INVALID_PARAMETER_VALUE, "cannot put a backup inside the data directory");
        }
    }

    void take(ControlFile control, FileCache files, WriteAheadLog wal) {
        if (fileSystem.exists(target)
                && !(fileSystem.isDirectory(target) && fileSystem.list(target).isEmpty())) {
            throw new SqlException(SqlState.DUPLICATE_FILE, "\"" + target + "\" exists and is not an empty directory");
        }
        fileSystem.createDirectories(copyOf(log.path()));
        long end;
        files.setBeingCopied(true);
        try {
            copyDirectory(source);
            end = wal.end();
        } finally {
            files.setBeingCopied(false);
        }
        wal.flush(end);
        for (long start = control.redo() - control.redo() % log.fileBytes(); start < end; start += log.fileBytes()) {
            copyFile(log.fileAt(start), end - start);
        }
        fileSystem.syncDirectory(copyOf(log.path()));
        control.withCheckpoint(control.redo(), end, control.counters(), control.writtenLengths())
                .write(fileSystem, target);
    }

    private void copyDirectory(Path directory) {
        fileSystem.createDirectories(copyOf(directory));
        for (Path entry : fileSystem.list(directory)) {
            if (LEFT_OUT.stream().map(source::resolve).anyMatch(entry::equals)) {
                continue;
            }
            try {
                if (fileSystem.isDirectory(entry)) {
                    copyDirectory(entry);
                } else {
                    copyFile(entry, Long.MAX_VALUE);
                }
            } catch (SqlException e) {
                // The log tells of a file that has been removed since it was listed.
                if (e.state() != SqlState.UNDEFINED_FILE || fileSystem.exists(entry)) {
                    throw e;
                }
            }
        }
        fileSystem.syncDirectory(copyOf(directory));
    }

    private void copyFile(Path file, long mostBytes) {
        try (DataFile from = fileSystem.openToRead(file);
                DataFile to = fileSystem.openOrCreate(copyOf(file))) {
            long length = Math.min(from.size(), mostBytes);
            for (long position = 0; position < length; position += BUFFER_BYTES) {
                cancellation.check();
                int count = from.read(position, buffer.asSlice(0, Math.min(BUFFER_BYTES, length - position)));
                to.write(position, buffer.asSlice(0, count));
            }
            to.sync();
        }
    }

    private Path copyOf(Path path) {
        return target.resolve(source.relativize(path));
    }
}

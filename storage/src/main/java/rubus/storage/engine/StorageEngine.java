package rubus.storage.engine;

import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import rubus.storage.append.AppendFiles;
import rubus.storage.buffer.BufferPool;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.DataFile;
import rubus.storage.file.FailStop;
import rubus.storage.file.FileCache;
import rubus.storage.file.FileSystem;
import rubus.storage.file.TemporaryFiles;
import rubus.storage.lock.LockManager;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStore;
import rubus.storage.wal.WalDirectory;
import rubus.storage.wal.WriteAheadLog;

/// An open data directory.
public final class StorageEngine implements AutoCloseable {
    static final String LOCK_FILE = "rubus.lock";
    static final String WAL_DIRECTORY = "pg_wal";
    static final String TEMPORARY_DIRECTORY = "pgsql_tmp";
    private static final int MAX_OPEN_FILES = 256;

    private final Path directory;
    private final FileSystem fileSystem;
    private final FailStop failStop;
    private final FileCache files;
    private final WriteAheadLog wal;
    private final WalDirectory walDirectory;
    private final BufferPool buffers;
    private final ChunkCache chunks;
    private final AppendFiles appendFiles;
    private final LockManager locks = new LockManager();
    private final TransactionStore store;
    private final TransactionManager transactions;
    private final TemporaryFiles temporaryFiles;
    private final Checkpointer checkpointer;
    private final List<PeriodicTask> background;

    /// What to give back at the end, the last taken first.
    private final Deque<Runnable> releases;

    private final AtomicBoolean closed = new AtomicBoolean();

    @SuppressWarnings("MustBeClosedChecker") // the arena is closed through `releases`
    private StorageEngine(Path directory, EngineConfig config, Deque<Runnable> releases) {
        this.directory = directory;
        this.releases = releases;
        fileSystem = config.fileSystem();
        failStop = new FailStop(config.onFailure());
        releases.push(lockDirectory(fileSystem, directory)::close);
        ControlFile control = readControlFile(directory, config);

        Arena arena = Arena.ofShared();
        releases.push(arena::close);
        files = new FileCache(fileSystem, directory, MAX_OPEN_FILES, failStop);
        releases.push(files::close);
        walDirectory = new WalDirectory(fileSystem, directory.resolve(WAL_DIRECTORY), control.walFileBytes());
        wal = new WriteAheadLog(walDirectory, arena, failStop);
        releases.push(wal::close);
        buffers = new BufferPool(files, wal, arena, config.bufferBytes(), control.writtenLengths());
        chunks = new ChunkCache(config.chunkCacheBytes());
        appendFiles = new AppendFiles(files, wal);
        store = new TransactionStore(wal, files, buffers, control.counters());

        long end = Recovery.replay(walDirectory, control, config.logBytesPerThread(), buffers, store, appendFiles);
        control = control.nextRun();
        wal.start(end, control.run());
        transactions = new TransactionManager(store, buffers, locks);
        appendFiles.finishRecovery(transactions);
        checkpointer = new Checkpointer(
                directory, config, failStop, files, wal, buffers, appendFiles, store, transactions, control);
        checkpointer.checkpointNow();

        temporaryFiles = new TemporaryFiles(fileSystem, directory.resolve(TEMPORARY_DIRECTORY));
        Duration period = config.backgroundPeriod();
        background = List.of(
                new PeriodicTask("rubus-wal-writer", period, failStop, wal::flushAll),
                new PeriodicTask("rubus-background-writer", period, failStop, buffers::cleanAhead),
                new PeriodicTask("rubus-file-remover", period, failStop, this::removeNeedlessFiles),
                new PeriodicTask("rubus-checkpointer", period, failStop, checkpointer::checkpointIfDue));
        background.forEach(PeriodicTask::start);
    }

    /// Opens a data directory, creating it if it is missing and recovering it if it was not shut down.
    public static StorageEngine open(Path directory, EngineConfig config) {
        Deque<Runnable> releases = new ArrayDeque<>();
        try {
            return new StorageEngine(directory.toAbsolutePath().normalize(), config, releases);
        } catch (RuntimeException e) {
            releaseAll(releases);
            throw e;
        }
    }

    public Path directory() {
        return directory;
    }

    public int segmentCount() {
        return checkpointer.control().segments();
    }

    public long systemIdentifier() {
        return checkpointer.control().systemIdentifier();
    }

    public FileSystem fileSystem() {
        return fileSystem;
    }

    public BufferPool buffers() {
        return buffers;
    }

    public AppendFiles appendFiles() {
        return appendFiles;
    }

    public ChunkCache chunks() {
        return chunks;
    }

    public LockManager locks() {
        return locks;
    }

    public TransactionManager transactions() {
        return transactions;
    }

    public TemporaryFiles temporaryFiles() {
        return temporaryFiles;
    }

    /// The end of the log, as `pg_current_wal_insert_lsn` shows it.
    public long walPosition() {
        return wal.end();
    }

    /// Returns when everything that was logged before the call is durable in the log.
    public void flushLog() {
        wal.flushAll();
    }

    /// Whether a failure to write has stopped the engine, so that nothing more can be logged.
    public boolean isStopped() {
        return failStop.isStopped();
    }

    /// Returns when everything that was logged before the call is durable outside the log.
    public void checkpoint() {
        checkpointer.checkpointNow();
    }

    /// Copies the data directory, while transactions go on, to a directory that is missing or empty. The copy has every
    /// commit that was acknowledged before the call.
    public void backUp(Path target, Cancellation cancellation) {
        Backup backup = new Backup(directory, target.toAbsolutePath().normalize(), walDirectory, cancellation);
        checkpointer.checkpointAndPause(control -> backup.take(control, files, wal));
    }

    /// Reads all that is stored about transactions, and fails if any of it is damaged.
    public void verifyTransactionLogs() {
        store.verify();
    }

    /// Whether a server has been started on a directory.
    public static boolean isDataDirectory(FileSystem fileSystem, Path directory) {
        return fileSystem.exists(directory.resolve(ControlFile.PATH))
                || fileSystem.exists(directory.resolve(WAL_DIRECTORY));
    }

    /// Takes a last checkpoint and gives up the directory. Sessions should have ended; any work that they still have in
    /// progress is lost as in a crash.
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        try {
            checkpointer.stop();
            background.forEach(PeriodicTask::close);
            if (!failStop.isStopped()) {
                transactions.settleFiles();
                store.releaseReservations();
                checkpointer.checkpointNow();
            }
        } finally {
            failStop.shutDown();
            releaseAll(releases);
        }
    }

    private void removeNeedlessFiles() {
        transactions.settleFiles();
        appendFiles.removeRetired();
    }

    private static void releaseAll(Deque<Runnable> releases) {
        Runnable release = releases.poll();
        if (release != null) {
            try {
                release.run();
            } finally {
                releaseAll(releases);
            }
        }
    }

    private static DataFile lockDirectory(FileSystem fileSystem, Path directory) {
        fileSystem.createDirectories(directory);
        DataFile lock = fileSystem.tryLock(directory.resolve(LOCK_FILE));
        if (lock == null) {
            throw new SqlException(
                            SqlState.LOCK_FILE_EXISTS,
                            "data directory \"" + directory + "\" is in use by another server")
                    .hint("Stop the other server, or choose another data directory.");
        }
        return lock;
    }

    private static ControlFile readControlFile(Path directory, EngineConfig config) {
        FileSystem fileSystem = config.fileSystem();
        if (fileSystem.exists(directory.resolve(ControlFile.PATH))) {
            return ControlFile.read(fileSystem, directory);
        }
        if (fileSystem.exists(directory.resolve(WAL_DIRECTORY)) || fileSystem.exists(directory.resolve("base"))) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED,
                    "data directory \"" + directory + "\" has data but no control file \"" + ControlFile.PATH + "\"");
        }
        return ControlFile.initial(config);
    }
}

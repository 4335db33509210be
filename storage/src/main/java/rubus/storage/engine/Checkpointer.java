package rubus.storage.engine;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import rubus.storage.append.AppendFiles;
import rubus.storage.buffer.BufferPool;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.FailStop;
import rubus.storage.file.FileCache;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Counters;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.TransactionStore;
import rubus.storage.wal.WriteAheadLog;

/// Takes checkpoints, one at a time, while transactions go on.
///
/// A checkpoint notes the end of the log, makes everything before that position durable in the other files, and then
/// records the position in the control file.
final class Checkpointer {
    /// A checkpoint that nobody waits for spreads its writes over this share of the way to the next.
    private static final double COMPLETION_TARGET = 0.5;

    private static final long PAUSE_NANOS = 20_000_000;

    private final Path directory;
    private final EngineConfig config;
    private final FailStop failStop;
    private final FileCache files;
    private final WriteAheadLog wal;
    private final BufferPool pool;
    private final AppendFiles appendFiles;
    private final TransactionStore store;
    private final TransactionManager transactions;
    private final ReentrantLock turn = new ReentrantLock();

    // Changed under `turn`.
    private volatile ControlFile control;
    private volatile long lastStart = System.nanoTime();

    private volatile boolean stopping;

    Checkpointer(
            Path directory,
            EngineConfig config,
            FailStop failStop,
            FileCache files,
            WriteAheadLog wal,
            BufferPool pool,
            AppendFiles appendFiles,
            TransactionStore store,
            TransactionManager transactions,
            ControlFile control) {
        this.directory = directory;
        this.config = config;
        this.failStop = failStop;
        this.files = files;
        this.wal = wal;
        this.pool = pool;
        this.appendFiles = appendFiles;
        this.store = store;
        this.transactions = transactions;
        this.control = control;
    }

    ControlFile control() {
        return control;
    }

    /// Takes a checkpoint as fast as possible, after hurrying any that is under way.
    void checkpointNow() {
        checkpoint(false);
    }

    /// Takes a checkpoint, and no other until `work` is done, so that the log from that checkpoint on is kept.
    void checkpointAndPause(Consumer<ControlFile> work) {
        turn.lock();
        try {
            checkpointNow();
            work.accept(control);
        } finally {
            turn.unlock();
        }
    }

    /// Takes a checkpoint if enough log has been written, or some has and enough time has passed.
    void checkpointIfDue() {
        if (!stopping && wal.end() > control.redo() && wayToNext(control.redo()) >= 1) {
            checkpoint(true);
        }
    }

    /// Ends the spreading of writes for good.
    void stop() {
        stopping = true;
    }

    private void checkpoint(boolean spread) {
        turn.lock();
        try {
            failStop.check();
            lastStart = System.nanoTime();
            long redo = store.beginCheckpoint();
            transactions.awaitCommitsInFlight();
            pool.writeDirtyPages(done -> {
                while (spread && isAheadOfSchedule(done, redo)) {
                    LockSupport.parkNanos(PAUSE_NANOS);
                }
            });
            Map<RelationFile, Integer> writtenLengths = pool.noteWrittenLengths();
            Counters counters = store.write();
            appendFiles.checkpoint();
            long logged = wal.end();
            wal.flush(logged);
            files.syncAll();
            record(control.withCheckpoint(redo, logged, counters, writtenLengths));
            store.finishCheckpoint(redo, counters, transactions.horizon());
            appendFiles.finishCheckpoint(redo);
            wal.recycle(redo, config.maxWalBytes());
        } finally {
            turn.unlock();
        }
    }

    private void record(ControlFile next) {
        failStop.check();
        try {
            next.write(config.fileSystem(), directory);
        } catch (SqlException e) {
            // Lack of space or descriptors strikes before the rename and leaves the old file in force.
            boolean harmless = e.state() == SqlState.DISK_FULL || e.state() == SqlState.INSUFFICIENT_RESOURCES;
            throw harmless ? e : failStop.stop(e);
        }
        control = next;
    }

    private boolean isAheadOfSchedule(double done, long redo) {
        return !stopping && !turn.hasQueuedThreads() && done < 1 && done * COMPLETION_TARGET > wayToNext(redo);
    }

    /// The log holds one interval and the part of the next that the checkpoint takes.
    private double wayToNext(long redo) {
        double interval = config.maxWalBytes() / (1 + COMPLETION_TARGET);
        double elapsed = (double) (System.nanoTime() - lastStart);
        return Math.max(
                (wal.end() - redo) / interval,
                elapsed / config.checkpointTimeout().toNanos());
    }
}

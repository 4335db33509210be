package rubus.storage.wal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.atomic.AtomicLong;
import rubus.storage.error.SqlException;
import rubus.storage.file.FailStop;

/// Appends records to a ring in memory and makes them durable on request.
///
/// The positions only rise, and durable ≤ written ≤ copied. Locks are taken in the order `appendLock`, `writeLock`;
/// neither is held during a sync.
public final class WriteAheadLog implements AutoCloseable {
    /// What [#appendUnlessCheckpointed] returns instead of a position.
    public static final long CHECKPOINT_INTERVENED = -1;

    private static final int RING_BYTES = 1 << 21;

    private final WalFiles files;
    private final FailStop failStop;
    private final GroupCommit group = new GroupCommit(this::writeAndSync);
    private final MemorySegment ring;
    private final Object appendLock = new Object();
    private final Object writeLock = new Object();
    private final AtomicLong lastUnflushedCommit = new AtomicLong();

    private long run;
    private volatile long redo;

    /// The end of the last whole record. Changed under `appendLock`, like `redo` and `copied`.
    private volatile long end;

    /// Runs ahead of `end` while a record waits for room in the ring.
    private volatile long copied;

    /// Changed under `writeLock`.
    private volatile long written;

    /// Until [#start], flushing does nothing, since recovery deals only in records that are on disk.
    public WriteAheadLog(WalDirectory directory, Arena arena, FailStop failStop) {
        this.files = new WalFiles(directory);
        this.failStop = failStop;
        this.ring = arena.allocate(RING_BYTES);
        group.reset(Long.MAX_VALUE);
    }

    /// Begins a run where recovery ended. Nothing may be appended until a checkpoint has recorded the run.
    public void start(long position, long run) {
        this.run = run;
        redo = position;
        written = position;
        copied = position;
        end = position;
        group.reset(position);
    }

    public long end() {
        return end;
    }

    /// Where recovery will start once the latest checkpoint has finished.
    public long redo() {
        return redo;
    }

    /// Moves the redo position to the end of the log and returns it.
    public long beginCheckpoint() {
        synchronized (appendLock) {
            redo = end;
            return redo;
        }
    }

    /// Returns the position after the record.
    public long append(WalRecord record) {
        record.checksumBody();
        synchronized (appendLock) {
            return copyToRing(record);
        }
    }

    /// Appends a record whose contents depend on the redo position, provided that this is still `assumedRedo`.
    public long appendUnlessCheckpointed(WalRecord record, long assumedRedo) {
        record.checksumBody();
        synchronized (appendLock) {
            return redo == assumedRedo ? copyToRing(record) : CHECKPOINT_INTERVENED;
        }
    }

    /// Returns once the log is durable up to a position, or up to its end if that comes first.
    public void flush(long position) {
        failStop.check();
        group.await(Math.min(position, end));
    }

    public void flushAll() {
        flush(end);
    }

    /// Notes a commit that becomes visible before it is durable.
    public void deferFlush(long commitEnd) {
        lastUnflushedCommit.accumulateAndGet(commitEnd, Math::max);
    }

    /// Flushes what must precede a page on disk: its last change, and any commit that a hint on it may speak of.
    public void flushForPage(long pageLsn) {
        flush(Math.max(pageLsn, lastUnflushedCommit.get()));
    }

    /// Stops the engine because memory and the log no longer agree, and returns the error to throw.
    public SqlException abandon(Throwable cause) {
        return failStop.stop(cause);
    }

    public boolean isStopped() {
        return failStop.isStopped();
    }

    /// Gives up the files before a finished checkpoint's redo position.
    public void recycle(long checkpointRedo, long budgetBytes) {
        files.recycle(checkpointRedo, budgetBytes);
    }

    @Override
    public void close() {
        files.close();
    }

    private long copyToRing(WalRecord record) {
        failStop.check();
        long position = end;
        record.seal(position, run, position - group.durable());
        int length = record.length();
        int done = 0;
        while (done < length) {
            long room = written + RING_BYTES - position;
            if (room == 0) {
                copied = position;
                writeOut();
                continue;
            }
            int offset = (int) (position % RING_BYTES);
            int count = (int) Math.min(Math.min(length - done, RING_BYTES - offset), room);
            MemorySegment.copy(record.array(), done, ring, ValueLayout.JAVA_BYTE, offset, count);
            done += count;
            position += count;
        }
        copied = position;
        end = position;
        return position;
    }

    private long writeOut() {
        synchronized (writeLock) {
            failStop.check();
            long target = copied;
            long position = written;
            try {
                while (position < target) {
                    long offset = position % RING_BYTES;
                    long count = Math.min(target - position, RING_BYTES - offset);
                    files.write(position, ring.asSlice(offset, count));
                    position += count;
                }
            } catch (RuntimeException e) {
                throw failStop.stop(e);
            }
            written = target;
            return target;
        }
    }

    private long writeAndSync() {
        long target = writeOut();
        try {
            files.sync();
        } catch (RuntimeException e) {
            throw failStop.stop(e);
        }
        return target;
    }
}

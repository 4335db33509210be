package rubus.storage.buffer;

import java.util.Objects;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.CachedFile;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.page.Page;
import rubus.storage.page.PageChecksum;

/// One fork of a relation, as an array of pages. The main fork must have been created by a transaction; the others
/// come into being when they are first extended.
///
/// A file grows in memory. Its pages, and the file itself, reach the disk when they are evicted or checkpointed.
public final class PagedFile {
    private static final int UNKNOWN = -1;

    private final BufferPool pool;
    private final RelationFile relation;
    private final Fork fork;
    private final CachedFile file;
    private final BlockTable table = new BlockTable();

    /// Shared by writes and exclusive for cutting or removing the file and for filling its holes, so that a write
    /// cannot undo one of those or be undone.
    private final ReentrantReadWriteLock shape = new ReentrantReadWriteLock();

    /// Changed under this object's lock.
    private volatile int blockCount = UNKNOWN;

    /// The file may not appear on disk before the record that tells recovery when to remove it.
    private volatile long creationLsn;

    private volatile boolean removed;

    PagedFile(BufferPool pool, RelationFile relation, Fork fork, CachedFile file) {
        this.pool = pool;
        this.relation = relation;
        this.fork = fork;
        this.file = file;
    }

    public RelationFile relation() {
        return relation;
    }

    public Fork fork() {
        return fork;
    }

    public BufferPool pool() {
        return pool;
    }

    /// One volatile read.
    public int blockCount() {
        int count = blockCount;
        return count != UNKNOWN ? count : measure(fork == Fork.MAIN);
    }

    /// Pins a block below [#blockCount], without locking it.
    public Buffer pin(int block) {
        Buffer buffer = table.get(block);
        return buffer != null && buffer.tryPin(this, block) ? buffer : load(block, true);
    }

    /// Whether pinning a block would need no read, as of a moment ago.
    public boolean isCached(int block) {
        return table.get(block) != null;
    }

    /// Adds a page of zeros and returns it pinned and exclusively locked.
    public Buffer extend() {
        return Objects.requireNonNull(extendBelow(Integer.MAX_VALUE), "a file has room for 64 TB");
    }

    /// Adds pages of zeros until there are at least `blocks`.
    public void extendTo(int blocks) {
        while (blockCount() < blocks) {
            try (Buffer added = extendBelow(blocks)) {
                if (added != null) {
                    added.unlockExclusive();
                }
            }
        }
    }

    /// Cuts the file, durably and for good. The caller's relation lock keeps everyone else away from the file.
    public void truncate(int blocks) {
        if (blocks < blockCount()) {
            pool.truncate(this, blocks);
        }
    }

    /// For filling a file that the current transaction created and that is still empty.
    public BulkWriter bulkWriter() {
        if (blockCount() != 0) {
            throw new IllegalStateException("only an empty file can be filled in bulk: " + this);
        }
        return new BulkWriter(this);
    }

    /// The path below the data directory.
    @Override
    public String toString() {
        return relation.path(fork);
    }

    /// The same in every run, so that a simulated failure can be repeated.
    int writeOrder() {
        return 31 * relation.hashCode() + fork.label().hashCode();
    }

    boolean exists() {
        return blockCount != UNKNOWN || file.exists();
    }

    synchronized void declareCreated(long lsn) {
        creationLsn = lsn;
        blockCount = 0;
    }

    void createOnDisk() {
        file.create();
    }

    /// Pins a block that the caller will replace whole, without reading it. The file grows to include it.
    Buffer pinToOverwrite(int block) {
        include(block);
        return load(block, false);
    }

    /// Writes a block that no record has touched. The page's header is changed.
    void writeDirectly(int block, Page page) {
        page.setLsn(0);
        pool.wal().flush(creationLsn);
        shape.readLock().lock();
        try {
            write(block, page);
        } finally {
            shape.readLock().unlock();
        }
        include(block);
    }

    /// Brings the file's [written length][WrittenLengths] up to what is on disk.
    void noteWrittenLength(Page scratch) {
        int end = fork == Fork.MAIN ? blockCount : UNKNOWN;
        for (boolean more = true; more && writtenLength() < end; ) {
            shape.writeLock().lock();
            try {
                more = !removed && pool.writtenLengths().advance(relation, file, scratch);
            } finally {
                shape.writeLock().unlock();
            }
        }
    }

    void sync() {
        file.sync();
    }

    /// Writes a copy of a frame's page, unless the page has ceased to exist.
    void writeBack(Buffer buffer, Page copy) {
        pool.wal().flushForPage(Math.max(copy.lsn(), creationLsn));
        shape.readLock().lock();
        try {
            if (table.get(buffer.block()) == buffer) {
                write(buffer.block(), copy);
            }
        } finally {
            shape.readLock().unlock();
        }
    }

    void forget(int block, Buffer buffer) {
        table.remove(block, buffer);
    }

    /// Shortens the file without logging it.
    void cut(int blocks) {
        discardFrom(blocks, () -> {
            blockCount = Math.min(measure(false), blocks);
            file.truncate((long) blocks * Page.SIZE);
        });
    }

    void remove() {
        discardFrom(0, () -> {
            removed = true;
            blockCount = UNKNOWN;
            file.delete();
        });
    }

    private synchronized void discardFrom(int firstBlock, Runnable changeFile) {
        shape.writeLock().lock();
        try {
            for (int block = firstBlock; block < table.limit(); block++) {
                Buffer buffer = table.get(block);
                if (buffer != null && table.remove(block, buffer) && buffer.tryDiscard(this, block)) {
                    pool.frames().release(buffer);
                }
            }
            if (fork == Fork.MAIN) {
                pool.writtenLengths().cut(relation, firstBlock);
            }
            changeFile.run();
        } finally {
            shape.writeLock().unlock();
        }
    }

    private synchronized int measure(boolean mustExist) {
        if (blockCount == UNKNOWN) {
            if (removed || (mustExist && !file.exists())) {
                throw new SqlException(
                        SqlState.UNDEFINED_FILE, "could not open file \"" + this + "\": No such file or directory");
            }
            blockCount = Math.max(writtenLength(), Math.toIntExact(Math.ceilDiv(file.size(), Page.SIZE)));
        }
        return blockCount;
    }

    private int writtenLength() {
        return fork == Fork.MAIN ? pool.writtenLengths().of(relation) : 0;
    }

    private synchronized void include(int block) {
        blockCount = Math.max(measure(false), block + 1);
    }

    /// Adds a page, unless the file already has `limit` of them.
    private @Nullable Buffer extendBelow(int limit) {
        Buffer buffer = pool.frames().claim();
        boolean added = false;
        try {
            buffer.page().bytes().fill((byte) 0);
            synchronized (this) {
                int block = blockCount();
                if (block >= limit) {
                    return null;
                }
                buffer.lockExclusive();
                buffer.assign(this, block);
                added = true;
                table.put(block, buffer);
                buffer.markDirty();
                blockCount = block + 1;
                return buffer;
            }
        } finally {
            if (!added) {
                pool.frames().release(buffer);
            }
        }
    }

    /// A frame enters the table only when its page is complete, so a hit never has to wait for a read.
    private Buffer load(int block, boolean read) {
        if (block < 0 || block >= blockCount()) {
            throw new SqlException(
                    SqlState.DATA_CORRUPTED,
                    "could not read block " + Integer.toUnsignedString(block) + " in file \"" + this
                            + "\": it has only " + blockCount() + " blocks");
        }
        Buffer frame = pool.frames().claim();
        boolean used = false;
        try {
            synchronized (pool.loadLock(this, block)) {
                for (Buffer present = table.get(block); present != null; present = table.get(block)) {
                    if (present.tryPin(this, block)) {
                        return present;
                    }
                    Buffer.awaitEviction();
                }
                if (read) {
                    read(block, frame.page());
                }
                frame.assign(this, block);
                used = true;
                table.put(block, frame);
                return frame;
            }
        } finally {
            if (!used) {
                pool.frames().release(frame);
            }
        }
    }

    private void read(int block, Page page) {
        // Asked first, since a checkpoint may fill a hole and count it in at any moment.
        boolean wasWritten = block < writtenLength();
        file.read((long) block * Page.SIZE, page.bytes());
        if (PageChecksum.isIntact(page, block)) {
            if (wasWritten && PageChecksum.isAbsent(page)) {
                throw invalidPage(block).detail("The page is all zeros, or the file ends before it.");
            }
            return;
        }
        if (fork != Fork.FREE_SPACE) {
            throw invalidPage(block)
                    .detail("The page has checksum " + page.getUnsignedShort(Page.CHECKSUM) + ", and its contents give "
                            + PageChecksum.of(page, block) + ".");
        }
        page.bytes().fill((byte) 0);
    }

    private SqlException invalidPage(int block) {
        return new SqlException(SqlState.DATA_CORRUPTED, "invalid page in block " + block + " of relation " + this);
    }

    private void write(int block, Page page) {
        PageChecksum.stamp(page, block);
        file.write((long) block * Page.SIZE, page.bytes());
    }
}

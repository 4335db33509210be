package rubus.storage.buffer;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleConsumer;
import rubus.storage.file.FileCache;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.page.Page;
import rubus.storage.wal.RecordType;
import rubus.storage.wal.WalRecord;
import rubus.storage.wal.WriteAheadLog;

/// The pages in memory, and the relation files that they belong to.
public final class BufferPool {
    /// Bytes that [#writeAddress] takes.
    static final int ADDRESS_BYTES = RelationFile.ENCODED_BYTES + 1 + Integer.BYTES;

    private static final int LOAD_LOCKS = 256;

    /// A checkpoint syncs after this many pages, so that no sync keeps the disk from the log for long.
    private static final int PAGES_BETWEEN_SYNCS = 1024;

    static final List<Fork> FORKS = List.of(Fork.values());

    private record ForkName(RelationFile relation, Fork fork) {}

    private record DirtyPage(Buffer buffer, long order) {}

    private final FileCache files;
    private final WriteAheadLog wal;
    private final Frames frames;
    private final WrittenLengths writtenLengths;
    private final Map<ForkName, PagedFile> handles = new ConcurrentHashMap<>();
    private final Object[] loadLocks = new Object[LOAD_LOCKS];

    /// Held from a truncation's record until the file is cut, so that no checkpoint falls between the two.
    private final Object truncationLock = new Object();

    /// @param writtenLengths what [#noteWrittenLengths] gave the checkpoint that recovery starts from
    public BufferPool(
            FileCache files, WriteAheadLog wal, Arena arena, long bytes, Map<RelationFile, Integer> writtenLengths) {
        this.writtenLengths = new WrittenLengths(writtenLengths);
        this.files = files;
        this.wal = wal;
        this.frames = new Frames(arena, bytes);
        Arrays.setAll(loadLocks, _ -> new Object());
    }

    /// The handle of a fork. Keep it: it stays valid until the file is dropped.
    public PagedFile file(RelationFile relation, Fork fork) {
        return handles.computeIfAbsent(
                new ForkName(relation, fork),
                _ -> new PagedFile(this, relation, fork, files.file(relation.path(fork))));
    }

    /// A reusable edit, for one thread at a time.
    public PageEdit newEdit() {
        return new PageEdit(wal);
    }

    /// Whether the relation's main fork exists, counting one whose creator is still running.
    public boolean exists(RelationFile relation) {
        PagedFile handle = handles.get(new ForkName(relation, Fork.MAIN));
        return handle != null
                ? handle.exists()
                : files.file(relation.path(Fork.MAIN)).exists();
    }

    /// Makes a relation exist, empty and so far in memory only. `lsn` ends the record that announces it.
    public void declareCreated(RelationFile relation, long lsn) {
        for (Fork fork : FORKS) {
            file(relation, fork).declareCreated(lsn);
        }
    }

    /// Gives a relation its main file, if no page has been written yet.
    public void createOnDisk(RelationFile relation) {
        file(relation, Fork.MAIN).createOnDisk();
    }

    /// Forgets a relation's pages and removes its files.
    public void remove(RelationFile relation) {
        for (Fork fork : FORKS) {
            file(relation, fork).remove();
            handles.remove(new ForkName(relation, fork));
        }
    }

    /// Writes every page that was changed before the call, in file order, and reports the share done after each.
    public void writeDirtyPages(DoubleConsumer progress) {
        List<DirtyPage> pages = new ArrayList<>();
        synchronized (truncationLock) {
            for (Buffer buffer : frames.dirty()) {
                pages.add(new DirtyPage(buffer, buffer.writeOrder()));
            }
        }
        pages.sort(Comparator.comparingLong(DirtyPage::order));
        for (int i = 1; i <= pages.size(); i++) {
            frames.writeOut(pages.get(i - 1).buffer(), true);
            if (i % PAGES_BETWEEN_SYNCS == 0) {
                files.syncAll();
            }
            progress.accept((double) i / pages.size());
        }
    }

    /// How many blocks each relation has on disk, none of them a hole. It holds once the files have been synced.
    public Map<RelationFile, Integer> noteWrittenLengths() {
        Page scratch = frames.borrowScratch();
        try {
            handles.values().stream()
                    .sorted(Comparator.comparingInt(PagedFile::writeOrder))
                    .forEach(file -> file.noteWrittenLength(scratch));
        } finally {
            frames.returnScratch(scratch);
        }
        return writtenLengths.all();
    }

    /// Writes pages that are about to be evicted, so that sessions do not have to. For one background thread.
    public void cleanAhead() {
        frames.cleanAhead();
    }

    void truncate(PagedFile file, int blocks) {
        WalRecord record = new WalRecord();
        writeAddress(record.start(RecordType.TRUNCATION, ADDRESS_BYTES), file, blocks);
        synchronized (truncationLock) {
            wal.flush(wal.append(record));
            try {
                file.cut(blocks);
            } catch (RuntimeException e) {
                // The file now holds outdated pages that only recovery will cut off.
                throw wal.abandon(e);
            }
        }
    }

    /// A page's address in the log: segment, database and node (4 bytes each), fork (1), block (4).
    static void writeAddress(ByteBuffer target, PagedFile file, int block) {
        file.relation().writeTo(target);
        target.put((byte) FORKS.indexOf(file.fork())).putInt(block);
    }

    FileCache files() {
        return files;
    }

    WriteAheadLog wal() {
        return wal;
    }

    WrittenLengths writtenLengths() {
        return writtenLengths;
    }

    Frames frames() {
        return frames;
    }

    /// Held while a page is read, so that it is read into one frame only.
    Object loadLock(PagedFile file, int block) {
        return loadLocks[(System.identityHashCode(file) + block) & (LOAD_LOCKS - 1)];
    }
}

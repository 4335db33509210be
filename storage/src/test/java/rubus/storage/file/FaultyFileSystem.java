package rubus.storage.file;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;

/// A disk in memory that can lose power, fill up and fail a sync.
///
/// What was synced survives a loss of power. Of the writes since, each sector of each survives or not by chance, so
/// they are lost, torn and reordered. So does each truncation, and each change to a directory that was not synced.
public final class FaultyFileSystem implements FileSystem {
    private static final int SECTOR_BYTES = 512;
    private static final long NEVER = Long.MAX_VALUE;

    /// A write, or without bytes a truncation.
    private record Change(int position, @Nullable Bytes bytes) {}

    private static final class Contents {
        private byte[] bytes = new byte[0];
        private int size;

        void apply(Change change) {
            if (change.bytes == null) {
                resize(change.position);
                return;
            }
            resize(Math.max(size, change.position + change.bytes.length()));
            System.arraycopy(
                    change.bytes.array(), change.bytes.offset(), bytes, change.position, change.bytes.length());
        }

        void resize(int newSize) {
            if (newSize > bytes.length) {
                bytes = Arrays.copyOf(bytes, Math.max(newSize, bytes.length + bytes.length / 2));
            } else if (newSize < size) {
                Arrays.fill(bytes, newSize, size, (byte) 0);
            }
            size = newSize;
        }

        Contents copy() {
            Contents copy = new Contents();
            copy.bytes = Arrays.copyOf(bytes, size);
            copy.size = size;
            return copy;
        }
    }

    /// What reads see is `cached`: what is `durable`, with the `unsynced` changes and any that a failed sync dropped.
    private record Inode(boolean directory, Contents cached, Contents durable, List<Change> unsynced) {
        Inode(boolean directory, Contents contents) {
            this(directory, contents.copy(), contents, new ArrayList<>());
        }

        void apply(Change change) {
            cached.apply(change);
            unsynced.add(change);
        }
    }

    private final Map<Path, Inode> names = new TreeMap<>();
    private final Map<Path, Inode> syncedNames = new TreeMap<>();
    private final Set<Path> locked = new HashSet<>();
    private long changesUntilPowerLoss = NEVER;
    private long changesUntilFull = NEVER;
    private long syncsUntilFailure = NEVER;
    private Predicate<Path> sharesSpace = _ -> true;
    private Predicate<Path> ignoresSync = _ -> false;
    private int openFiles;
    private int syncs;

    /// Makes every operation fail after this many more writes, syncs and changes to directories.
    public synchronized void losePowerAfter(long changes) {
        changesUntilPowerLoss = changes;
    }

    /// Makes one sync fail, after some that succeed. As on Linux, the writes that it was for never become durable.
    public synchronized void failSyncAfter(long successes) {
        syncsUntilFailure = successes;
    }

    /// After this many more changes, the files that pass a test can neither be created nor grow.
    public synchronized void fillAfter(long changes, Predicate<Path> affected) {
        changesUntilFull = changes;
        sharesSpace = affected;
    }

    public synchronized void freeSpace() {
        changesUntilFull = NEVER;
    }

    /// Has the syncs of some files and directories do nothing, as if the server had left them out.
    public synchronized void ignoreSyncs(Predicate<Path> which) {
        ignoresSync = which;
    }

    public synchronized boolean hasPower() {
        return changesUntilPowerLoss > 0;
    }

    public synchronized int openFiles() {
        return openFiles;
    }

    public synchronized int syncs() {
        return syncs;
    }

    /// Cuts the power and returns the disk as the next start finds it.
    public synchronized FaultyFileSystem afterPowerLoss(Random random) {
        FaultyFileSystem disk = successor();
        Set<Path> paths = new TreeSet<>(names.keySet());
        paths.addAll(syncedNames.keySet());
        IdentityHashMap<Inode, Boolean> renameSurvives = new IdentityHashMap<>();
        for (Path path : paths) {
            Inode decider = Objects.requireNonNullElse(names.get(path), syncedNames.get(path));
            Inode inode = (renameSurvives.computeIfAbsent(decider, _ -> random.nextBoolean()) ? names : syncedNames)
                    .get(path);
            if (inode != null && disk.exists(Objects.requireNonNull(path.getParent()))) {
                disk.names.put(path, torn(inode, random));
            }
        }
        disk.syncedNames.putAll(disk.names);
        return disk;
    }

    /// Ends the process and returns the disk as the next start finds it: nothing is lost yet, nor synced.
    public synchronized FaultyFileSystem afterKill() {
        FaultyFileSystem disk = successor();
        disk.names.putAll(names);
        disk.syncedNames.putAll(syncedNames);
        return disk;
    }

    public synchronized void flipBit(Path path, int offset) {
        Contents contents = existing(path).cached;
        contents.bytes[offset] ^= 4;
        Inode flipped = new Inode(false, contents);
        names.put(path, flipped);
        syncedNames.put(path, flipped);
    }

    private FaultyFileSystem successor() {
        changesUntilPowerLoss = 0;
        FaultyFileSystem disk = new FaultyFileSystem();
        disk.ignoresSync = ignoresSync;
        return disk;
    }

    private static Inode torn(Inode inode, Random random) {
        Contents result = inode.durable.copy();
        double survival = random.nextInt(5) / 4.0;
        for (Change change : inode.unsynced) {
            if (change.bytes == null && random.nextDouble() < survival) {
                result.apply(change);
            }
            for (int done = 0, next; change.bytes != null && done < change.bytes.length(); done = next) {
                next = Math.min(change.bytes.length(), done + SECTOR_BYTES - (change.position + done) % SECTOR_BYTES);
                if (random.nextDouble() < survival) {
                    result.apply(new Change(change.position + done, change.bytes.slice(done, next)));
                }
            }
        }
        if (!inode.unsynced.isEmpty() && random.nextBoolean()) {
            result.resize(inode.cached.size);
        }
        return new Inode(inode.directory, result);
    }

    @Override
    public synchronized DataFile open(Path path) {
        requirePower();
        return new OpenFile(existing(path), path);
    }

    @Override
    public synchronized DataFile openOrCreate(Path path) {
        create(path, false);
        return open(path);
    }

    @Override
    public synchronized boolean exists(Path path) {
        return path.getParent() == null || names.containsKey(path);
    }

    @Override
    public synchronized boolean isDirectory(Path path) {
        return names.containsKey(path) && existing(path).directory;
    }

    @Override
    public synchronized void createDirectory(Path path) {
        create(path, true);
    }

    @Override
    public synchronized List<Path> list(Path directory) {
        return names.keySet().stream().filter(path -> isIn(directory, path)).toList();
    }

    @Override
    public synchronized boolean delete(Path path) {
        change();
        if (isDirectory(path) && !list(path).isEmpty()) {
            throw new SqlException(SqlState.IO_ERROR, "could not remove file \"" + path + "\": Directory not empty");
        }
        return names.remove(path) != null;
    }

    @Override
    public synchronized void rename(Path from, Path to) {
        change();
        names.put(to, existing(from));
        names.remove(from);
    }

    @Override
    public synchronized void syncDirectory(Path directory) {
        if (beginSync(directory, List.of())) {
            syncedNames.keySet().removeIf(path -> isIn(directory, path));
            list(directory).forEach(path -> syncedNames.put(path, existing(path)));
        }
    }

    @Override
    public synchronized @Nullable DataFile tryLock(Path path) {
        return locked.add(path) ? openOrCreate(path) : null;
    }

    private static boolean isIn(Path directory, Path path) {
        return path.getNameCount() == directory.getNameCount() + 1 && path.startsWith(directory);
    }

    private void create(Path path, boolean directory) {
        if (!exists(path)) {
            change();
            if (!exists(Objects.requireNonNull(path.getParent()))) {
                throw missing(path);
            }
            if (isFull(path)) {
                throw full(path);
            }
            names.put(path, new Inode(directory, new Contents()));
        }
    }

    private Inode existing(Path path) {
        Inode inode = names.get(path);
        if (inode == null) {
            throw missing(path);
        }
        return inode;
    }

    private boolean isFull(Path path) {
        return changesUntilFull < 0 && sharesSpace.test(path);
    }

    private static SqlException missing(Path path) {
        return new SqlException(SqlState.UNDEFINED_FILE, "could not open file \"" + path + "\"");
    }

    private static SqlException full(Path path) {
        return new SqlException(
                SqlState.DISK_FULL, "could not write to file \"" + path + "\": No space left on device");
    }

    private void requirePower() {
        if (!hasPower()) {
            throw new SqlException(SqlState.IO_ERROR, "the disk has no power");
        }
    }

    private void change() {
        requirePower();
        changesUntilPowerLoss--;
        changesUntilFull--;
    }

    /// Returns whether the sync is to take effect.
    private boolean beginSync(Path path, List<Change> unsynced) {
        change();
        syncs++;
        if (syncsUntilFailure-- == 0) {
            if (!unsynced.isEmpty()) {
                unsynced.clear();
            }
            throw new SqlException(SqlState.IO_ERROR, "could not fsync file \"" + path + "\": Input/output error");
        }
        return !ignoresSync.test(path);
    }

    private final class OpenFile implements DataFile {
        private final Inode inode;
        private final Path path;
        private boolean closed;

        OpenFile(Inode inode, Path path) {
            this.inode = inode;
            this.path = path;
            openFiles++;
        }

        @Override
        public int read(long position, MemorySegment target) {
            synchronized (FaultyFileSystem.this) {
                int count = Math.clamp(size() - position, 0, (int) target.byteSize());
                if (count > 0) {
                    MemorySegment.copy(inode.cached.bytes, (int) position, target, ValueLayout.JAVA_BYTE, 0, count);
                }
                return count;
            }
        }

        /// A full disk takes the first sector of what would make the file longer.
        @Override
        public void write(long position, MemorySegment source) {
            synchronized (FaultyFileSystem.this) {
                long size = size();
                change();
                boolean fits = position + source.byteSize() <= size || !isFull(path);
                long count =
                        fits ? source.byteSize() : Math.clamp(size + SECTOR_BYTES - position, 0, source.byteSize() - 1);
                if (count > 0) {
                    inode.apply(new Change(
                            (int) position, Bytes.of(source.asSlice(0, count).toArray(ValueLayout.JAVA_BYTE))));
                }
                if (!fits) {
                    throw full(path);
                }
            }
        }

        @Override
        public long size() {
            synchronized (FaultyFileSystem.this) {
                requirePower();
                if (closed) {
                    throw new IllegalStateException(path + " is closed");
                }
                return inode.cached.size;
            }
        }

        @Override
        public void truncate(long size) {
            synchronized (FaultyFileSystem.this) {
                int kept = (int) Math.min(size, size());
                change();
                inode.apply(new Change(kept, null));
            }
        }

        @Override
        public void sync() {
            synchronized (FaultyFileSystem.this) {
                int size = (int) size();
                if (beginSync(path, inode.unsynced)) {
                    inode.unsynced.forEach(inode.durable::apply);
                    inode.unsynced.clear();
                    inode.durable.resize(size);
                }
            }
        }

        @Override
        public void close() {
            synchronized (FaultyFileSystem.this) {
                if (!closed) {
                    closed = true;
                    openFiles--;
                    locked.remove(path);
                }
            }
        }
    }
}

package rubus.storage.file;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// A disk in memory that can lose power.
///
/// What was synced survives. Of the writes since, each sector survives or not by chance, and so does each change to a
/// directory that was not synced.
public final class FaultyFileSystem implements FileSystem {
    private static final int SECTOR_BYTES = 512;

    private static final class Inode {
        final boolean directory;
        byte[] bytes = new byte[0];
        int size;
        byte[] synced = new byte[0];

        Inode(boolean directory) {
            this.directory = directory;
        }
    }

    private final Map<Path, Inode> names = new TreeMap<>();
    private final Map<Path, Inode> syncedNames = new TreeMap<>();
    private final Set<Path> locked = new HashSet<>();
    private long changesUntilPowerLoss = Long.MAX_VALUE;
    private boolean failsNextSync;
    private int openFiles;
    private int syncs;

    /// Makes every operation fail after this many more writes, syncs and changes to directories.
    public synchronized void losePowerAfter(long changes) {
        changesUntilPowerLoss = changes;
    }

    /// Makes one sync fail, as a disk with a bad sector would.
    public synchronized void failNextSync() {
        failsNextSync = true;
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
        changesUntilPowerLoss = 0;
        Set<Path> paths = new TreeSet<>(names.keySet());
        paths.addAll(syncedNames.keySet());
        Map<Inode, Boolean> renameSurvives = new HashMap<>();
        FaultyFileSystem disk = new FaultyFileSystem();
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
        changesUntilPowerLoss = 0;
        FaultyFileSystem disk = new FaultyFileSystem();
        disk.names.putAll(names);
        disk.syncedNames.putAll(syncedNames);
        return disk;
    }

    public synchronized void flipBit(Path path, int offset) {
        Inode inode = existing(path);
        inode.bytes[offset] ^= 4;
        inode.synced = Arrays.copyOf(inode.bytes, inode.size);
    }

    private static Inode torn(Inode inode, Random random) {
        Inode result = new Inode(inode.directory);
        result.size = random.nextBoolean() ? inode.size : inode.synced.length;
        result.bytes = Arrays.copyOf(inode.synced, result.size);
        double survival = random.nextInt(5) / 4.0;
        int common = Math.min(result.size, inode.size);
        for (int offset = 0; offset < common; offset += SECTOR_BYTES) {
            if (random.nextDouble() < survival) {
                System.arraycopy(inode.bytes, offset, result.bytes, offset, Math.min(SECTOR_BYTES, common - offset));
            }
        }
        result.synced = result.bytes.clone();
        return result;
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
    public synchronized void createDirectory(Path path) {
        create(path, true);
    }

    @Override
    public synchronized List<Path> list(Path directory) {
        return names.keySet().stream()
                .filter(path -> directory.equals(path.getParent()))
                .toList();
    }

    @Override
    public synchronized boolean delete(Path path) {
        change();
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
        beginSync();
        syncedNames.keySet().removeIf(path -> directory.equals(path.getParent()));
        list(directory).forEach(path -> syncedNames.put(path, existing(path)));
    }

    @Override
    public synchronized @Nullable DataFile tryLock(Path path) {
        return locked.add(path) ? openOrCreate(path) : null;
    }

    private void create(Path path, boolean directory) {
        if (!exists(path)) {
            change();
            if (!exists(Objects.requireNonNull(path.getParent()))) {
                throw missing(path);
            }
            names.put(path, new Inode(directory));
        }
    }

    private Inode existing(Path path) {
        Inode inode = names.get(path);
        if (inode == null) {
            throw missing(path);
        }
        return inode;
    }

    private static SqlException missing(Path path) {
        return new SqlException(SqlState.UNDEFINED_FILE, "could not open file \"" + path + "\"");
    }

    private void requirePower() {
        if (!hasPower()) {
            throw new SqlException(SqlState.IO_ERROR, "the disk has no power");
        }
    }

    private void change() {
        requirePower();
        changesUntilPowerLoss--;
    }

    private void beginSync() {
        change();
        syncs++;
        if (failsNextSync) {
            failsNextSync = false;
            throw new SqlException(SqlState.IO_ERROR, "could not fsync file: Input/output error");
        }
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
                    MemorySegment.copy(inode.bytes, (int) position, target, ValueLayout.JAVA_BYTE, 0, count);
                }
                return count;
            }
        }

        @Override
        public void write(long position, MemorySegment source) {
            synchronized (FaultyFileSystem.this) {
                int end = (int) Math.max(size(), position + source.byteSize());
                change();
                if (end > inode.bytes.length) {
                    inode.bytes = Arrays.copyOf(inode.bytes, 2 * end);
                }
                MemorySegment.copy(
                        source, ValueLayout.JAVA_BYTE, 0, inode.bytes, (int) position, (int) source.byteSize());
                inode.size = end;
            }
        }

        @Override
        public long size() {
            synchronized (FaultyFileSystem.this) {
                requirePower();
                if (closed) {
                    throw new IllegalStateException(path + " is closed");
                }
                return inode.size;
            }
        }

        @Override
        public void truncate(long size) {
            synchronized (FaultyFileSystem.this) {
                int kept = (int) Math.min(size, size());
                change();
                inode.bytes = Arrays.copyOf(inode.bytes, kept);
                inode.size = kept;
            }
        }

        @Override
        public void sync() {
            synchronized (FaultyFileSystem.this) {
                int size = (int) size();
                beginSync();
                inode.synced = Arrays.copyOf(inode.bytes, size);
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

package rubus.storage.file;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Keeps a bounded number of a data directory's files open, and remembers what the next checkpoint has to sync.
public final class FileCache implements AutoCloseable {
    private final FileSystem fileSystem;
    private final Path root;
    private final int maxOpen;
    private final FailStop failStop;
    private final Set<CachedFile> unsyncedFiles = ConcurrentHashMap.newKeySet();
    private final Set<Path> unsyncedDirectories = ConcurrentHashMap.newKeySet();

    /// Held while syncing, so that nobody is told of success while another thread is being told of the failure.
    private final Object directorySync = new Object();

    /// Least recently used first. Guarded by this object, like the descriptors.
    private final LinkedHashMap<CachedFile, Descriptor> open = new LinkedHashMap<>(16, 0.75f, true);

    private volatile boolean isBeingCopied;

    /// An open file and the number of threads that are using it.
    final class Descriptor implements AutoCloseable {
        final DataFile file;
        private int users;
        private boolean evicted;

        private Descriptor(DataFile file) {
            this.file = file;
        }

        @Override
        public void close() {
            synchronized (FileCache.this) {
                if (--users == 0 && evicted) {
                    file.close();
                }
            }
        }

        private void evict() {
            evicted = true;
            if (users == 0) {
                file.close();
            }
        }
    }

    public FileCache(FileSystem fileSystem, Path root, int maxOpen, FailStop failStop) {
        this.fileSystem = fileSystem;
        this.root = root;
        this.maxOpen = maxOpen;
        this.failStop = failStop;
    }

    /// A handle for a file, which need not exist. A file should have one handle at a time.
    public CachedFile file(String relativePath) {
        return new CachedFile(this, root.resolve(relativePath));
    }

    /// The names in a directory.
    public List<String> list(String relativePath) {
        return fileSystem.list(root.resolve(relativePath)).stream()
                .map(path -> path.getFileName().toString())
                .toList();
    }

    /// Whether a backup may already have copied any file. A write that would bypass the log must ask once it is done,
    /// and be logged if so.
    public boolean isBeingCopied() {
        return isBeingCopied;
    }

    public void setBeingCopied(boolean value) {
        isBeingCopied = value;
    }

    /// Makes every write, creation and removal that has finished durable.
    public void syncAll() {
        drain(unsyncedFiles, Comparator.comparing(CachedFile::path), this::syncContents);
        syncDirectories();
    }

    @Override
    public synchronized void close() {
        open.values().forEach(Descriptor::evict);
        open.clear();
    }

    boolean exists(CachedFile file) {
        return fileSystem.exists(file.path());
    }

    /// Opens the file, or returns null if it is missing.
    synchronized @Nullable Descriptor useIfPresent(CachedFile file) {
        return open.containsKey(file) || exists(file) ? use(file) : null;
    }

    /// Opens the file, and creates it if it is missing.
    synchronized Descriptor use(CachedFile file) {
        Descriptor descriptor = open.get(file);
        if (descriptor == null) {
            if (open.size() >= maxOpen) {
                open.pollFirstEntry().getValue().evict();
            }
            fileSystem.createDirectories(Objects.requireNonNull(file.path().getParent()));
            descriptor = new Descriptor(fileSystem.openOrCreate(file.path()));
            open.put(file, descriptor);
        }
        descriptor.users++;
        return descriptor;
    }

    synchronized void delete(CachedFile file) {
        Descriptor descriptor = open.remove(file);
        if (descriptor != null) {
            descriptor.evict();
        }
        unsyncedFiles.remove(file);
        fileSystem.delete(file.path());
        nameChanged(file);
    }

    void contentsChanged(CachedFile file) {
        unsyncedFiles.add(file);
    }

    /// The directories further up count too: a process that was killed may have made them without syncing them.
    void nameChanged(CachedFile file) {
        for (Path above = file.path().getParent(); above != null && above.startsWith(root); above = above.getParent()) {
            unsyncedDirectories.add(above);
        }
    }

    void syncContents(CachedFile file) {
        try (Descriptor descriptor = useIfPresent(file)) {
            if (descriptor != null) {
                synchronized (descriptor) {
                    syncOrStop(descriptor.file::sync);
                }
            }
        }
    }

    void syncDirectories() {
        synchronized (directorySync) {
            drain(unsyncedDirectories, Comparator.naturalOrder(), directory -> {
                if (fileSystem.exists(directory)) {
                    syncOrStop(() -> fileSystem.syncDirectory(directory));
                }
            });
        }
    }

    private void syncOrStop(Runnable sync) {
        failStop.check();
        try {
            sync.run();
        } catch (SqlException e) {
            // Running out of descriptors happens before the fsync, so it loses nothing.
            throw e.state() == SqlState.INSUFFICIENT_RESOURCES ? e : failStop.stop(e);
        }
    }

    /// Each element leaves the set before its turn, so that a change during the sync puts it back.
    private static <T> void drain(Set<T> pending, Comparator<T> order, Consumer<T> sync) {
        for (T element : pending.stream().sorted(order).toList()) {
            pending.remove(element);
            try {
                sync.accept(element);
            } catch (RuntimeException e) {
                pending.add(element);
                throw e;
            }
        }
    }
}

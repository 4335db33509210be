package rubus.storage.file;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/// A file of a [FileCache]. It reads as empty while it is missing, is created by the first write, and is synced by the
/// next checkpoint.
public final class CachedFile {
    private final FileCache cache;
    private final Path path;
    private volatile boolean nameRegistered;

    CachedFile(FileCache cache, Path path) {
        this.cache = cache;
        this.path = path;
    }

    Path path() {
        return path;
    }

    public boolean exists() {
        return cache.exists(this);
    }

    public long size() {
        try (FileCache.Descriptor descriptor = cache.useIfPresent(this)) {
            return descriptor == null ? 0 : descriptor.file.size();
        }
    }

    /// Fills `target`, with zeros for what lies past the end of the file.
    public void read(long position, MemorySegment target) {
        target.asSlice(readAvailable(position, target)).fill((byte) 0);
    }

    /// Returns the number of bytes read, which is less than `target` holds only at the end of the file.
    public int readAvailable(long position, MemorySegment target) {
        try (FileCache.Descriptor descriptor = cache.useIfPresent(this)) {
            return descriptor == null ? 0 : descriptor.file.read(position, target);
        }
    }

    public void create() {
        cache.use(this).close();
        syncAtCheckpoint();
    }

    public void write(long position, MemorySegment source) {
        try (FileCache.Descriptor descriptor = cache.use(this)) {
            descriptor.file.write(position, source);
        }
        syncAtCheckpoint();
    }

    public void truncate(long size) {
        try (FileCache.Descriptor descriptor = cache.useIfPresent(this)) {
            if (descriptor != null) {
                descriptor.file.truncate(size);
                syncAtCheckpoint();
            }
        }
    }

    /// Makes the file's contents and its name durable now.
    public void sync() {
        cache.syncContents(this);
        cache.syncDirectories();
    }

    public void delete() {
        cache.delete(this);
        nameRegistered = false;
    }

    /// Has the next checkpoint sync the file and its name, as every change does.
    public void syncAtCheckpoint() {
        cache.contentsChanged(this);
        if (!nameRegistered) {
            cache.nameChanged(this);
            nameRegistered = true;
        }
    }
}

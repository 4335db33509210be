package rubus.storage.file;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/// Files for data that does not fit in memory. They are never synced, and a restart removes any that are left.
public final class TemporaryFiles {
    private final FileSystem fileSystem;
    private final Path directory;
    private final AtomicLong created = new AtomicLong();

    /// Takes over a directory and empties it.
    public TemporaryFiles(FileSystem fileSystem, Path directory) {
        this.fileSystem = fileSystem;
        this.directory = directory;
        fileSystem.createDirectories(directory);
        fileSystem.list(directory).forEach(fileSystem::delete);
    }

    /// An empty file, which is removed when it is closed.
    public DataFile create() {
        Path path = directory.resolve("pgsql_tmp" + created.getAndIncrement());
        return new RemovedOnClose(fileSystem, path, fileSystem.openOrCreate(path));
    }

    private record RemovedOnClose(FileSystem fileSystem, Path path, DataFile file) implements DataFile {
        @Override
        public int read(long position, MemorySegment target) {
            return file.read(position, target);
        }

        @Override
        public void write(long position, MemorySegment source) {
            file.write(position, source);
        }

        @Override
        public long size() {
            return file.size();
        }

        @Override
        public void truncate(long size) {
            file.truncate(size);
        }

        @Override
        public void sync() {
            file.sync();
        }

        @Override
        public void close() {
            file.close();
            fileSystem.delete(path);
        }
    }
}

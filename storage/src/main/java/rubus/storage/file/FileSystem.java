package rubus.storage.file;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The few operations on files that storage needs. Implementations are thread-safe.
public interface FileSystem {
    /// Opens a file that must exist, for reading and writing.
    DataFile open(Path path);

    /// Opens a file for reading and writing, and creates it empty if it is missing.
    DataFile openOrCreate(Path path);

    /// Opens a file that must exist and need not be writable.
    default DataFile openToRead(Path path) {
        return open(path);
    }

    boolean exists(Path path);

    boolean isDirectory(Path path);

    /// Creates one directory, unless it exists.
    void createDirectory(Path path);

    /// A directory's entries in order of name; none if the directory is missing.
    List<Path> list(Path directory);

    /// Removes a file or an empty directory, and tells whether there was one.
    boolean delete(Path path);

    /// Atomically gives a file another name, replacing any file that has it.
    void rename(Path from, Path to);

    /// Makes the creations, removals and renames in a directory durable.
    void syncDirectory(Path directory);

    /// Claims a file against every other claimant, in any process, until the result is closed or the process ends.
    /// Returns null if the file is taken.
    @Nullable
    DataFile tryLock(Path path);

    /// Creates a directory and its missing parents, durably.
    default void createDirectories(Path path) {
        Path parent = path.toAbsolutePath().getParent();
        if (parent != null && !exists(path)) {
            createDirectories(parent);
            createDirectory(path);
            syncDirectory(parent);
        }
    }
}

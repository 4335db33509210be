package rubus.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// What a server does with its directory before the storage engine has it, and after.
final class DataDirectories {
    /// A first start makes the lock file before anything else, and a copy of a data directory may lack it.
    private static final Set<String> MARKS_OF_DATA = Set.of("rubus.lock", "pg_wal");

    private static final Set<String> HARMLESS_FILES =
            Set.of("postgresql.conf", "server.crt", "server.key", "lost+found", ".DS_Store", ".gitignore", ".gitkeep");

    private DataDirectories() {}

    /// A mistyped path must not scatter a database among someone's files.
    static void requireDataOrEmpty(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return;
        }
        try (Stream<Path> entries = Files.list(directory)) {
            List<String> names =
                    entries.map(entry -> entry.getFileName().toString()).toList();
            if (names.stream().noneMatch(MARKS_OF_DATA::contains) && !HARMLESS_FILES.containsAll(names)) {
                throw new StartupException("directory \"" + directory
                        + "\" is not empty and is not a data directory; choose a new or empty one");
            }
        }
    }

    static void remove(Path directory) {
        try (Stream<Path> files = Files.walk(directory)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

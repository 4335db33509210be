package rubus.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static rubus.catalog.setting.ConnectionSettings.PORT;
import static rubus.catalog.setting.ConnectionSettings.SCRAM_ITERATIONS;
import static rubus.catalog.setting.PresetSettings.DATA_DIRECTORY;
import static rubus.catalog.setting.ResourceSettings.CHUNK_CACHE_SIZE;
import static rubus.catalog.setting.ResourceSettings.SHARED_BUFFERS;
import static rubus.catalog.setting.WalSettings.CHECKPOINT_TIMEOUT;
import static rubus.catalog.setting.WalSettings.FSYNC;
import static rubus.catalog.setting.WalSettings.MAX_WAL_SIZE;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.Plugins;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.setting.VacuumSettings;
import rubus.catalog.type.Keywords;
import rubus.executor.session.Instance;
import rubus.executor.session.InstanceCheck;
import rubus.server.local.LocalSession;
import rubus.server.tls.SecretFiles;
import rubus.server.viewer.Viewer;
import rubus.server.wire.SqlService;
import rubus.storage.engine.EngineConfig;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.file.DiskFileSystem;

/// What a server does with its directory before the storage engine has it, and after.
final class DataDirectories {
    /// A first start makes the lock file before anything else, and a copy of a data directory may lack it.
    private static final Set<String> MARKS_OF_DATA = Set.of("rubus.lock", "pg_wal");

private static final Set<String> HARMLESS_FILES = Set.of("postgresql.conf", "server.crt", "server.key", "lost+found", ".DS_Store", ".gitignore", ".gitkeep");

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
                throw new StartupException("directory \"" + directory + "\" is not empty and is not a data directory");
            }
        }
    }

static void remove(Path directory) {
try (Stream<Path> files = Files.walk(directory)) {
for (Path file : files.sorted(Comparator.reverseOrder()).toList()) { Files.delete(file); }
} catch (IOException e) { throw new UncheckedIOException(e); }
}
}

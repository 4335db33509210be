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
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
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

/// A running server. Several can share a JVM.
///
/// ```java
/// try (Rubus server = Rubus.builder().segments(3).start();
///         Connection connection = DriverManager.getConnection(server.jdbcUrl())) {
///     ...
/// }
/// ```
public final class Rubus implements AutoCloseable {
    /// Unless told otherwise, a server takes a free port on loopback, makes no Unix socket, and keeps its data in a
    /// temporary directory, which it never syncs and removes when it is closed.
    public static final class Builder {
        static final int MAX_SEGMENTS = 256;

        private final Map<String, String> defaults = new LinkedHashMap<>();
        private final Map<String, String> settings = new LinkedHashMap<>();
        private @Nullable Path directory;
        private @Nullable Integer segments;
        private @Nullable Integer viewerPort;
        private @Nullable String password;
        private UnaryOperator<EngineConfig> engineTuning = UnaryOperator.identity();

        Builder(Map<String, String> defaults) {
            this.defaults.putAll(defaults);
        }

        /// Where the data is, and stays. The directory is created if need be.
        public Builder dataDirectory(Path path) {
            directory = path;
            return this;
        }

        /// The number of segments, which is 1 by default and cannot change once the data directory is made.
        public Builder segments(int count) {
            segments = count;
            return this;
        }

        public Builder port(int port) {
            return setting(PORT.name(), Integer.toString(port));
        }

        /// The password of `postgres` in a new data directory. By default one is made up.
        public Builder password(String text) {
            password = text;
            return this;
        }

        /// A setting, which takes precedence over `postgresql.conf` in the data directory.
        public Builder setting(String name, String value) {
            settings.put(name, value);
            return this;
        }

        /// Serves the storage viewer on a port of the loopback address, or with 0 on a free one.
        public Builder viewer(int port) {
            viewerPort = port;
            return this;
        }

        /// Changes what no setting can, such as the file system or the first transaction id.
        public Builder engine(UnaryOperator<EngineConfig> tuning) {
            engineTuning = tuning;
            return this;
        }

        /// Verifies the data directory instead of serving it, after recovering it if need be. Returns a message for
        /// each problem, or throws a [StartupException] if the directory cannot be opened at all.
        ///
        /// @param progress is told of each relation before its turn
        public List<String> check(Consumer<String> progress) {
            Path path = Objects.requireNonNull(directory, "no data directory was given")
                    .toAbsolutePath()
                    .normalize();
            return starting(undo -> {
                Plugins plugins = Instance.loadPlugins();
                ServerSettings all =
                        settings(this, plugins, path).with(VacuumSettings.AUTOVACUUM_NAPTIME, Duration.ofDays(1));
                EngineConfig config =
                        engineConfig(this, all, new CompletableFuture<>()).withChunkCacheBytes(0);
                if (!StorageEngine.isDataDirectory(config.fileSystem(), path)) {
                    throw new StartupException("\"" + path + "\" is not a data directory");
                }
                StorageEngine engine = StorageEngine.open(path, config);
                undo.push(engine::close);
                Instance instance = new Instance(
                        engine,
                        plugins,
                        all,
                        () -> {
                            throw new StartupException("data directory \"" + path + "\" has no catalog");
                        },
                        new ScramPasswords(all.get(SCRAM_ITERATIONS))::verifier);
                undo.push(instance::close);
                return InstanceCheck.run(instance, progress).stream()
                        .map(problem -> (problem.getMessage() + ". "
                                        + problem.fields().getOrDefault(ErrorField.DETAIL, ""))
                                .strip())
                        .toList();
            });
        }

        /// Returns when the server accepts connections, or throws a [StartupException].
        public Rubus start() {
            return starting(undo -> new Rubus(this, undo));
        }

        /// Work that adds a step to `undo` for each thing that it takes, and removes those that are to stay taken.
        private interface Startup<T> {
            T run(Deque<Runnable> undo) throws IOException;
        }

        private static <T> T starting(Startup<T> work) {
            Deque<Runnable> undo = new ArrayDeque<>();
            // As a resource, the undoing cannot hide the failure that made it necessary.
            try (Closeable _ = () -> runAll(undo)) {
                return work.run(undo);
            } catch (IOException | UncheckedIOException e) {
                throw new StartupException(
                        "could not use the data directory: " + (e instanceof IOException ? e : e.getCause()), e);
            } catch (SqlException e) {
                String remedy = e.fields().get(ErrorField.HINT);
                throw new StartupException(e.getMessage() + (remedy == null ? "" : ". " + remedy), e);
            }
        }
    }

    private static final String DEFAULT_DATABASE = "postgres";

    private final Path directory;
    private final Sockets sockets;
    private final Instance instance;
    private final @Nullable Viewer viewer;
    private final @Nullable String password;
    private final CompletableFuture<SqlException> failure = new CompletableFuture<>();

    /// What stops the server, in order. Guarded by this.
    private final Deque<Runnable> shutdown = new ArrayDeque<>();

    /// @param undo gets a step for each thing taken, and is left empty if the start succeeds
    private Rubus(Builder options, Deque<Runnable> undo) throws IOException {
        if (options.segments != null && (options.segments < 1 || options.segments > Builder.MAX_SEGMENTS)) {
            throw new StartupException("the number of segments must be between 1 and " + Builder.MAX_SEGMENTS);
        }
        directory =
                options.directory != null ? options.directory.toAbsolutePath().normalize() : temporaryDirectory(undo);
        DataDirectories.requireDataOrEmpty(directory);
        Plugins plugins = Instance.loadPlugins();
        ServerSettings settings = TlsSettings.resolve(settings(options, plugins, directory));
        boolean isNew = !Files.exists(directory.resolve("pg_wal"));

        StorageEngine engine = StorageEngine.open(directory, engineConfig(options, settings, failure));
        undo.push(engine::close);
        if (options.segments != null && options.segments != engine.segmentCount()) {
            throw new StartupException("data directory \"%s\" was made with --segments %d, which cannot be changed"
                    .formatted(directory, engine.segmentCount()));
        }
        if (isNew && Files.isDirectory(directory)) {
            SecretFiles.restrict(directory);
        }
        sockets = new Sockets(settings, engine.segmentCount(), TlsSettings.encryption(settings, directory));
        undo.push(sockets::close);

        PasswordFile passwordFile = PasswordFile.in(directory);
        ScramPasswords passwords = new ScramPasswords(settings.get(SCRAM_ITERATIONS));
        instance = new Instance(
                engine,
                plugins,
                settings.with(PORT, sockets.port()),
                () -> passwords.verifier(passwordFile.firstPassword(options.password)),
                passwords::verifier);
        // Sessions are told to end, closing the sockets waits until they have, and only then does the rest go.
        Runnable closeSockets = undo.pop();
        List.<Runnable>of(instance::close, closeSockets, instance.sessions()::shutDown)
                .forEach(undo::push);
        viewer = options.viewerPort == null ? null : startViewer(options.viewerPort, plugins, undo);

        String generated = passwordFile.read();
        password = generated != null ? generated : options.password;

        sockets.serve(segment -> new SqlService(instance, segment));
        shutdown.addAll(undo);
        undo.clear();
        var _ = failure.thenRunAsync(this::close);
    }

    public static Builder builder() {
        return new Builder(Map.of("port", "0", "unix_socket_directories", "", "shared_buffers", "128MB"));
    }

    public Path dataDirectory() {
        return directory;
    }

    public String host() {
        return sockets.host();
    }

    public int port() {
        return sockets.port();
    }

    /// The port for utility connections, which see only one segment.
    public int segmentPort(int segment) {
        return sockets.port(segment);
    }

    /// The password of `postgres`; null if it was chosen at an earlier start and not given again.
    public @Nullable String password() {
        return password;
    }

    /// A URL that logs in as `postgres`, with the password if it is known.
    public String jdbcUrl() {
        return jdbcUrl(DEFAULT_DATABASE);
    }

    /// Like [#jdbcUrl()], for another database.
    public String jdbcUrl(String database) {
        return withPassword(url(port(), database));
    }

    /// Like [#jdbcUrl()], for a utility connection to a segment.
    public String jdbcUrl(int segment) {
        return withPassword(url(segmentPort(segment), DEFAULT_DATABASE));
    }

    /// The secret address of the storage viewer; null unless it was [asked for][Builder#viewer].
    public @Nullable String viewerUrl() {
        return viewer == null ? null : viewer.url();
    }

    /// Creates a copy of a database that nobody is connected to, and returns its [JDBC URL][#jdbcUrl(String)].
    public String createDatabase(String name, String template) {
        administer("CREATE DATABASE " + Keywords.quoteIdentifier(name) + " TEMPLATE "
                + Keywords.quoteIdentifier(template));
        return jdbcUrl(name);
    }

    /// Drops a database if it exists, and ends its sessions.
    public void dropDatabase(String name) {
        administer("DROP DATABASE IF EXISTS " + Keywords.quoteIdentifier(name) + " (FORCE)");
    }

    /// Ends a database's sessions and refuses new ones, so that it can be copied at any time.
    public void seal(String name) {
        administer("ALTER DATABASE " + Keywords.quoteIdentifier(name) + " ALLOW_CONNECTIONS false");
        administer("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", name);
    }

    /// Ends the sessions, rolling back their transactions, and takes a checkpoint.
    @Override
    public synchronized void close() {
        runAll(shutdown);
    }

    String urlWithoutPassword() {
        return url(port(), DEFAULT_DATABASE);
    }

    private void administer(String statement, String... parameters) {
        try (LocalSession session =
                new LocalSession(instance, DEFAULT_DATABASE, FunctionContext.COORDINATOR, Map.of())) {
            session.query(statement, List.of(parameters));
        }
    }

    private Viewer startViewer(int port, Plugins plugins, Deque<Runnable> undo) {
        try {
            Viewer started = new Viewer(port, instance, plugins.all(Plugin::viewerPanels));
            undo.push(started::close);
            return started;
        } catch (IOException | IllegalArgumentException e) {
            throw new StartupException(
                    "could not serve the viewer on port " + port + ": " + e.getMessage()
                            + "; choose another with --viewer",
                    e);
        }
    }

    private String url(int port, String database) {
        String host = host().contains(":") ? "[" + host() + "]" : host();
        return "jdbc:postgresql://" + host + ":" + port + "/" + URLEncoder.encode(database, UTF_8) + "?user="
                + Role.BOOTSTRAP_NAME;
    }

    List<Path> socketDirectories() {
        return sockets.directories();
    }

    /// Completes if the server stops itself because it can no longer promise durability.
    CompletableFuture<SqlException> failure() {
        return failure;
    }

    private String withPassword(String url) {
        return password == null ? url : url + "&password=" + URLEncoder.encode(password, UTF_8);
    }

    private static ServerSettings settings(Builder options, Plugins plugins, Path directory) throws IOException {
        ServerSettings settings = ServerSettings.defaults(plugins.all(Plugin::settings));

        if (options.directory == null) {
            // No later start can find the data, so there is no reason to wait for the disk.
            settings = with(settings, Map.of(FSYNC.name(), "off"), Assignment.Source.DEFAULT);
        }
        settings = with(settings, options.defaults, Assignment.Source.DEFAULT);
        settings = ConfigurationFile.apply(directory, settings);
        settings = with(settings, options.settings, Assignment.Source.COMMAND_LINE);
        return settings.with(DATA_DIRECTORY, directory.toString());
    }

    private static ServerSettings with(ServerSettings settings, Map<String, String> values, Assignment.Source source) {
        ServerSettings result = settings;
        for (Map.Entry<String, String> value : values.entrySet()) {
            try {
                result = result.with(value.getKey(), value.getValue(), source);
            } catch (SqlException e) {
                throw new StartupException(
                        e.getMessage() + "; docs/settings.md lists the settings and their values", e);
            }
        }
        return result;
    }

    private static EngineConfig engineConfig(
            Builder options, ServerSettings settings, CompletableFuture<SqlException> failure) {
        return options.engineTuning.apply(EngineConfig.defaults()
                .withFileSystem(new DiskFileSystem(settings.get(FSYNC)))
                .withSegments(options.segments != null ? options.segments : 1)
                .withBufferBytes(settings.get(SHARED_BUFFERS))
                .withChunkCacheBytes(settings.get(CHUNK_CACHE_SIZE))
                .withMaxWalBytes(settings.get(MAX_WAL_SIZE))
                .withCheckpointTimeout(settings.get(CHECKPOINT_TIMEOUT))
                .withOnFailure(failure::complete));
    }

    /// Runs and removes every step, even if one throws.
    private static void runAll(Deque<Runnable> steps) {
        if (!steps.isEmpty()) {
            try {
                steps.pop().run();
            } finally {
                runAll(steps);
            }
        }
    }

    private static Path temporaryDirectory(Deque<Runnable> undo) throws IOException {
        Path directory = Files.createTempDirectory("rubus-");
        undo.push(() -> DataDirectories.remove(directory));
        return directory;
    }
}

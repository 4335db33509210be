package rubus.server;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import rubus.catalog.setting.PresetSettings;
import rubus.storage.error.SqlException;

/// The command line.
@Command(
        name = "rubus",
        description = "A PostgreSQL-compatible database server.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Main.Version.class,
        footer = {
            "%nbin/rubus prepare builds a cache that makes starts and first queries quicker.",
            "%nEnvironment:",
            "  RUBUS_PASSWORD    the password of postgres in a new data directory",
            "  RUBUS_JAVA_OPTS   options for the JVM"
        })
public final class Main {
    private static final int FAILED = 1;
    private static final int DEMO_PORT = 7100;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    /// The build writes the version into the jar's manifest.
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String built = Objects.requireNonNullElse(
                    Main.class.getPackage().getImplementationVersion(), "(development build)");
            return new String[] {
                "Rubus " + built + ", compatible with PostgreSQL " + PresetSettings.SERVER_VERSION.defaultValue()
            };
        }
    }

    private final PrintWriter out;
    private final PrintWriter errors;
    private final CompletableFuture<?> stop;

    /// @param stop completes when the server should shut down
    Main(PrintWriter out, PrintWriter errors, CompletableFuture<?> stop) {
        this.out = out;
        this.errors = errors;
        this.stop = stop;
    }

    /// SIGTERM and Ctrl-C start the JVM's shutdown, which is held up until the server has closed and then given the
    /// server's exit code instead of the signal's.
    public static void main(String[] arguments) {
        CompletableFuture<Boolean> stop = new CompletableFuture<>();
        CompletableFuture<Integer> exitCode = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.complete(true);
            Runtime.getRuntime().halt(exitCode.join());
        }));
        try {
            ConsoleLog.install();
            var out = new PrintWriter(System.out, true, System.out.charset());
            var errors = new PrintWriter(System.err, true, System.err.charset());
            exitCode.complete(new Main(out, errors, stop).run(arguments));
        } finally {
            exitCode.complete(FAILED);
        }
        System.exit(exitCode.join());
    }

    int run(String... arguments) {
        return new CommandLine(this).setOut(out).setErr(errors).execute(arguments);
    }

    @Command(description = "Run a server in the foreground, until SIGTERM or Ctrl-C.", sortOptions = false)
    int start(
            @Option(
                            names = "--data",
                            paramLabel = "DIR",
                            defaultValue = "data",
                            description = "The data directory, created if need be (default: data).")
                    Path data,
            @Option(names = "--port", paramLabel = "P", description = "The port (default: 5432). Segment i has P+2+i.")
                    @Nullable
                    Integer port,
            @Option(names = "--listen", paramLabel = "ADDRESS", description = "Where to listen (default: localhost).")
                    @Nullable
                    String listen,
            @Option(names = "--segments", paramLabel = "N", description = "Segments of a new directory (default: 1).")
                    @Nullable
                    Integer segments,
            @Option(names = "--viewer", paramLabel = "PORT", description = "Serve the storage viewer on loopback.")
                    @Nullable
                    Integer viewer,
            @Option(names = "-c", paramLabel = "name=value", description = "A setting; see also DIR/postgresql.conf.")
                    @Nullable
                    Map<String, String> settings) {
        Rubus.Builder builder = new Rubus.Builder(Map.of()).dataDirectory(data);
        if (settings != null) {
            settings.forEach(builder::setting);
        }
        if (port != null) {
            builder.port(port);
        }
        if (listen != null) {
            builder.setting("listen_addresses", listen);
        }
        if (segments != null) {
            builder.segments(segments);
        }
        if (viewer != null) {
            builder.viewer(viewer);
        }
        return serve(builder, isInteractive());
    }

    @Command(description = "Run a throw-away cluster on port 7100, with the viewer on 7101 and segments from 7102.")
    int demo(
            @Option(names = "--segments", paramLabel = "N", defaultValue = "3", description = "Default: 3.")
                    int segments) {
        Rubus.Builder builder = new Rubus.Builder(Map.of("autovacuum_user_tables", "off", "fsync", "on"));
        return serve(builder.port(DEMO_PORT).viewer(DEMO_PORT + 1).segments(segments), true);
    }

    @Command(description = "Verify a data directory that no server is using. Exits with 1 if it has a problem.")
    int check(
            @Option(names = "--data", paramLabel = "DIR", defaultValue = "data", description = "Default: data.")
                    Path data) {
        try {
            List<String> problems =
                    new Rubus.Builder(Map.of()).dataDirectory(data).check(this::showProgress);
            problems.forEach(out::println);
            out.println("Problems found: " + problems.size());
            return problems.isEmpty() ? CommandLine.ExitCode.OK : FAILED;
        } catch (StartupException | SqlException e) {
            errors.println("rubus: " + e.getMessage());
            return FAILED;
        }
    }

    @Command(description = "Copy a running server's data to a directory that start can open.", sortOptions = false)
    int backup(
            @Option(names = "--to", paramLabel = "DIR", required = true, description = "A new or empty directory.")
                    Path target,
            @Option(names = "--port", paramLabel = "P", defaultValue = "5432", description = "Default: 5432.") int port,
            @Option(
                            names = "--socket-directory",
                            paramLabel = "DIR",
                            defaultValue = "/tmp",
                            description = "Default: /tmp.")
                    Path sockets) {
        Path absolute = target.toAbsolutePath();
        try {
            SocketClient.run(
                    sockets,
                    port,
                    "SELECT pg_catalog.rubus_backup('" + absolute.toString().replace("'", "''") + "')");
        } catch (IOException e) {
            errors.println("rubus: " + e.getMessage());
            return FAILED;
        }
        out.println("The backup is in " + absolute);
        return CommandLine.ExitCode.OK;
    }

    @Command(hidden = true)
    void rehearse() throws IOException {
        Rehearsal.run();
    }

    private void showProgress(String relation) {
        if (stop.isDone()) {
            throw new StartupException("the check was stopped");
        }
        errors.println("Checking " + relation);
    }

    /// @param showPassword false where the output may end up in a log
    private int serve(Rubus.Builder builder, boolean showPassword) {
        String password = System.getenv("RUBUS_PASSWORD");
        if (password != null && !password.isEmpty()) {
            builder.password(password);
        }
        try (Rubus server = builder.start()) {
            announce(server, showPassword);
            if (CompletableFuture.anyOf(stop, server.failure()).join() instanceof SqlException failure) {
                throw failure;
            }
            return CommandLine.ExitCode.OK;
        } catch (StartupException | SqlException e) {
            errors.println("rubus: " + e.getMessage());
            return FAILED;
        }
    }

    @SuppressWarnings("SystemConsoleNull") // From Java 25 on, there is again no console without a terminal.
    private static boolean isInteractive() {
        return System.console() != null;
    }

    private void announce(Rubus server, boolean showPassword) {
        List<Path> sockets = server.socketDirectories();
        String host = sockets.isEmpty() ? server.host() : sockets.getFirst().toString();
        out.println("Rubus is ready, with its data in " + server.dataDirectory() + ". Connect with");
        out.println("  psql -h " + host + " -p " + server.port() + " -U postgres");
        out.println("  " + (showPassword ? server.jdbcUrl() : server.urlWithoutPassword()));
        if (server.viewerUrl() != null) {
            out.println("The storage viewer is at " + server.viewerUrl());
        }
        Path passwordFile = PasswordFile.in(server.dataDirectory()).path();
        if (passwordFile.toFile().exists()) {
            out.println("The password for TCP connections is in " + passwordFile + ", which can serve as PGPASSFILE.");
        }
    }
}

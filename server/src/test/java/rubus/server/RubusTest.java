package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.server.Sql.run;
import static rubus.server.Sql.sqlStateOf;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;
import org.slf4j.LoggerFactory;

/// Starting and stopping.
final class RubusTest {
    @TempDir
    private Path directory;

    @Test
    void dataAndPasswordOutliveTheServerButAnOpenTransactionDoesNot() throws Exception {
        Connection unfinished;
        try (Rubus server = Rubus.builder().dataDirectory(directory).segments(2).start()) {
            unfinished = DriverManager.getConnection(server.jdbcUrl());
            run(unfinished, "CREATE TABLE t AS SELECT 1 AS n");
            run(unfinished, "BEGIN; INSERT INTO t VALUES (2)");
        }
        assertThat(sqlStateOf(() -> run(unfinished, "COMMIT"))).isIn("57P01", "08006");
        assertThat(Files.getPosixFilePermissions(directory.resolve("pgpass")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        try (Rubus server = Rubus.builder().dataDirectory(directory).start();
                Connection connection = DriverManager.getConnection(server.jdbcUrl());
                Connection utility = DriverManager.getConnection(server.jdbcUrl(1))) {
            assertThat(run(connection, "SELECT n FROM t")).containsExactly("1");
            assertThat(run(utility, "SHOW gp_role")).containsExactly("utility");
        }
        assertThatThrownBy(Rubus.builder().dataDirectory(directory).segments(3)::start)
                .hasMessageContaining("--segments 2");
    }

    @Test
    void closingLeavesNoThreadAndNoOpenFile() throws Exception {
        useAndClose();
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        Path data = useAndClose();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            assertThat(before.contains(thread)
                            || !thread.getName().startsWith("rubus")
                            || thread.join(Duration.ofSeconds(5)))
                    .as(thread.getName())
                    .isTrue();
        }
        Path descriptors = Path.of("/proc/self/fd");
        try (Stream<Path> open = Files.exists(descriptors) ? Files.list(descriptors) : Stream.empty()) {
            for (Path descriptor : open.toList()) {
                assertThat(Files.exists(descriptor)
                                && Files.readSymbolicLink(descriptor).startsWith(data))
                        .isFalse();
            }
        }
    }

    private static Path useAndClose() throws SQLException {
        try (Rubus server = Rubus.builder().viewer(0).start();
                Connection connection = DriverManager.getConnection(server.jdbcUrl())) {
            run(connection, "CREATE TABLE t USING ao_column AS SELECT n FROM generate_series(1, 300000) n");
            run(connection, "SET statement_timeout = '1min'; SELECT sum(n) FROM t");
            return server.dataDirectory();
        }
    }

    @Test
    void showsTheProgressOfACopy() throws Exception {
        try (Rubus server = Rubus.builder().start();
                Connection connection = DriverManager.getConnection(server.jdbcUrl())) {
            run(connection, "CREATE TABLE t (n int, seen text)");
            run(connection, """
                CREATE FUNCTION progress() RETURNS text LANGUAGE sql
                AS 'SELECT concat_ws('' '', relid::regclass, command, tuples_processed > 0) FROM pg_stat_progress_copy'""");
            run(connection, "ALTER TABLE t ALTER seen SET DEFAULT progress()");
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY t (n) FROM STDIN", new StringReader("1\n".repeat(3000)));
            assertThat(run(connection, "SELECT DISTINCT seen FROM t ORDER BY 1"))
                    .containsExactly("t COPY FROM f", "t COPY FROM t");
            assertThat(run(connection, "SELECT progress()")).containsOnlyNulls();
        }
    }

    @Test
    void logsSlowStatementsButNoPassword() throws Exception {
        ListAppender<ILoggingEvent> entries = new ListAppender<>();
        entries.start();
        Logger log = (Logger) LoggerFactory.getLogger("rubus.statements");
        log.setLevel(Level.INFO);
        log.setAdditive(false);
        log.addAppender(entries);
        try (Rubus server = Rubus.builder()
                        .setting("log_min_duration_statement", "1h")
                        .start();
                Connection connection = DriverManager.getConnection(server.jdbcUrl())) {
            for (String statement : List.of(
                    "SELECT 1", "SET log_min_duration_statement = 0", "SELECT 2", "CREATE USER u PASSWORD 'secret'")) {
                run(connection, statement);
            }
        } finally {
            log.detachAppender(entries);
        }
        assertThat(entries.list)
                .map(ILoggingEvent::getFormattedMessage)
                .hasSize(2)
                .noneMatch(entry -> entry.contains("secret"))
                .first()
                .asString()
                .matches("\\[\\d+] postgres@postgres duration: [\\d.]+ ms  statement: SELECT 2");
    }

    @Test
    void refusesLoginsThatItShould() throws Exception {
        Path data;
        try (Rubus server = Rubus.builder().setting("max_connections", "1").start()) {
            data = server.dataDirectory();
            String url = server.jdbcUrl();
            assertThat(Stream.of(
                                    url + "x",
                                    url.replace("user=postgres", "user=nobody"),
                                    url.replace("/postgres?", "/nowhere?"),
                                    url + "&options=-c%20work_mem=lots")
                            .map(bad -> sqlStateOf(() -> DriverManager.getConnection(bad))))
                    .containsExactly("28P01", "28P01", "3D000", "22023");
            try (var _ = DriverManager.getConnection(url)) {
                assertThat(sqlStateOf(() -> DriverManager.getConnection(url))).isEqualTo("53300");
            }
        }
        assertThat(data).doesNotExist();
    }

    @Test
    void explicitSettingsOverrideTheFile() throws Exception {
        Files.writeString(directory.resolve("postgresql.conf"), """
                # A comment.
                work_mem = 5MB  # another
                my.motto 'it''s #1'
                lock_timeout = 1s
                """);
        try (Rubus server = Rubus.builder()
                        .dataDirectory(directory)
                        .setting("lock_timeout", "2s")
                        .start();
                Connection connection = DriverManager.getConnection(server.jdbcUrl())) {
            assertThat(run(connection, "SHOW work_mem")).containsExactly("5MB");
            assertThat(run(connection, "SHOW my.motto")).containsExactly("it's #1");
            assertThat(run(connection, "SHOW lock_timeout")).containsExactly("2s");
        }
    }

    @Test
    void commandLineSaysHowToConnect() {
        assertThat(start(directory, "--port", "0", "-c", "unix_socket_directories=" + directory))
                .anyMatch(line -> line.matches("  psql -h " + directory + " -p \\d+ -U postgres"))
                .anyMatch(line -> line.startsWith("  jdbc:postgresql://localhost:"))
                .endsWith("exit 0");
    }

    @Test
    void commandLineReportsAFailedStartInOneLine(@TempDir Path other) throws Exception {
        try (Rubus server = Rubus.builder().dataDirectory(directory).start()) {
            assertFails(start(directory, "--port", "0"), "another server");
            assertFails(start(other, "--port", Integer.toString(server.port())), "already in use");
        }
        assertFails(start(other, "-c", "colour=red"), "unrecognized configuration parameter \"colour\"");
        assertFails(start(other, "--segments", "0"), "number of segments");
        Files.writeString(other.resolve("postgresql.conf"), "\nfsync = perhaps");
        assertFails(start(other), "postgresql.conf\" line 2");
    }

    @Test
    void aDirectoryWithOtherFilesIsLeftAlone() throws Exception {
        Path letter = Files.createFile(directory.resolve("letter.txt"));
        assertFails(start(directory, "--port", "0"), "is not empty and is not a data directory");
        try (Stream<Path> files = Files.list(directory)) {
            assertThat(files).containsExactly(letter);
        }
    }

    private static void assertFails(List<String> output, String reason) {
        assertThat(output).hasSize(2).endsWith("exit 1");
        assertThat(output.getFirst()).startsWith("rubus: ").contains(reason);
    }

    /// The output and exit code of a server that is told to stop as soon as it has started.
    private static List<String> start(Path data, String... options) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        String[] arguments = Stream.concat(Stream.of("start", "--data", data.toString()), Stream.of(options))
                .toArray(String[]::new);
        writer.println("exit " + new Main(writer, writer, CompletableFuture.completedFuture(true)).run(arguments));
        return output.toString().lines().toList();
    }
}

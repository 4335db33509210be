package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.server.Sql.run;
import static rubus.server.Sql.sqlStateOf;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.client.Client;
import rubus.regress.process.ServerProcess;
import rubus.server.Rubus;

/// A data directory of format version 1, from a server that was killed, still opens and has its rows.
///
/// If this fails, a change has broken every existing directory. Until there is a release, `-Dstore=true` stores a new
/// one; after that, the format needs a new version.
final class StoredFormatTest {
    private static final Path ARCHIVE = Servers.RESOURCES.resolve("format-1.zip");
    private static final String PASSWORD = "stored";
    private static final List<String> KINDS = List.of(
            "heap",
            "ao_row WITH (compresstype = zlib)",
            "ao_column WITH (compresstype = rle_type)",
            "pax WITH (minmax_columns = id, bloomfilter_columns = body)");

    private static final String ROWS = """
            SELECT g, g / 7.0, date '2024-01-01' + g / 9, repeat(md5(g::text), CASE g WHEN 1 THEN 400 ELSE nullif(g % 3, 0) END)
            FROM generate_series(1, 200) g""";

    @Test
    void opens(@TempDir Path home) throws IOException, SQLException {
        if (Boolean.getBoolean("store")) {
            store(Files.createDirectory(home.resolve("source")));
        }
        Path directory = home.resolve("data");
        try (FileSystem archive = FileSystems.newFileSystem(ARCHIVE)) {
            copy(archive.getPath("data"), directory);
        }
        Rubus.Builder builder = Servers.builder(2).dataDirectory(directory).password(PASSWORD);
        assertThat(builder.check(_ -> {})).isEmpty();
        try (Rubus server = builder.start();
                Client client = Servers.connect(server)) {
            var expected = client.query("SELECT *, 7 FROM (" + ROWS + ") r WHERE g % 10 > 0 ORDER BY g");
            for (int table = 0; table < KINDS.size(); table++) {
                assertThat(client.query("SELECT * FROM t" + table + " ORDER BY id"))
                        .isEqualTo(expected);
                client.query("INSERT INTO t" + table + " (id) VALUES (nextval('numbers'))");
            }
        }
    }

    /// Half of the rows are in the files, and half only in the log.
    private static void store(Path home) throws IOException, SQLException {
        Files.writeString(home.resolve("password"), PASSWORD);
        try (ServerProcess server = ServerProcess.rubus(Servers.launcher(_ -> true), home, "--segments", "2");
                Client client = new Client(server.endpoint().connect())) {
            client.query("CREATE SEQUENCE numbers START 1000");
            for (int table = 0; table < KINDS.size(); table++) {
                client.query("""
                        CREATE TABLE t%1$d (id int PRIMARY KEY, amount numeric, day date, body text) USING %2$s;
                        ALTER TABLE t%1$d ALTER body SET STORAGE EXTERNAL;
                        INSERT INTO t%1$d %3$s WHERE g <= 100;
                        ALTER TABLE t%1$d ADD added int DEFAULT 7""".formatted(table, KINDS.get(table), ROWS));
            }
            client.query("CHECKPOINT");
            for (int table = 0; table < KINDS.size(); table++) {
                client.query("INSERT INTO t%1$d %2$s WHERE g > 100; DELETE FROM t%1$d WHERE id %% 10 = 0"
                        .formatted(table, ROWS));
            }
            server.kill();
        }
        Files.deleteIfExists(ARCHIVE);
        try (FileSystem archive = FileSystems.newFileSystem(ARCHIVE, Map.of("create", true))) {
            copy(ServerProcess.dataDirectory(home), archive.getPath("data"));
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file).toString()));
            }
        }
    }
}

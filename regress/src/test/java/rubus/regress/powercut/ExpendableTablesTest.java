package rubus.regress.powercut;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.server.Rubus;
import rubus.storage.file.FaultyFileSystem;

/// Which commits wait for the disk, when temporary and unlogged tables take part.
final class ExpendableTablesTest {
    private static final Path DIRECTORY = Path.of("target", "simulated").toAbsolutePath();
    private static final int CUTS = 3;

    private final Random random = new Random(1);
    private FaultyFileSystem disk = new FaultyFileSystem();
    private Rubus server;
    private Client client;

    @BeforeEach
    void createTables() throws SQLException {
        PowerCutTest.hideTheExpectedErrors();
        start();
        client.query("""
                CREATE TABLE kept (n int);
                CREATE UNLOGGED TABLE loose (n int PRIMARY KEY, note text);
                CREATE UNLOGGED TABLE watched (n int);
                CREATE FUNCTION keep() RETURNS int LANGUAGE sql AS 'INSERT INTO kept VALUES (1) RETURNING n';
                CREATE FUNCTION watch() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM keep(); RETURN NEW; END';
                CREATE TRIGGER watch BEFORE INSERT ON watched FOR EACH ROW EXECUTE FUNCTION watch()""");
    }

    @AfterEach
    void stop() {
        client.close();
        server.close();
        PowerCutTest.showErrorsAgain();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO loose VALUES (1), (2) ON CONFLICT (n) DO UPDATE SET note = 'x'; DELETE FROM loose WHERE n = 2",
                "CREATE TEMP TABLE t (n serial PRIMARY KEY, note text); INSERT INTO t DEFAULT VALUES; DROP TABLE t",
                "CREATE TEMP TABLE t AS SELECT 1 n; CREATE INDEX ON t (n); TRUNCATE t; DROP TABLE t",
                "CREATE TEMP TABLE t (n int) ON COMMIT DROP"
            })
    void aCommitOfExpendableChangesSyncsNothing(String statements) throws SQLException {
        client.query("CREATE TEMP TABLE first ()");
        client.query(statements);
        List<Path> synced = new CopyOnWriteArrayList<>();
        disk.ignoreSyncs(path -> !synced.add(path));
        client.query(statements);
        assertThat(synced).isEmpty();
        restart();
        assertThat(client.queryLong("SELECT count(*) FROM pg_class WHERE relpersistence = 't'"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO kept VALUES (1); INSERT INTO loose VALUES (1); DELETE FROM loose",
                "INSERT INTO watched VALUES (1)",
                "CREATE TEMP TABLE t AS SELECT keep()",
                "CREATE TEMP TABLE t AS SELECT 1 n; ALTER TABLE t ADD m int DEFAULT keep()"
            })
    void aChangeToAnyOtherTableIsDurable(String statements) throws SQLException {
        for (int cut = 1; cut <= CUTS; cut++) {
            client.query("CREATE TEMP TABLE first ()");
            client.query(statements);
            restart();
            assertThat(client.queryLong("SELECT count(*) FROM kept")).isEqualTo(cut);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap", "ao_row", "pax"})
    void aCrashLeavesNoFileOfATemporaryTable(String kind) throws SQLException {
        List<Path> before = tableFiles();
        for (int cut = 0; cut < CUTS; cut++) {
            for (String table : List.of("a", "b", "c")) {
                client.query("CREATE TEMP TABLE " + table + " USING " + kind + " AS SELECT 'x' note");
                client.query(random.nextBoolean() ? "CHECKPOINT" : "TRUNCATE " + table);
                client.query(random.nextBoolean() ? "DROP TABLE " + table : "CREATE INDEX ON " + table + " (note)");
            }
            restart();
            assertThat(tableFiles()).isEqualTo(before);
        }
    }

    private List<Path> tableFiles() {
        return disk.list(DIRECTORY.resolve("segments/0/base/5")).stream()
                .filter(file -> file.getFileName().toString().matches("\\d{5,}.*"))
                .toList();
    }

    private void restart() throws SQLException {
        FaultyFileSystem survivor = disk.afterPowerLoss(random);
        client.close();
        DirectedPowerCutTest.closeWithoutDisk(server);
        disk = survivor;
        start();
    }

    private void start() throws SQLException {
        server = Rubus.builder()
                .dataDirectory(DIRECTORY)
                .password("simulated")
                .engine(config ->
                        config.withFileSystem(disk).withWalFileBytes(1 << 20).withBackgroundPeriod(Duration.ofDays(1)))
                .start();
        client = new Client(DriverManager.getConnection(server.jdbcUrl()));
    }
}

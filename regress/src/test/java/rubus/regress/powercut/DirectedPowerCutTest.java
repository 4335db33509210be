package rubus.regress.powercut;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;
import rubus.storage.error.SqlException;
import rubus.storage.file.FaultyFileSystem;

/// Cuts the power during work that the [Simulation] does not do, or seldom comes upon.
final class DirectedPowerCutTest {
    private static final String PASSWORD = "simulated";
    private static final Path DIRECTORY = Path.of("target", "simulated").toAbsolutePath();
    private static final List<String> KINDS = List.of("heap", "ao_row", "ao_column", "pax");
    private static final int CUTS = 8;
    private static final int MOST_CHANGES = 400;

    private final Random random = new Random(1);
    private FaultyFileSystem disk = new FaultyFileSystem();

    @BeforeAll
    static void hideTheExpectedErrors() {
        PowerCutTest.hideTheExpectedErrors();
    }

    @AfterAll
    static void showErrorsAgain() {
        PowerCutTest.showErrorsAgain();
    }

    @Test
    void aDatabaseIsWholeOrLeavesNoFile() throws SQLException {
        try (Rubus server = start();
                Client client = new Client(DriverManager.getConnection(server.createDatabase("d0", "template0")))) {
            for (String kind : KINDS) {
                client.query("CREATE TABLE " + kind + " USING " + kind
                        + " AS SELECT n, md5(n::text) FROM generate_series(1, 12000) n");
                client.query("ALTER TABLE " + kind + " ADD PRIMARY KEY (n); DELETE FROM " + kind + " WHERE n > 11000");
            }
        }
        int acknowledged = 0;
        for (int cut = 0; cut <= CUTS; cut++) {
            Rubus server = start();
            try (Client admin = new Client(DriverManager.getConnection(server.jdbcUrl()))) {
                int newest = verify(server, admin);
                assertThat(newest).isGreaterThanOrEqualTo(acknowledged);
                disk.losePowerAfter(random.nextInt(MOST_CHANGES));
                while (succeeds(admin, "CREATE DATABASE d" + (newest + 1) + " TEMPLATE d" + newest)) {
                    acknowledged = ++newest;
                    succeeds(admin, "DROP DATABASE d" + (newest - 1));
                }
            } finally {
                FaultyFileSystem survivor = disk.afterPowerLoss(random);
                closeWithoutDisk(server);
                disk = survivor;
            }
        }
        assertThat(acknowledged).isPositive();
    }

    /// One vacuum empties a file that awaited its drop, and then compacts another file into it.
    @Test
    void aFileIsEmptiedForGoodBeforeItIsUsedAgain() throws SQLException {
        boolean isCutShort = true;
        for (int changes = 0; isCutShort; changes++) {
            disk = new FaultyFileSystem();
            Rubus server = start();
            try (Client client = new Client(DriverManager.getConnection(server.jdbcUrl()));
                    Client reader = new Client(DriverManager.getConnection(server.jdbcUrl()))) {
                client.query("CREATE TABLE t (n int) USING ao_column");
                client.query("INSERT INTO t SELECT generate_series(1, 40)");
                reader.query("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1");
                client.query("DELETE FROM t WHERE n <= 20");
                client.query("VACUUM t");
                reader.query("COMMIT");
                client.query("DELETE FROM t WHERE n <= 30");
                client.query("CHECKPOINT");
                disk.losePowerAfter(changes);
                isCutShort = !succeeds(client, "VACUUM t");
            } finally {
                // With the power gone, every write that was made may well have reached the disk.
                FaultyFileSystem survivor = disk.afterKill();
                closeWithoutDisk(server);
                disk = survivor;
            }
            assertThat(builder().check(_ -> {})).as("after %d changes", changes).isEmpty();
        }
    }

    /// Returns the number of the newest database.
    private int verify(Rubus server, Client admin) throws SQLException {
        List<List<String>> databases =
                admin.query("SELECT oid, substr(datname, 2)::int FROM pg_database WHERE datname LIKE 'd%' ORDER BY 2");
        for (String parent : List.of("base", "segments/0/base")) {
            assertThat(disk.list(DIRECTORY.resolve(parent)).stream()
                            .filter(each -> !disk.list(each).isEmpty())
                            .map(each -> each.getFileName().toString()))
                    .filteredOn(oid -> !oid.equals("5"))
                    .containsExactlyInAnyOrderElementsOf(
                            databases.stream().map(List::getFirst).toList());
        }
        for (List<String> database : databases) {
            try (Client client = new Client(DriverManager.getConnection(server.jdbcUrl("d" + database.getLast())))) {
                KINDS.forEach(kind -> assertThat(
                                client.queryLong("SELECT count(*) FROM " + kind + " WHERE md5 = md5(n::text)"))
                        .isEqualTo(11000));
            }
        }
        return Integer.parseInt(databases.getLast().getLast());
    }

    private Rubus start() {
        return builder().start();
    }

    private Rubus.Builder builder() {
        return Rubus.builder()
                .dataDirectory(DIRECTORY)
                .password(PASSWORD)
                .engine(config ->
                        config.withFileSystem(disk).withWalFileBytes(256 << 10).withMaxWalBytes(2 << 20));
    }

    private static boolean succeeds(Client client, String statement) {
        return client.execute(statement).stream().noneMatch(Reply.Failure.class::isInstance);
    }

    static void closeWithoutDisk(Rubus server) {
        try {
            server.close();
        } catch (SqlException noPower) {
            // The last checkpoint has nowhere to go.
        }
    }
}

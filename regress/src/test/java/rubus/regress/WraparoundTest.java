package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.regress.Servers.await;
import static rubus.regress.Servers.connect;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.server.Rubus;

/// Transaction ids have 32 bits on a page. Rows must outlast their wrapping, and nobody need ask for the vacuums that
/// see to that.
final class WraparoundTest {
    private static final long WRAP = 1L << 32;
    private static final int CLIENTS = 4;
    private static final int ROUNDS = 60;

    /// The least that `autovacuum_freeze_max_age` can be.
    private static final int FORCING_AGE = 100_000;

    private static final long XIDS_IN_COMMIT_LOG_FILE = 32L * 4032 * 32;

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void noRowIsLostOrRevivedWhenIdsWrapUnderLoad(int segments) throws Exception {
        Rubus.Builder builder =
                Servers.busy(directory, segments).engine(config -> config.withFirstXid(WRAP - CLIENTS * ROUNDS));
        for (int run = 0; run < 3; run++) {
            try (Rubus server = builder.start();
                    Client client = connect(server);
                    Client reader = connect(server)) {
                if (run == 0) {
                    client.query("CREATE TABLE entries (id int PRIMARY KEY, visits int)");
                    client.query("INSERT INTO entries VALUES (0, 0)");
                    assertThat(client.queryLong("SELECT txid_current()")).isLessThan(WRAP);
                }
                reader.query("BEGIN ISOLATION LEVEL REPEATABLE READ");
                checkEntries(reader, run);
                load(server, run);
                checkEntries(reader, run);
                reader.query("COMMIT");
                checkEntries(client, run + 1);
                assertThat(client.queryLong("SELECT txid_current()")).isGreaterThan(WRAP);
                if (run == 1) {
                    client.query("VACUUM FREEZE");
                    assertThat(client.queryLong("SELECT max(age(datfrozenxid)) FROM pg_database"))
                            .isLessThan(ROUNDS);
                }
            }
        }
    }

    @Test
    void anOldDatabaseIsFrozenAndItsCommitLogTrimmedThoughAutovacuumIsOff() throws SQLException {
        Rubus.Builder builder = Servers.busy(directory, 3)
                .setting("autovacuum", "off")
                .setting("autovacuum_freeze_max_age", Integer.toString(FORCING_AGE))
                .engine(config -> config.withFirstXid(XIDS_IN_COMMIT_LOG_FILE - 1000));
        try (Rubus server = builder.start();
                Client client = connect(server)) {
            client.query("CREATE TABLE cold WITH (autovacuum_enabled = off) AS SELECT generate_series(1, 100) n");
            client.query("BEGIN; INSERT INTO cold VALUES (1000); ROLLBACK; CHECKPOINT");
            assertThat(directory.resolve("pg_xact/0000")).exists();
            for (int used = 0; used < FORCING_AGE; used += 1000) {
                client.query("SELECT txid_current(); ROLLBACK;".repeat(1000));
            }
            await(client, "SELECT max(age(datfrozenxid)) <= " + FORCING_AGE / 2 + " FROM pg_database");
            assertThat(client.queryLong("SELECT autovacuum_count FROM pg_stat_user_tables"))
                    .isPositive();
        }
        assertThat(directory.resolve("pg_xact/0000")).doesNotExist();
        try (Rubus server = builder.start();
                Client client = connect(server)) {
            assertThat(client.queryLong("SELECT sum(n) FROM cold")).isEqualTo(5050);
        }
    }

    /// Each round commits one row and one visit to row 0, and rolls back a row and a deletion.
    private static void load(Rubus server, int run) throws Exception {
        List<Callable<Boolean>> writers = new ArrayList<>();
        for (int writer = 0; writer < CLIENTS; writer++) {
            int first = (run * CLIENTS + writer) * ROUNDS + 1;
            writers.add(() -> write(server, first));
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(CLIENTS)) {
            for (Future<Boolean> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        }
    }

    private static boolean write(Rubus server, int first) throws SQLException {
        try (Client client = connect(server)) {
            for (int id = first; id < first + ROUNDS; id++) {
                client.query("""
                        BEGIN;
                        INSERT INTO entries VALUES (%1$d, 0);
                        SAVEPOINT undone;
                        INSERT INTO entries VALUES (-%1$d, 0);
                        DELETE FROM entries WHERE id = %1$d;
                        ROLLBACK TO undone;
                        SELECT FROM entries WHERE id = 0 FOR KEY SHARE;
                        UPDATE entries SET visits = visits + 1 WHERE id = 0;
                        COMMIT""".formatted(id));
                if (id % (ROUNDS / 2) == 0) {
                    client.query("VACUUM entries");
                }
            }
        }
        return true;
    }

    private static void checkEntries(Client client, int runs) {
        long rows = (long) runs * CLIENTS * ROUNDS;
        for (String access : List.of("SET enable_seqscan = off", "SET enable_indexscan = off")) {
            assertThat(client.query(access + "; SELECT count(*), sum(id), sum(visits) FROM entries WHERE id < 9999;"
                            + " RESET enable_seqscan; RESET enable_indexscan"))
                    .containsExactly(List.of("" + (rows + 1), "" + rows * (rows + 1) / 2, "" + rows));
        }
    }
}

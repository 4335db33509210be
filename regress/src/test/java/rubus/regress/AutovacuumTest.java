package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.regress.Servers.await;
import static rubus.regress.Servers.connect;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.server.Rubus;

/// Autovacuum acts by its thresholds, remembers them over a restart, and keeps nobody waiting.
final class AutovacuumTest {
    /// A vacuum of such a table takes minutes.
    private static final String CRAWLING = """
            CREATE TABLE slow (n int, filler text) WITH (
                fillfactor = 10, autovacuum_vacuum_cost_limit = 1, autovacuum_vacuum_cost_delay = 100);
            INSERT INTO slow SELECT g, repeat('x', 2000) FROM generate_series(1, 1500) g""";

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void changesBeforeARestartStartAVacuumAndAnAnalyzeAfterIt(int segments) throws SQLException {
        try (Rubus server = Servers.busy(directory, segments)
                        .setting("autovacuum", "off")
                        .start();
                Client client = connect(server)) {
            for (String table : List.of("quiet", "exempt", "churned")) {
                client.query("CREATE TABLE " + table + " AS SELECT generate_series(1, 900) n");
            }
            client.query("ALTER TABLE exempt SET (autovacuum_enabled = off); ANALYZE quiet, exempt, churned");
            client.query("DELETE FROM quiet WHERE n <= 100; DELETE FROM exempt; DELETE FROM churned WHERE n <= 300");
        }
        try (Rubus server = Servers.busy(directory, segments).start();
                Client client = connect(server)) {
            await(client, "SELECT autoanalyze_count > 0 FROM pg_stat_user_tables WHERE relname = 'churned'");
            assertThat(client.query("""
                    SELECT s.relname, n_dead_tup, autovacuum_count, analyze_count, autoanalyze_count, reltuples
                    FROM pg_stat_user_tables s JOIN pg_class c ON c.oid = relid ORDER BY 1"""))
                    .containsExactly(
                            List.of("churned", "0", "1", "1", "1", "600"),
                            List.of("exempt", "900", "0", "1", "0", "900"),
                            List.of("quiet", "100", "0", "1", "0", "900"));
            client.query("SELECT pg_stat_reset()");
            assertThat(client.queryLong("SELECT sum(n_tup_del) FROM pg_stat_user_tables"))
                    .isZero();
        }
    }

    @Test
    void aLongVacuumHoldsUpNeitherOtherTablesNorALock() throws SQLException {
        try (Rubus server = Servers.busy(directory, 1).start();
                Client client = connect(server)) {
            client.query(CRAWLING);
            await(client, """
                    SELECT relid = 'slow'::regclass AND phase = 'scanning heap' AND heap_blks_scanned < heap_blks_total
                    FROM pg_stat_progress_vacuum""");
            client.query("CREATE TABLE later AS SELECT generate_series(1, 2000) n");
            await(client, "SELECT autovacuum_count > 0 FROM pg_stat_user_tables WHERE relname = 'later'");
            client.query("BEGIN; LOCK TABLE slow");
            assertThat(client.queryLong("SELECT autovacuum_count FROM pg_stat_user_tables WHERE relname = 'slow'"))
                    .isZero();
        }
    }

    @Test
    void compactionsBetweenInsertsDoNotUseUpTheSegmentFiles() throws SQLException {
        try (Rubus server = Servers.start(1);
                Client client = connect(server)) {
            client.query("CREATE TABLE log (n int) USING ao_row");
            client.query("INSERT INTO log SELECT generate_series(1, 4000)");
            long rows = 4000;
            for (int round = 0; round < 30; round++) {
                rows = rows * 7 / 8;
                client.query("DELETE FROM log WHERE n > " + rows + "; INSERT INTO log VALUES (0)");
                client.query("VACUUM log");
            }
            assertThat(client.queryLong("SELECT count(*) FROM log")).isEqualTo(rows + 30);
            assertThat(client.queryLong("SELECT count(*) FROM gp_toolkit.__gp_aoseg('log')"))
                    .isLessThanOrEqualTo(16);
        }
    }

    @Test
    void rowsThatATransactionWritesAndAnalyzesAreCountedOnce() throws SQLException {
        try (Rubus server = Servers.start(3);
                Client client = connect(server)) {
            client.query("BEGIN; CREATE TABLE loaded AS SELECT generate_series(1, 100) n; ANALYZE loaded; COMMIT");
            client.query("BEGIN; DELETE FROM loaded; ANALYZE loaded; ROLLBACK");
            assertThat(client.queryLong("SELECT n_live_tup FROM pg_stat_user_tables"))
                    .isEqualTo(100);
        }
    }

    @Test
    void anIndexOnlyScanVisitsTheTableUntilItIsVacuumed() throws SQLException {
        String explain = "EXPLAIN (ANALYZE, COSTS OFF, TIMING OFF, SUMMARY OFF) SELECT n FROM keys WHERE n <= 10";
        try (Rubus server = Servers.start(1);
                Client client = connect(server)) {
            client.query("CREATE TABLE keys (n int PRIMARY KEY); INSERT INTO keys SELECT generate_series(1, 100)");
            client.query("SET enable_seqscan = off");
            assertThat(client.query(explain)).contains(List.of("  Heap Fetches: 10"));
            client.query("VACUUM keys");
            assertThat(client.query(explain)).contains(List.of("  Heap Fetches: 0"));
        }
    }

    @Test
    void appendedTablesAreCompactedUnasked() throws SQLException {
        try (Rubus server = Servers.busy(directory, 1).start();
                Client client = connect(server)) {
            for (String kind : List.of("ao_row", "ao_column", "pax")) {
                client.query("CREATE TABLE %1$s USING %1$s AS SELECT generate_series(1, 20000) n".formatted(kind));
                client.query("DELETE FROM " + kind + " WHERE n > 1000");
            }
            client.query("CREATE TABLE trickle (n int PRIMARY KEY) USING pax");
            for (int n = 1; n <= 100; n++) {
                client.query("INSERT INTO trickle VALUES (" + n + ")");
            }
            for (String kind : List.of("ao_row", "ao_column", "pax")) {
                await(client, "SELECT pg_relation_size('" + kind + "') < 20000");
                assertThat(client.queryLong("SELECT sum(n) FROM " + kind)).isEqualTo(500_500);
            }
            await(client, "SELECT count(*) < 50 FROM pax_get_catalog_rows('trickle')");
            assertThat(client.queryLong("SET enable_seqscan = off; SELECT sum(n) FROM trickle WHERE n > 0"))
                    .isEqualTo(5050);
        }
    }
}

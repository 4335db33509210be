package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// ON CONFLICT, MERGE and WHERE CURRENT OF on every kind of table, alone and in a race.
final class UpsertTest {
    private static final int WRITERS = 4;
    private static final int KEYS = 150;

    @ParameterizedTest
    @ValueSource(strings = {"heap", "ao_row", "ao_column", "pax"})
    void racingWritersLoseNothingAndNeverClash(String kind) throws Exception {
        try (Rubus server = Servers.start(kind.length() % 2 == 0 ? 1 : 3);
                Client client = Servers.connect(server);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            client.query("CREATE TABLE tally (id int PRIMARY KEY, n int) USING " + kind);
            List<Callable<List<Reply>>> writers = IntStream.range(0, WRITERS)
                    .<Callable<List<Reply>>>mapToObj(writer -> () -> write(server, writer))
                    .toList();
            for (Future<List<Reply>> writer : threads.invokeAll(writers)) {
                assertThat(writer.get()).isEmpty();
            }
            assertThat(client.query("SELECT count(*), min(n), max(n) FROM tally"))
                    .containsExactly(List.of(String.valueOf(KEYS), "2", "2"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"heap", "ao_row", "ao_column", "pax"})
    void updatesARowThatCameAfterTheStatementBegan(String kind) throws Exception {
        try (Rubus server = Servers.start(1);
                Client inserter = Servers.connect(server);
                Client upserter = Servers.connect(server);
                ExecutorService threads = Executors.newCachedThreadPool()) {
            inserter.query("CREATE TABLE tally (id int PRIMARY KEY, n int) USING " + kind);
            inserter.query("BEGIN; INSERT INTO tally VALUES (1, 10), (2, 20), (3, 30)");
            Future<List<List<String>>> upsert = threads.submit(
                    () -> upserter.query(
                            "INSERT INTO tally VALUES (1), (2), (4) ON CONFLICT (id) DO UPDATE SET n = tally.n + 1 RETURNING n"));
            while (inserter.queryLong("SELECT count(*) FROM pg_locks WHERE NOT granted") == 0) {
                assertThat(upsert).isNotDone();
            }
            inserter.query("COMMIT");
            assertThat(upsert.get()).extracting(List::getFirst).containsExactly("11", "21", null);
            assertThat(inserter.query("SELECT count(*), sum(n) FROM tally")).containsExactly(List.of("4", "62"));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ao_row", "ao_column", "pax"})
    void statementsSeeTheirOwnRows(String kind) throws SQLException {
        try (Rubus server = Servers.start(1);
                Client client = Servers.connect(server)) {
            client.query("CREATE TABLE t (id int PRIMARY KEY, n int, note text) USING " + kind);
            assertThat(
                            client.query(
                                    "INSERT INTO t VALUES (1, 1, 'a'), (1, 2, 'b'), (2, 2, 'c') ON CONFLICT DO NOTHING RETURNING n"))
                    .hasSize(2);
            for (String twice : List.of(
                    "INSERT INTO t VALUES (1), (1) ON CONFLICT (id) DO UPDATE SET n = 0",
                    "INSERT INTO t VALUES (9), (9) ON CONFLICT (id) DO UPDATE SET n = 0",
                    "MERGE INTO t USING (VALUES (1), (1)) v (k) ON id = k WHEN MATCHED THEN UPDATE SET n = 0")) {
                assertThat(client.execute(twice))
                        .singleElement()
                        .isInstanceOfSatisfying(
                                Reply.Failure.class,
                                failure -> assertThat(failure.state()).isEqualTo("21000"));
            }
            assertThat(client.query("""
BEGIN; INSERT INTO t VALUES (3, 3, 'd'); INSERT INTO t VALUES (3, 30) ON CONFLICT (id) DO UPDATE SET n = t.n + excluded.n;
MERGE INTO t USING (VALUES (2), (3), (4)) v (k) ON id = k WHEN MATCHED AND n > 2 THEN UPDATE SET n = n + 1
WHEN NOT MATCHED THEN INSERT VALUES (k, 0, 'e') WHEN NOT MATCHED BY SOURCE THEN DELETE RETURNING id, n, note; COMMIT"""))
                    .containsExactlyInAnyOrder(List.of("1", "1", "a"), List.of("3", "34", "d"), List.of("4", "0", "e"));
            assertThat(client.queryLong("SELECT sum(n) FROM t")).isEqualTo(36);

            String change = "UPDATE t SET n = 7 WHERE CURRENT OF c RETURNING id";
            client.query("BEGIN; DECLARE c CURSOR FOR SELECT FROM t WHERE n = 0 FOR UPDATE; MOVE c");
            assertThat(client.queryLong(change)).isEqualTo(4);
            assertThat(client.execute(change).toString()).contains("0A000");
        }
    }

    /// Two writers count each key, one only makes sure of it, and one inserts it and may be refused. Returns the
    /// failures of the first three.
    private static List<Reply> write(Rubus server, int writer) throws SQLException {
        List<Reply> failures = new ArrayList<>();
        try (Client client = Servers.connect(server)) {
            for (int key = 0; key < KEYS; key++) {
                String rest = writer < 2
                        ? "1) ON CONFLICT (id) DO UPDATE SET n = tally.n + 1"
                        : writer == 2 ? "0) ON CONFLICT DO NOTHING" : "0)";
                Reply reply = client.execute("INSERT INTO tally VALUES (" + key + ", " + rest)
                        .getLast();
                if (reply instanceof Reply.Failure && rest.contains("CONFLICT")) {
                    failures.add(reply);
                }
            }
        }
        return failures;
    }
}

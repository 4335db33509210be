package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.regress.process.ServerProcess;

/// On a small heap, a statement spills or fails, and the server goes on.
final class MemoryTest {
    @Test
    void noStatementTakesTheServerDown(@TempDir Path directory) throws IOException, SQLException {
        try (ServerProcess server = smallServer(directory, 128);
                Client client = new Client(server.endpoint().connect())) {
            String longKeys = "(SELECT repeat(md5(g::text), 128) AS key FROM generate_series(1, 24000) g)";
            assertThat(client.queryLong("SELECT count(*) FROM " + longKeys + " a JOIN " + longKeys + " b USING (key)"))
                    .isEqualTo(24_000);
            for (String hoard : List.of(
                    "string_agg(repeat('x', 1000), '')",
                    "count(pg_advisory_xact_lock(g))",
                    "count(pg_notify('channel', g || repeat('x', 500)))")) {
                assertThat(client.execute("SELECT " + hoard + " FROM generate_series(1, 20000000) g")
                                .getLast())
                        .isInstanceOfSatisfying(
                                Reply.Failure.class,
                                failure -> assertThat(failure.state()).isEqualTo("53200"));
                client.query("CREATE TABLE t AS SELECT 1 AS n; DROP TABLE t; CHECKPOINT");
            }
        }
    }

    @Test
    void loadsFitInASmallHeap(@TempDir Path directory) throws IOException, SQLException {
        try (ServerProcess server = smallServer(directory, 192);
                Client client = new Client(server.endpoint().connect())) {
            for (String kind : List.of("heap", "ao_row", "ao_column", "pax")) {
                client.query("CREATE TABLE t_" + kind + " USING " + kind
                        + " AS SELECT repeat('a', 40) || g AS a, repeat('b', 40) || g AS b, repeat('c', 40) || g AS c"
                        + " FROM generate_series(1, 400000) g");
                assertThat(client.queryLong("SELECT count(*) FROM t_" + kind)).isEqualTo(400_000);
            }
        }
    }

    private static ServerProcess smallServer(Path directory, int heapMegabytes) throws IOException {
        List<String> launcher = new ArrayList<>(Servers.launcher(_ -> true));
        launcher.addAll(1, List.of("-Xmx" + heapMegabytes + "m", "-XX:+UseParallelGC"));
        return ServerProcess.rubus(launcher, directory);
    }
}

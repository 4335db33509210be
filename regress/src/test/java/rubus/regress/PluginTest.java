package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.regress.process.ServerProcess;

/// A server runs without its plug-ins, also on a data directory that was made with them.
final class PluginTest {
    @Test
    void withoutPaxThereIsNoSuchAccessMethod(@TempDir Path directory) throws IOException, SQLException {
        try (ServerProcess server = ServerProcess.rubus(Servers.launcher(_ -> true), directory);
                Client client = new Client(server.endpoint().connect())) {
            client.query("CREATE TABLE earlier USING pax AS SELECT 1 AS n");
            server.kill();
        }
        try (ServerProcess server =
                        ServerProcess.rubus(Servers.launcher(entry -> !entry.contains("contrib-pax")), directory);
                Client client = new Client(server.endpoint().connect())) {
            assertThat(client.execute("CREATE TABLE t (n int) USING pax"))
                    .containsExactly(new Reply.Failure("42704", "access method \"pax\" does not exist"));
            assertThat(client.execute("SELECT * FROM earlier"))
                    .singleElement()
                    .isInstanceOfSatisfying(
                            Reply.Failure.class,
                            failure -> assertThat(failure.state()).isEqualTo("42704"));
            client.query("CREATE TABLE t USING ao_column AS SELECT 7 AS n");
            client.query("VACUUM ANALYZE t");
            assertThat(client.queryLong("SELECT n FROM t")).isEqualTo(7);
        }
        try (ServerProcess server = ServerProcess.rubus(Servers.launcher(_ -> true), directory);
                Client client = new Client(server.endpoint().connect())) {
            assertThat(client.queryLong("SELECT n FROM earlier")).isEqualTo(1);
        }
    }
}

package rubus.regress;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.regress.client.Client;
import rubus.regress.client.Endpoint;
import rubus.regress.client.Polling;
import rubus.server.Rubus;

/// The servers that the suites share a recipe for.
public final class Servers {
    public static final Path RESOURCES = Path.of("src", "test", "resources");

    private Servers() {}

    public static Rubus start(int segments) {
        return builder(segments).start();
    }

    /// Durability is [CrashTest]'s concern. Autovacuum is off because transcripts count dead rows.
    static Rubus.Builder builder(int segments) {
        return Rubus.builder().segments(segments).setting("fsync", "off").setting("autovacuum_user_tables", "off");
    }

    /// A server whose data outlives it, and on which autovacuum naps for as little as it can.
    static Rubus.Builder busy(Path directory, int segments) {
        return Rubus.builder()
                .dataDirectory(directory)
                .segments(segments)
                .setting("fsync", "off")
                .setting("autovacuum_naptime", "1");
    }

    public static Client connect(Rubus server) throws SQLException {
        return new Client(endpoint(server).connect());
    }

    /// Waits until a query of one boolean answers true.
    static void await(Client client, String query) {
        assertThat(Polling.until(Client.PATIENCE, () -> client.query(query).equals(List.of(List.of("t")))))
                .as(query)
                .isTrue();
    }

    public static Endpoint endpoint(Rubus server) {
        return new Endpoint(server.host(), server.port(), requireNonNull(server.password()));
    }

    /// The command for a server in a process of its own, with some of the entries of this one's class path.
    static List<String> launcher(Predicate<String> isWanted) {
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(isWanted)
                .collect(Collectors.joining(File.pathSeparator));
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                "rubus.server.Main");
    }
}

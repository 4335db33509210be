package rubus.regress;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import rubus.regress.client.Endpoint;
import rubus.server.Rubus;

/// The in-process servers that the suites share a recipe for.
final class Servers {
    static final Path RESOURCES = Path.of("src", "test", "resources");

    private Servers() {}

    /// Durability is [CrashTest]'s concern. Autovacuum is off because transcripts count dead rows.
    static Rubus start(int segments) {
        return Rubus.builder()
                .segments(segments)
                .setting("fsync", "off")
                .setting("autovacuum_user_tables", "off")
                .start();
    }

    static Endpoint endpoint(Rubus server) {
        return new Endpoint(server.host(), server.port(), requireNonNull(server.password()));
    }
}

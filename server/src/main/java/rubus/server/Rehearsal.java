package rubus.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// A short life of a throw-away server, from which the launcher has the JVM learn which classes to keep ready, and
/// which methods to compile first.
final class Rehearsal {
    private Rehearsal() {}

    static void run() throws IOException {
        Path sockets = Files.createTempDirectory("rubus-");
        try (Rubus server = Rubus.builder()
                        .setting("unix_socket_directories", sockets.toString())
                        .start();
                InputStream script = requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal.sql"))) {
            String directory = sockets.toString().replace("'", "''");
            String text = new String(script.readAllBytes(), UTF_8).replace("DIRECTORY", directory);
            // Each paragraph is one query, and so one transaction.
            for (String paragraph : text.split("\n\n", -1)) {
                SocketClient.run(sockets, server.port(), paragraph);
            }
        } finally {
            DataDirectories.remove(sockets);
        }
    }
}

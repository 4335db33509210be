package rubus.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// A short life of a throw-away server, from which the launcher has the JVM learn which classes to keep ready.
final class Rehearsal {
    private static final String STATEMENTS = """
            CREATE TABLE t (id serial PRIMARY KEY, body text, amount numeric, at timestamptz DEFAULT now());
            INSERT INTO t (body, amount) SELECT 'row ' || n, n FROM generate_series(1, 100) n;
            UPDATE t SET amount = amount + 1 WHERE id = 1;
            DELETE FROM t WHERE id = 2;
            CREATE TABLE c USING ao_column AS SELECT * FROM t;
            SELECT t.body, count(*), sum(c.amount) FROM t JOIN c USING (id) WHERE c.id > 5 GROUP BY 1 ORDER BY 2, 1 LIMIT 3;
            SELECT version(), relname FROM pg_class WHERE relname LIKE 't%'""";

    private Rehearsal() {}

    static void run() throws IOException {
        Path sockets = Files.createTempDirectory("rubus-");
        try (Rubus server = Rubus.builder()
                .setting("unix_socket_directories", sockets.toString())
                .start()) {
            SocketClient.run(sockets, server.port(), STATEMENTS);
        } finally {
            Files.delete(sockets);
        }
    }
}

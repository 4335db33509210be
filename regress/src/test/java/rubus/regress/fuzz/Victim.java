package rubus.regress.fuzz;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.AppenderBase;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.slf4j.LoggerFactory;
import rubus.regress.client.Client;
import rubus.regress.process.ScratchDirectory;
import rubus.server.Rubus;

/// A throw-away server to be fuzzed. It logs an error whenever it meets an exception that it did not expect, and that
/// is what counts as a finding.
final class Victim implements AutoCloseable {
    /// Arbitrary statements run as this role, which cannot reach the machine's files.
    static final String ROLE = "fuzzer";

    static final String SAMPLE_TABLE = """
            CREATE TABLE %s (id int, name text, amount numeric, tags int[], day date, flag bool) %s;
            INSERT INTO %1$s SELECT g, repeat('ab', g * g / 2), g / 3.0, ARRAY[g, NULL], date '2020-01-01' + g / 4, nullif(g %% 3, 0) = 1
            FROM generate_series(1, 12) g""";

    private static final Logger SERVER_LOG = (Logger) LoggerFactory.getLogger("rubus");

    private final ScratchDirectory home = ScratchDirectory.create();
    private final Rubus server = Rubus.builder()
            .dataDirectory(home.path().resolve("data"))
            .setting("unix_socket_directories", home.path().toString())
            .setting("fsync", "off")
            .setting("chunk_cache_size", "0")
            .setting("scram_iterations", "1")
            .start();
    private final Connection connection = DriverManager.getConnection(server.jdbcUrl());
    private final Client owner = new Client(connection);
    private final AtomicReference<@Nullable AssertionError> finding = new AtomicReference<>();

    private final AppenderBase<ILoggingEvent> watcher = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            if (event.getLevel() == Level.ERROR) {
                Throwable cause =
                        event.getThrowableProxy() instanceof ThrowableProxy proxy ? proxy.getThrowable() : null;
                finding.compareAndSet(null, new AssertionError(event.getFormattedMessage(), cause));
            }
        }
    };

    Victim() throws IOException, SQLException {

        watcher.start();
        SERVER_LOG.addAppender(watcher);
        SERVER_LOG.setAdditive(false);
    }

    /// Fails if the input makes the server fail.
    void attack(Target target, byte[] input) throws IOException, SQLException {
        target.run(input);
        AssertionError found = finding.getAndSet(null);
        if (found != null) {
            throw found;
        }
    }

    Rubus server() {
        return server;
    }

    Path socket() {
        return home.path().resolve(".s.PGSQL." + server.port());
    }

    /// A superuser's session, for fixed statements only.
    Client owner() {
        return owner;
    }

    List<String> column(String query) {
        return owner.query(query).stream()
                .map(row -> String.valueOf(row.getFirst()))
                .toList();
    }

    /// Gives it a table `sample`.
    void createRole() {
        owner.query("""
                CREATE ROLE %1$s LOGIN PASSWORD '%1$s'; ALTER ROLE %1$s SET statement_timeout = 500;
                GRANT CREATE ON DATABASE postgres TO %1$s; CREATE SCHEMA AUTHORIZATION %1$s""".formatted(ROLE));
        owner.query(
                SAMPLE_TABLE.formatted(ROLE + ".sample", "") + "; ALTER TABLE " + ROLE + ".sample OWNER TO " + ROLE);
    }

    Client connectAsRole() throws SQLException {
        return new Client(DriverManager.getConnection(
                "jdbc:postgresql://%s:%d/postgres".formatted(server.host(), server.port()), ROLE, ROLE));
    }

    byte[] copyOut(String statement) throws IOException, SQLException {
        ByteArrayOutputStream data = new ByteArrayOutputStream();
        connection.unwrap(PGConnection.class).getCopyAPI().copyOut(statement, data);
        return data.toByteArray();
    }

    void tryQuery(String query, byte[] parameter) {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            statement.setBytes(1, parameter);
            statement.execute();
        } catch (SQLException _) {
            // A refusal is a proper answer.
        }
    }

    /// Loads data into a table, has whatever was accepted printed and sorted, and undoes it.
    void tryCopy(String table, String options, byte[] data) throws IOException {
        owner.query("BEGIN");
        try {
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("COPY %s FROM STDIN (%s)".formatted(table, options), new ByteArrayInputStream(data));
            owner.execute("SELECT * FROM " + table + "; SELECT * FROM " + table + " ORDER BY 1");
        } catch (SQLException _) {
            // A refusal is a proper answer.
        }
        owner.query("ROLLBACK");
    }

    @Override
    public void close() throws IOException {
        owner.close();
        server.close();
        SERVER_LOG.detachAppender(watcher);
        SERVER_LOG.setAdditive(true);
        home.close();
    }
}

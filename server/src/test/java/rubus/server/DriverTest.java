package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.server.Sql.column;
import static rubus.server.Sql.run;
import static rubus.server.Sql.sqlStateOf;

import java.io.StringReader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/// What only a driver can reach: the extended protocol, plans shared between sessions, and stopping a session.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(60)
final class DriverTest {
    private final Rubus server = Rubus.builder().setting("fsync", "off").start();

    /// Prepares on the server and transfers in binary from the first execution.
    private Connection connection;

    private Connection other;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection(server.jdbcUrl() + "&prepareThreshold=-1");
        other = DriverManager.getConnection(server.jdbcUrl() + "&preferQueryMode=simple");
        run(other, "DROP TABLE IF EXISTS t; CREATE TABLE t (id int PRIMARY KEY, label varchar(10))");
    }

    @AfterEach
    void disconnect() throws SQLException {
        connection.close();
        other.close();
    }

    @AfterAll
    void stop() {
        server.close();
    }

    @Test
    void valuesMakeTheRoundTripInBinary() throws SQLException {
        List<Object> values =
                List.of(-7, 1L << 40, 2.5, true, "naïve", new BigDecimal("-12345.6780"), LocalDate.of(1999, 12, 31));
        for (Object value : values) {
            try (PreparedStatement echo =
                    connection.prepareStatement(value instanceof LocalDate ? "SELECT ?::date" : "SELECT ?")) {
                echo.setObject(1, value);
                ResultSet rows = echo.executeQuery();
                rows.next();
                assertThat(rows.getObject(1, value.getClass())).isEqualTo(value);
            }
        }
    }

    @Test
    void describesInferredParameters() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT id FROM t WHERE label = ? LIMIT ?")) {
            ParameterMetaData parameters = query.getParameterMetaData();
            assertThat(List.of(parameters.getParameterTypeName(1), parameters.getParameterTypeName(2)))
                    .containsExactly("text", "int8");
        }
    }

    @Test
    void aBatchIsOneTransaction() throws SQLException {
        try (Connection batching = DriverManager.getConnection(server.jdbcUrl());
                PreparedStatement insert = batching.prepareStatement("INSERT INTO t VALUES (?)")) {
            for (int id : new int[] {1, 2, 1}) {
                insert.setInt(1, id);
                insert.addBatch();
            }
            assertThat(sqlStateOf(insert::executeBatch)).isEqualTo("23505");
        }
        assertThat(run(other, "SELECT count(*) FROM t")).containsExactly("0");
    }

    @Test
    void suspendedPortalsKeepTheirSnapshotsAndShareAStatement() throws SQLException {
        run(other, "INSERT INTO t SELECT generate_series(1, 5000)");
        connection.setAutoCommit(false);
        try (PreparedStatement first = connection.prepareStatement("SELECT id FROM t");
                PreparedStatement second = connection.prepareStatement("SELECT id FROM t")) {
            first.setFetchSize(700);
            second.setFetchSize(700);
            ResultSet before = first.executeQuery();
            run(connection, "DELETE FROM t WHERE id > 1000");
            ResultSet after = second.executeQuery();
            assertThat(column(before)).hasSize(5000).doesNotHaveDuplicates();
            assertThat(column(after)).hasSize(1000);
        }
    }

    @Test
    void aRowLimitDoesNotCutAWriteShort() throws SQLException {
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO t SELECT generate_series(1, 3000) RETURNING id")) {
            insert.setMaxRows(1);
            assertThat(column(insert.executeQuery())).hasSize(1);
        }
        assertThat(run(other, "SELECT count(*) FROM t")).containsExactly("3000");
    }

    @Test
    void aStatementFollowsItsTableThroughDdl() throws SQLException {
        try (PreparedStatement query = connection.prepareStatement("SELECT * FROM t")) {
            assertThat(column(query.executeQuery())).isEmpty();
            run(other, "TRUNCATE t; INSERT INTO t VALUES (1)");
            assertThat(column(query.executeQuery())).containsExactly("1");
            run(other, "DROP TABLE t; CREATE TABLE t AS SELECT 'new'::text AS id");
            assertThat(column(query.executeQuery()))
                    .as("after the driver's retry")
                    .containsExactly("new");
            run(other, "ALTER TABLE t ADD COLUMN more int");
            connection.setAutoCommit(false);
            assertThat(sqlStateOf(query::executeQuery)).isEqualTo("0A000");
        }
    }

    @Test
    void aCachedPlanServesOnlyStatementsThatMeanTheSame() throws SQLException {
        run(other, "INSERT INTO t VALUES (1, 'b'), (2, 'a'); CREATE SCHEMA s; CREATE TABLE s.t AS SELECT 9 AS id");
        for (Connection session : List.of(connection, other)) {
            assertThat(run(session, "SELECT label FROM t WHERE id = 1")).containsExactly("b");
            assertThat(run(session, "SELECT label FROM t WHERE id = 2")).containsExactly("a");
            assertThat(run(session, "SELECT id, label FROM t ORDER BY 1")).containsExactly("1", "2");
            assertThat(run(session, "SELECT id, label FROM t ORDER BY 2")).containsExactly("2", "1");
            assertThat(run(session, "SELECT id FROM t WHERE id = '1'")).containsExactly("1");
            assertThat(sqlStateOf(() -> run(session, "SELECT id FROM t WHERE id = 'x'")))
                    .isEqualTo("22P02");
            assertThat(run(session, "SELECT max(id) FROM t")).containsExactly("2");
            run(session, "SET search_path = s");
            assertThat(run(session, "SELECT max(id) FROM t")).containsExactly("9");
        }
    }

    @Test
    void copiesInAndOut() throws Exception {
        CopyManager copy = connection.unwrap(PGConnection.class).getCopyAPI();
        assertThat(copy.copyIn("COPY t FROM STDIN", new StringReader("1\tä\n2\t\\N\n"), 1))
                .isEqualTo(2);
        assertThat(sqlStateOf(() -> copy.copyIn("COPY t FROM STDIN", new StringReader("3\tc\nx\td\n4\te\n"), 1)))
                .isEqualTo("22P02");
        StringWriter csv = new StringWriter();
        copy.copyOut("COPY t TO STDOUT (FORMAT csv)", csv);
        assertThat(csv).hasToString("1,ä\n2,\n");
    }

    @Test
    void reportsChangedSettings() throws SQLException {
        PGConnection driver = connection.unwrap(PGConnection.class);
        run(connection, "SET application_name = 'kept'");
        run(connection, "BEGIN; SET application_name = 'undone'");
        assertThat(driver.getParameterStatus("application_name")).isEqualTo("undone");
        run(connection, "ROLLBACK");
        assertThat(driver.getParameterStatus("application_name")).isEqualTo("kept");
    }

    @Test
    void cancelAndTimeoutEndOnlyTheStatement() throws Exception {
        var sleeper = CompletableFuture.supplyAsync(() -> sqlStateOf(() -> run(connection, "SELECT pg_sleep(600)")));
        awaitSession("wait_event = 'PgSleep'", true);
        connection.unwrap(PGConnection.class).cancelQuery();
        assertThat(sleeper.get()).isEqualTo("57014");
        assertThat(sqlStateOf(() -> run(other, "SET LOCAL statement_timeout = 1; SELECT pg_sleep(600)")))
                .isEqualTo("57014");
        assertThat(run(connection, "SELECT 1")).isEqualTo(run(other, "SELECT 1"));
    }

    @Test
    void terminatingAnIdleSessionFreesItsLocks() throws SQLException {
        run(connection, "BEGIN; LOCK t");
        int processId = connection.unwrap(PGConnection.class).getBackendPID();
        assertThat(run(other, "SELECT pg_terminate_backend(" + processId + ")")).containsExactly("t");
        assertThat(run(other, "SELECT * FROM t")).isEmpty();
        assertThat(sqlStateOf(() -> run(connection, "SELECT 1"))).isIn("57P01", "08006");
    }

    @Test
    void idlingInATransactionEndsTheSession() throws SQLException {
        run(connection, "SET idle_in_transaction_session_timeout = 1");
        run(connection, "BEGIN");
        awaitSession("pid = " + connection.unwrap(PGConnection.class).getBackendPID(), false);
        assertThat(sqlStateOf(() -> run(connection, "SELECT 1"))).isIn("25P03", "08006");
    }

    private void awaitSession(String condition, boolean present) throws SQLException {
        while (run(other, "SELECT pid FROM pg_stat_activity WHERE " + condition).isEmpty() == present) {
            Thread.onSpinWait();
        }
    }
}

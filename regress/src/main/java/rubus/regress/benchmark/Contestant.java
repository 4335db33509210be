package rubus.regress.benchmark;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import rubus.regress.process.ServerProcess;

/// A server and a kind of table that a [Task] is timed on. Several contestants can share a server: each has a schema.
final class Contestant implements AutoCloseable {
    private final ServerProcess server;
    private final String kind;
    private final int rows;
    private final Connection connection;

    Contestant(ServerProcess server, String kind, int rows) throws SQLException {
        this.server = server;
        this.kind = kind;
        this.rows = rows;
        connection = server.endpoint().connect();
        run("CREATE SCHEMA IF NOT EXISTS on_{kind}; SET search_path = on_{kind}, public");
    }

    ServerProcess server() {
        return server;
    }

    Connection connection() {
        return connection;
    }

    /// The size of the table that the task is about.
    int rows() {
        return rows;
    }

    String expand(String sql) {
        return sql.replace("{kind}", kind).replace("{rows}", Integer.toString(rows));
    }

    /// Returns the number of rows changed, or a digest of the rows returned.
    long run(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return outcome(statement, statement.execute(expand(sql)));
        }
    }

    void runAll(List<String> statements) throws SQLException {
        for (String sql : statements) {
            run(sql);
        }
    }

    /// Runs a prepared statement some times, with all its parameters set to a function of the turn.
    long repeat(String sql, int times, IntUnaryOperator parameter) throws SQLException {
        long parameters = sql.chars().filter(character -> character == '?').count();
        long sum = 0;
        try (PreparedStatement statement = connection.prepareStatement(expand(sql))) {
            for (int turn = 0; turn < times; turn++) {
                for (int i = 1; i <= parameters; i++) {
                    statement.setInt(i, parameter.applyAsInt(turn));
                }
                sum += outcome(statement, statement.execute());
            }
        }
        return sum;
    }

    /// The digest is of the values as they were sent, and does not depend on the order of the rows.
    private static long outcome(Statement statement, boolean hasRows) throws SQLException {
        if (!hasRows) {
            return statement.getLargeUpdateCount();
        }
        long sum = 0;
        try (ResultSet result = statement.getResultSet()) {
            int width = result.getMetaData().getColumnCount();
            while (result.next()) {
                long row = 1;
                for (int column = 1; column <= width; column++) {
                    row = row * 1_000_003 + Arrays.hashCode(result.getBytes(column));
                }
                sum += row ^ (row >>> 29);
            }
        }
        return sum;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}

package rubus.server;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/// Shorthand for JDBC.
final class Sql {
    private Sql() {}

    /// The first column of the result as text; nothing for a statement without rows.
    static List<String> run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql) ? column(statement.getResultSet()) : List.of();
        }
    }

    static List<String> column(ResultSet rows) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(1));
        }
        return values;
    }

    static String sqlStateOf(ThrowingCallable call) {
        SQLException error = catchThrowableOfType(SQLException.class, call);
        return error == null ? "no error" : error.getSQLState();
    }
}

package rubus.server.junit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/// The database of one test.
public record TestDatabase(String name, String jdbcUrl) {
    /// Opens a connection, which is the caller's to close.
    public Connection connect() throws SQLException {
        return DriverManager.getConnection(jdbcUrl);
    }
}

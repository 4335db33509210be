package rubus.regress.client;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/// Where a server listens, and the password of `postgres` there. Segment `i` listens on `port + 2 + i`.
public record Endpoint(String host, int port, String password) {
    public static final String USER = "postgres";
    public static final String DATABASE = "postgres";

    private static final int FIRST_SEGMENT_OFFSET = 2;

    public Connection connect() throws SQLException {
        return connect(port, "");
    }

    /// Opens a utility connection, which sees one segment only.
    public Connection connectToSegment(int segment) throws SQLException {
        return connect(port + FIRST_SEGMENT_OFFSET + segment, "-c gp_role=utility");
    }

    /// The variables that point psql and pgbench at this server, or at one of its segments.
    public Map<String, String> environment(@Nullable Integer segment) {
        return Map.of(
                "PGHOST", host,
                "PGPORT", Integer.toString(segment == null ? port : port + FIRST_SEGMENT_OFFSET + segment),
                "PGOPTIONS", segment == null ? "" : "-c gp_role=utility",
                "PGUSER", USER,
                "PGDATABASE", DATABASE,
                "PGPASSWORD", password);
    }

    private Connection connect(int toPort, String options) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(Map.of("user", USER, "password", password, "options", options));
        return DriverManager.getConnection("jdbc:postgresql://" + host + ":" + toPort + "/" + DATABASE, properties);
    }
}

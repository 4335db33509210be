package rubus.regress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import rubus.server.Rubus;

/// Uses large objects as pgjdbc does, through the FunctionCall message.
final class LargeObjectTest {
    @Test
    void aBlobSurvivesTheRoundTripAndAnErrorSpoilsOnlyItsTransaction() throws SQLException {
        byte[] content = new byte[300_000];
        new SplittableRandom(1).nextBytes(content);
        try (Rubus server = Servers.builder(3).start();
                Connection connection = Servers.endpoint(server).connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE files (id int, content oid)");
            connection.setAutoCommit(false);
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO files VALUES (1, ?)")) {
                insert.setBlob(1, new ByteArrayInputStream(content));
                insert.executeUpdate();
            }
            connection.commit();

            assertThatThrownBy(() -> connection
                            .unwrap(PGConnection.class)
                            .getLargeObjectAPI()
                            .open(1L))
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42704"));
            connection.rollback();

            try (ResultSet rows = statement.executeQuery("SELECT content FROM files")) {
                rows.next();
                Blob blob = rows.getBlob(1);
                assertThat(blob.getBytes(1, content.length)).isEqualTo(content);
                blob.truncate(10);
                assertThat(blob.length()).isEqualTo(10);
            }
        }
    }
}

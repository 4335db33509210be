package rubus.server;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.server.Sql.run;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.RegisterExtension;
import rubus.server.junit.RubusExtension;
import rubus.server.junit.TestDatabase;

final class RubusExtensionTest {
    /// The migration leaves its connection open, as a pool would.
    @RegisterExtension
    static final RubusExtension RUBUS = new RubusExtension(
            template -> run(template.connect(), "CREATE TABLE orders (id serial); INSERT INTO orders DEFAULT VALUES"));

    @BeforeEach
    void addOrder(Connection connection) throws SQLException {
        run(connection, "INSERT INTO orders DEFAULT VALUES");
    }

    @RepeatedTest(3)
    void seesTheMigrationAndItsOwnSetUpButNoOtherTest(TestDatabase database) throws SQLException {
        try (Connection connection = database.connect()) {
            assertThat(run(connection, "DELETE FROM orders RETURNING id")).containsExactly("1", "2");
        }
    }
}

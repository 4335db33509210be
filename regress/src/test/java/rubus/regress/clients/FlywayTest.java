package rubus.regress.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import rubus.regress.Servers;
import rubus.regress.client.Client;
import rubus.regress.client.Reply;
import rubus.server.Rubus;

/// Migrates a schema with Flyway, and cleans it out again.
final class FlywayTest {
    @ParameterizedTest
    @ValueSource(strings = {"heap", "pax"})
    void migratesValidatesAndCleans(String kind) throws SQLException {
        try (Rubus server = Servers.start(3);
                Client client = Servers.connect(server)) {
            client.query("ALTER DATABASE postgres SET default_table_access_method = " + kind);
            Flyway flyway = Flyway.configure()
                    .dataSource(server.jdbcUrl(), null, null)
                    .locations("filesystem:" + Servers.RESOURCES.resolve("clients/migrations"))
                    .sqlMigrationSuffixes(".psql")
                    .cleanDisabled(false)
                    .load();
            // As in PostgreSQL, CREATE INDEX CONCURRENTLY would wait for a transaction that holds the lock.
            flyway.getConfigurationExtension(PostgreSQLConfigurationExtension.class)
                    .setTransactionalLock(false);
            assertThat(flyway.migrate().migrationsExecuted).isEqualTo(4);
            flyway.validate();
            assertThat(flyway.migrate().migrationsExecuted).isZero();

            client.query("UPDATE accounts SET balance = balance + 50 WHERE holder = 'ada'");
            assertThat(client.query("TABLE history")).containsExactly(List.of("1", "UPDATE", "50.00"));
            assertThat(client.query("TABLE rich ORDER BY id"))
                    .containsExactly(List.of("1", "ada", "50.10"), List.of("2", "bob", "20.00"));
            assertThat(client.execute("UPDATE accounts SET balance = 5000 WHERE id = 2"))
                    .containsExactly(new Reply.Failure("23514", "too much for bob"));

            flyway.clean();
            assertThat(client.queryLong("SELECT count(*) FROM pg_depend WHERE refobjid = 'public'::regnamespace"))
                    .isZero();
        }
    }
}

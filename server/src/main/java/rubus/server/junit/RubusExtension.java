package rubus.server.junit;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import rubus.server.Rubus;

/// Gives each test a fresh copy of a migrated database, as a parameter of type [TestDatabase] or [Connection].
///
/// ```java
/// @RegisterExtension
/// static final RubusExtension RUBUS = new RubusExtension(template -> migrate(template.jdbcUrl()));
///
/// @Test
/// void findsAnOrder(Connection connection) { ... }
/// ```
///
/// The server starts and the migration runs when a test first asks for a database, and once for each instance of the
/// extension, so test classes that share one share both. A test's `@BeforeEach` and `@AfterEach` methods get its
/// database too. Tests may run in parallel.
public final class RubusExtension implements ParameterResolver {
    private static final String TEMPLATE = "migrated";

    /// Fills the template.
    @FunctionalInterface
    public interface Migration {
        void apply(TestDatabase template) throws Exception;
    }

    private record Copy(Rubus server, TestDatabase database) implements AutoCloseable {
        @Override
        public void close() {
            server.dropDatabase(database.name());
        }
    }

    private final Rubus.Builder builder;
    private final Migration migration;
    private final AtomicInteger copies = new AtomicInteger();
    private final ExtensionContext.Namespace namespace = ExtensionContext.Namespace.create(this);

    /// For `@ExtendWith`: the databases are empty.
    public RubusExtension() {
        this(_ -> {});
    }

    /// With a throw-away server.
    public RubusExtension(Migration migration) {
        this(Rubus.builder(), migration);
    }

    public RubusExtension(Rubus.Builder builder, Migration migration) {
        this.builder = builder;
        this.migration = migration;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return Set.of(TestDatabase.class, Connection.class)
                .contains(parameter.getParameter().getType());
    }

    /// JUnit closes what is put in a store, the last first, when the test or the whole run ends.
    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Rubus server =
                context.getRoot().getStore(namespace).getOrComputeIfAbsent(Rubus.class, _ -> start(), Rubus.class);
        ExtensionContext.Store store = context.getStore(namespace.append(context.getUniqueId()));
        TestDatabase database = store.getOrComputeIfAbsent(Copy.class, _ -> copy(server), Copy.class).database;
        return parameter.getParameter().getType() == TestDatabase.class
                ? database
                : store.getOrComputeIfAbsent(Connection.class, _ -> connect(database), Connection.class);
    }

    /// A migration may leave a pool of connections open, and a database with sessions cannot be copied.
    private Rubus start() {
        Rubus server = builder.start();
        try {
            server.dropDatabase(TEMPLATE);
            migration.apply(new TestDatabase(TEMPLATE, server.createDatabase(TEMPLATE, "template1")));
            server.seal(TEMPLATE);
            return server;
        } catch (Exception | AssertionError failure) {
            server.close();
            throw new IllegalStateException("the migration failed", failure);
        }
    }

    private Copy copy(Rubus server) {
        String name = "test_" + copies.incrementAndGet();
        return new Copy(server, new TestDatabase(name, server.createDatabase(name, TEMPLATE)));
    }

    private static Connection connect(TestDatabase database) {
        try {
            return database.connect();
        } catch (SQLException e) {
            throw new IllegalStateException("could not connect; is PostgreSQL's JDBC driver on the class path?", e);
        }
    }
}

package rubus.server.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Role;
import rubus.executor.session.ExtendedQueries;
import rubus.executor.session.Failures;
import rubus.executor.session.Instance;
import rubus.executor.session.Login;
import rubus.executor.session.Session;
import rubus.executor.session.statement.Formats;
import rubus.storage.vector.Bytes;

/// A session of the first superuser, on the calling thread. Its answers are text.
public final class LocalSession implements AutoCloseable {
    private final RowCollector answers = new RowCollector();
    private final Session session;

    /// Opens a session.
    ///
    /// @param segment the only one to see, or −1 for all
    public LocalSession(Instance instance, String database, int segment, Map<String, String> settings) {
        String user = requireNonNull(instance.catalog().roles().get(Role.BOOTSTRAP_OID))
                .name();
        session = instance.connect(new Login(user, database, settings, segment, null, null), answers);
    }

    /// Runs one statement in a transaction of its own. Each row has its values by the names of their columns.
    public List<Map<String, @Nullable String>> query(String statement, List<String> parameters) {
        ExtendedQueries requests = session.extended();
        try {
            requests.parse("", Bytes.of(statement), new int[0]);
            byte[][] values =
                    parameters.stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
            requests.bind("", "", new ExtendedQueries.Values(values, Formats.TEXT), Formats.TEXT);
            requests.execute("", 0);
            requests.sync();
        } catch (RuntimeException | StackOverflowError failure) {
            session.abort();
            answers.take();
            throw Failures.translate(failure);
        } finally {
            session.ready();
        }
        return answers.take();
    }

    @Override
    public void close() {
        session.close();
    }
}

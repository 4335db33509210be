package rubus.server.wire;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.function.Predicate;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.Roles;
import rubus.catalog.setting.ConnectionSettings;
import rubus.catalog.type.Utf8;
import rubus.catalog.type.datetime.Timestamps;
import rubus.catalog.type.string.NameType;
import rubus.executor.session.Failures;
import rubus.executor.session.Instance;
import rubus.executor.session.Login;
import rubus.protocol.auth.ScramVerifier;
import rubus.protocol.connection.Client;
import rubus.protocol.connection.Conversation;
import rubus.protocol.connection.Service;
import rubus.protocol.message.Report;
import rubus.protocol.message.Startup;
import rubus.storage.vector.Bytes;

/// What stands behind the port of the coordinator or of one segment.
///
/// @param segment −1 for the coordinator
public record SqlService(Instance instance, int segment) implements Service {
    private static final String DEFAULT_DATABASE = "postgres";

    @Override
    public ScramVerifier verifier(String user) {
        Roles roles = instance.catalog().roles();
        Role role = roles.get(asName(user));
        if (role != null
                && role.password() != null
                && (role.validUntil() == null || role.validUntil() >= Timestamps.of(Instant.now()))) {
            return ScramVerifier.parse(role.password());
        }
        String secret = requireNonNull(roles.get(Role.BOOTSTRAP_OID)).password() + " "
                + instance.engine().systemIdentifier();
        return ScramVerifier.decoy(asName(user), secret, instance.settings().get(ConnectionSettings.SCRAM_ITERATIONS));
    }

    @Override
    public Conversation open(Startup startup, Client client) {
        String user = asName(startup.user());
        String database = asName(startup.database());
        if (client.isServerOwner()) {
            user = resolve(user, name -> instance.catalog().roles().get(name) != null, Role.BOOTSTRAP_NAME);
            database = resolve(database, name -> instance.catalog().database(name) != null, DEFAULT_DATABASE);
        }
        Login login = new Login(user, database, startup.settings(), segment, client.address(), client.tls());
        return new SqlConversation(instance.connect(login, new WireFrontend(client)));
    }

    @Override
    public void cancel(int processId, int secret) {
        instance.sessions().cancel(processId, secret);
    }

    @Override
    public Report explain(Throwable failure) {
        return WireFrontend.report(Failures.translate(failure));
    }

    /// Cuts a name as CREATE ROLE and CREATE DATABASE did.
    private static String asName(String given) {
        return Utf8.clip(Bytes.of(given), NameType.LONGEST).toString();
    }

    /// A client that names no user or database sends the name of its operating-system user for both.
    private static String resolve(String name, Predicate<String> exists, String standIn) {
        return name.equals(System.getProperty("user.name")) && !exists.test(name) ? standIn : name;
    }
}

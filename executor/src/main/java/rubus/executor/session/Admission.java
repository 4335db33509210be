package rubus.executor.session;

import static rubus.catalog.setting.ClientSettings.SESSION_AUTHORIZATION;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.TOO_MANY_CONNECTIONS;

import java.util.Map;
import java.util.function.Predicate;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.Assignment;
import rubus.catalog.setting.ConnectionSettings;
import rubus.catalog.setting.PresetSettings;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.Access;
import rubus.catalog.system.StoredSettings;
import rubus.executor.session.activity.SessionHandle;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;

/// The last steps of opening a client's session, in a transaction of its own: what it must be allowed, and its first
/// settings.
record Admission(SessionContext context, Role role, Database database) {
    static void complete(SessionContext context, Map<String, String> requestedSettings) {
        SessionHandle.Identity identity = context.handle().identity();
        Admission admission = new Admission(context, identity.role(), identity.database());
        context.block().startStatement();
        try {
            admission.checkPermissions();
            admission.applySettings(requestedSettings);
        } finally {
            context.block().rollback();
        }
    }

    private void checkPermissions() {
        Access access = Access.of(context);
        context.settings().start(SESSION_AUTHORIZATION, role.name(), Assignment.Source.OVERRIDE);
        if (role.superuser()) {
            return;
        }
        if (context.segment() != FunctionContext.COORDINATOR) {
            access.requireSuperuser("connect to a segment");
        }
        if (!access.has(Securable.DATABASE, database.oid(), Privilege.CONNECT)) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied for database \"" + database.name() + "\"")
                    .detail("User does not have CONNECT privilege.");
        }
        requireRoom(role.connectionLimit(), other -> other.role().oid() == role.oid(), "role", role.name());
        requireRoom(
                database.connectionLimit(),
                other -> other.database().oid() == database.oid(),
                "database",
                database.name());
    }

    private void requireRoom(int limit, Predicate<SessionHandle.Identity> counts, String noun, String name) {
        if (limit >= 0
                && context.instance().sessions().all().stream()
                                .map(SessionHandle::identity)
                                .filter(each -> !each.background())
                                .filter(counts)
                                .count()
                        > limit) {
            throw new SqlException(TOO_MANY_CONNECTIONS, "too many connections for " + noun + " \"" + name + "\"");
        }
    }

    /// The more particular source wins, and the client's request over all.
    private void applySettings(Map<String, String> requested) {
        Settings settings = context.settings();
        applyStored(StoredSettings.ALL, StoredSettings.ALL, Assignment.Source.GLOBAL);
        applyStored(database.oid(), StoredSettings.ALL, Assignment.Source.DATABASE);
        applyStored(StoredSettings.ALL, role.oid(), Assignment.Source.USER);
        applyStored(database.oid(), role.oid(), Assignment.Source.DATABASE_USER);
        requested.forEach((name, value) -> settings.start(settings.assignable(name), value, Assignment.Source.CLIENT));
        if (context.segment() != FunctionContext.COORDINATOR) {
            settings.start(ConnectionSettings.GP_ROLE, "utility", Assignment.Source.CLIENT);
            context.handle().backend().setDistributed(false);
        }
        settings.startWith(PresetSettings.IS_SUPERUSER, Access.of(context).isSuperuser());
        context.handle().backend().setSettings(name -> settings.get(settings.named(name)));
    }

    /// A stored value that has become invalid must not lock its user out.
    private void applyStored(int databaseOid, int roleOid, Assignment.Source source) {
        new StoredSettings(context).get(databaseOid, roleOid).forEach((name, value) -> {
            try {
                context.settings().start(context.settings().assignable(name), value, source);
            } catch (SqlException e) {
                context.notice(Notice.warning(e.state(), String.valueOf(e.getMessage())));
            }
        });
    }
}

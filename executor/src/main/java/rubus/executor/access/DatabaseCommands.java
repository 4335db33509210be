package rubus.executor.access;

import static java.util.Objects.requireNonNullElse;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_CATALOG_NAME;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.OBJECT_IN_USE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.time.Duration;
import java.util.List;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Role;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.catalog.system.DatabaseEditor;
import rubus.executor.command.common.RoleNames;
import rubus.executor.command.common.Targets;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.RoleName;
import rubus.storage.engine.DatabaseFiles;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// CREATE, ALTER and DROP DATABASE.
final class DatabaseCommands {
    private static final String DEFAULT_TEMPLATE = "template1";

    /// A client that has just closed its connection may still have a session for a moment.
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Duration POLL_PERIOD = Duration.ofMillis(1);

    private final AccessContext context;
    private final Access access;
    private final DatabaseEditor editor;

    DatabaseCommands(AccessContext context) {
        this.context = context;
        this.access = Access.of(context);
        this.editor = new DatabaseEditor(context);
    }

    void create(AccessControl.CreateDatabase statement) {
        context.requireOutsideBlock("CREATE DATABASE");
        DatabaseOptions options = new DatabaseOptions(statement.options());
        options.check(true, context);
        Role owner = RoleNames.pin(RoleName.named(requireNonNullElse(options.text("owner"), context.user())), context);
        requireCreator("create database");
        access.requireMember(owner);

        String templateName = requireNonNullElse(options.text("template"), DEFAULT_TEMPLATE);
        Database template = editor.lock(templateName, LockMode.SHARE);
        if (template == null) {
            throw new SqlException(INVALID_CATALOG_NAME, "template database \"" + templateName + "\" does not exist");
        }
        if (!template.isTemplate() && !access.inherits(template.owner())) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE, "permission denied to copy database \"" + templateName + "\"");
        }
        editor.claimName(statement.name());
        awaitNoSessions(template, "source database");
        editor.create(
                options.applyTo(new Database(
                        new CatalogEditor(context).newOid(), statement.name(), owner.oid(), false, true, -1)),
                template);
    }

    void alter(AccessControl.AlterDatabase statement) {
        DatabaseOptions options = new DatabaseOptions(statement.options());
        options.check(false, context);
        Database changed = options.applyTo(lockOwn(statement.name(), LockMode.SHARE_UPDATE_EXCLUSIVE));
        if (!changed.allowsConnections() && isCurrent(changed)) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "cannot disallow connections for current database");
        }
        editor.replace(changed);
    }

    void rename(AccessControl.RenameDatabase statement) {
        Database database = lockOwn(statement.name(), LockMode.ACCESS_EXCLUSIVE);
        requireCreator("rename database");
        editor.claimName(statement.newName());
        if (isCurrent(database)) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "current database cannot be renamed");
        }
        awaitNoSessions(database, "database");
        editor.replace(database.withName(statement.newName()));
    }

    void drop(AccessControl.DropDatabase statement) {
        context.requireOutsideBlock("DROP DATABASE");
        Database database = editor.lock(statement.name(), LockMode.ACCESS_EXCLUSIVE);
        if (database == null) {
            new Targets(context).failOrSkip(Database.undefined(statement.name()), statement.ifExists());
            return;
        }
        access.requireOwner(Securable.DATABASE, database.oid(), database.name());
        if (database.isTemplate()) {
            throw new SqlException(WRONG_OBJECT_TYPE, "cannot drop a template database");
        }
        if (isCurrent(database)) {
            throw new SqlException(OBJECT_IN_USE, "cannot drop the currently open database");
        }
        if (statement.force()) {
            List<SessionHandle> clients = context.othersIn(database).stream()
                    .filter(each -> !each.identity().background())
                    .toList();
            clients.forEach(client -> Signals.requirePermission(client, "terminate", context));
            clients.forEach(SessionHandle::terminate);
        }
        awaitNoSessions(database, "database");
        new Comments(context).set(ObjectAddress.Kind.DATABASE.address(database.oid()), null);
        editor.drop(database);
        context.commitAndBegin();
        new DatabaseFiles(context.engine(), database.oid()).removeDirectories();
    }

    Database lock(String name, LockMode mode) {
        Database database = editor.lock(name, mode);
        if (database == null) {
            throw Database.undefined(name);
        }
        return database;
    }

    private Database lockOwn(String name, LockMode mode) {
        Database database = lock(name, mode);
        access.requireOwner(Securable.DATABASE, database.oid(), name);
        return database;
    }

    private void requireCreator(String action) {
        if (!access.may(Role.Attribute.CREATEDB)) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied to " + action);
        }
    }

    private boolean isCurrent(Database database) {
        return database.oid() == context.catalog().database().oid();
    }

    /// Autovacuum gives way at once.
    private void awaitNoSessions(Database database, String noun) {
        long start = System.nanoTime();
        for (List<SessionHandle> others = context.othersIn(database);
                !others.isEmpty();
                others = context.othersIn(database)) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new SqlException(
                                OBJECT_IN_USE, noun + " \"" + database.name() + "\" is being accessed by other users")
                        .detail((others.size() == 1
                                        ? "There is 1 other session"
                                        : "There are " + others.size() + " other sessions")
                                + " using the database.");
            }
            others.stream().filter(each -> each.identity().background()).forEach(SessionHandle::terminate);
            context.cancellation().park(POLL_PERIOD.toNanos());
        }
    }
}

package rubus.executor.command.common;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_SCHEMA_NAME;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ClientSettings;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.NamespaceEditor;
import rubus.catalog.system.RoleEditor;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// Finds the objects that a statement names, and checks that it may work on them.
public final class Targets {
    private final CommandContext context;
    private final Catalog catalog;

    public Targets(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
    }

    /// Finds and locks a relation that the current role owns. See [Catalog#lock].
    public @Nullable Relation find(QualifiedName name, LockMode mode, boolean wait) {
        return find(name, mode, wait, Access.of(context)::requireOwner);
    }

    /// The permission is checked before the wait too, so that nobody can hold up a table that they may not touch.
    public @Nullable Relation find(QualifiedName name, LockMode mode, boolean wait, Consumer<Relation> permission) {
        catalog.checkDatabase(name.database(), name.toString());
        context.catalog().requireUsage(name.schema());
        Optional.ofNullable(catalog.relation(name.schema(), name.name())).ifPresent(permission);
        Relation relation = catalog.lock(name.schema(), name.name(), mode, wait);
        Optional.ofNullable(relation).ifPresent(permission);
        return relation;
    }

    /// Like [#require], but with `IF EXISTS` a relation that is missing is only worth a notice.
    public @Nullable Relation findOrSkip(QualifiedName name, LockMode mode, boolean ifExists) {
        Relation relation = ifExists ? find(name, mode, true) : require(name, mode, true);
        if (relation == null) {
            failOrSkip(Catalog.undefinedRelation(null, name.name()), true);
        }
        return relation;
    }

    /// Like [#find], but a relation that is missing is an error.
    public Relation require(QualifiedName name, LockMode mode, boolean wait) {
        return require(name, mode, wait, Access.of(context)::requireOwner);
    }

    /// For a statement that needs another permission than ownership.
    public Relation require(QualifiedName name, LockMode mode, boolean wait, Consumer<Relation> permission) {
        Relation relation = find(name, mode, wait, permission);
        if (relation == null) {
            if (name.schema() != null) {
                catalog.requireNamespace(name.schema());
            }
            throw Catalog.undefinedRelation(name.schema(), name.name());
        }
        return relation;
    }

    /// The table that a locked relation is or belongs to, which must be a user's and have no cursor open on it.
    public TableDescriptor changeable(Relation relation, String command) {
        TableDescriptor table = userTable(relation);
        context.requireNotInUse(relation.table(), relation.name(), command);
        return table;
    }

    /// Like [#changeable], for a change that does no harm to those who are reading the table.
    public TableDescriptor userTable(Relation relation) {
        if (relation.isBuiltIn() || relation.namespace().equals(Namespace.TOAST) || isOfSideTable(relation)) {
            throw new SqlException(
                    INSUFFICIENT_PRIVILEGE, "permission denied: \"" + relation.name() + "\" is a system catalog");
        }
        if (relation.kind() == RelationKind.COMPOSITE_TYPE) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is a composite type")
                    .hint("Use ALTER TYPE instead.");
        }
        return requireNonNull(catalog.describe(relation.table()));
    }

    /// The schema in which to create something, locked so that it cannot be dropped meanwhile.
    ///
    /// @param schema null for the first in the search path
    public Namespace creationSchema(@Nullable String schema) {
        List<String> path = context.settings().get(ClientSettings.SEARCH_PATH).names();
        if (Namespace.TEMPORARY_ALIAS.equals(schema == null && !path.isEmpty() ? path.getFirst() : schema)) {
            return context.temporarySchema();
        }
        if (schema == null && catalog.searchPath(false).isEmpty()) {
            throw new SqlException(INVALID_SCHEMA_NAME, "no schema has been selected to create in");
        }
        String name =
                schema != null ? schema : catalog.searchPath(false).getFirst().name();

        Namespace namespace = new NamespaceEditor(context).lock(name, LockMode.ACCESS_SHARE);
        if (namespace == null) {
            throw Catalog.undefinedNamespace(name);
        }
        if (namespace.isTemporary() && namespace.oid() != catalog.temporarySchema()) {
            throw new SqlException(
                    INVALID_TABLE_DEFINITION, "cannot create relations in temporary schemas of other sessions");
        }
        requireCreate(namespace);
        return namespace;
    }

    /// Claims the name for a relation and gives it an OID; null if the name is taken and that is no error.
    public @Nullable Relation newRelation(QualifiedName name, RelationKind kind, boolean ifNotExists) {
        Namespace namespace = relationSchema(name);
        CatalogEditor editor = new CatalogEditor(context);
        if (!editor.claimName(namespace, name.name())) {
            failOrSkip(Catalog.duplicateRelation(name.name()), ifNotExists);
            return null;
        }
        int oid = editor.newOid();
        return new Relation(oid, namespace, name.name(), kind, owner().oid(), oid);
    }

    public Namespace relationSchema(QualifiedName name) {
        Namespace namespace;
        try {
            catalog.checkDatabase(name.database(), name.toString());
            namespace = creationSchema(name.schema());
        } catch (SqlException e) {
            throw e.at(name.position());
        }
        if (namespace.equals(Namespace.CATALOG) || namespace.equals(Namespace.TOAST) || holdsSideTables(namespace)) {
            throw new SqlException(
                            INSUFFICIENT_PRIVILEGE,
                            "permission denied to create \"" + namespace.name() + "." + name.name() + "\"")
                    .detail("System catalog modifications are currently disallowed.");
        }
        return namespace;
    }

    private boolean holdsSideTables(Namespace namespace) {
        return catalog.accessMethods().stream()
                .flatMap(method -> method.sideTables().stream())
                .anyMatch(side -> side.schema().equals(namespace.name()));
    }

    private boolean isOfSideTable(Relation relation) {
        Relation table = catalog.relation(relation.table());
        return table != null && table.kind().isSideTable();
    }

    /// Fails unless the current role may put new names into a schema. A temporary one is the session's own.
    public void requireCreate(Namespace schema) {
        if (!schema.isTemporary()) {
            Access.of(context).require(Securable.SCHEMA, schema.oid(), schema.name(), Privilege.CREATE);
        }
    }

    /// Who owns what the session creates.
    public Role owner() {
        return RoleEditor.pin(context, context.roleOid());
    }

    /// Throws the error, unless `IF EXISTS` or `IF NOT EXISTS` has turned it into a notice.
    public void failOrSkip(SqlException error, boolean skip) {
        if (!skip) {
            throw error;
        }
        SqlState state = error.state().name().startsWith("DUPLICATE_") ? error.state() : SqlState.SUCCESSFUL_COMPLETION;
        context.notice(new Notice(Notice.Severity.NOTICE, state, error.getMessage() + ", skipping", null));
    }

    /// The error for a relation that is not of the `expected` kind, which is given with its article.
    public static SqlException wrongKind(Relation relation, String expected) {
        return new SqlException(WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is not " + expected);
    }

    public static ConstraintDescriptor constraint(TableDescriptor table, String name) {
        ConstraintDescriptor constraint = table.definition().constraint(name);
        if (constraint == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "constraint \"" + name + "\" for table \"" + table.name() + "\" does not exist");
        }
        return constraint;
    }

    /// The name that a statement with `TEMPORARY` gives a relation.
    public static QualifiedName qualify(QualifiedName name, Definition.Persistence persistence) {
        if (persistence == Definition.Persistence.UNLOGGED
                && name.schema() != null
                && name.schema().startsWith(Namespace.TEMPORARY_ALIAS)) {
            throw new SqlException(
                            INVALID_TABLE_DEFINITION, "only temporary relations may be created in temporary schemas")
                    .at(name.position());
        }
        if (persistence != Definition.Persistence.TEMPORARY) {
            return name;
        }
        if (name.schema() != null && !name.schema().startsWith(Namespace.TEMPORARY_ALIAS)) {
            throw new SqlException(INVALID_TABLE_DEFINITION, "cannot create temporary relation in non-temporary schema")
                    .at(name.position());
        }
        return new QualifiedName(
                name.database(),
                Objects.requireNonNullElse(name.schema(), Namespace.TEMPORARY_ALIAS),
                name.name(),
                name.position());
    }
}

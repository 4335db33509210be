package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.Comments;
import rubus.catalog.system.DatabaseEditor;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.LargeObjects;
import rubus.catalog.system.NamespaceEditor;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// COMMENT ON.
final class CommentCommand {
    /// It keeps out those who drop the object or comment on it, and nobody else.
    private static final LockMode LOCK = LockMode.SHARE_UPDATE_EXCLUSIVE;

    private final CommandContext context;
    private final Targets targets;

    CommentCommand(CommandContext context) {
        this.context = context;
        this.targets = new Targets(context);
    }

    void execute(Definition.Comment statement) {
        QualifiedName name = statement.name();
        if (statement.kind() == Definition.Commented.DATABASE
                && context.catalog().databases().stream()
                        .noneMatch(each -> each.name().equals(name.name()))) {
            // A dump may be restored into a database of another name.
            SqlException missing = Database.undefined(name.name());
            context.notice(Notice.warning(missing.state(), String.valueOf(missing.getMessage())));
            return;
        }
        ObjectAddress object = switch (statement.kind()) {
            case TABLE -> relation(name, RelationKind.TABLE);
            case INDEX -> relation(name, RelationKind.INDEX);
            case SEQUENCE -> relation(name, RelationKind.SEQUENCE);
            case VIEW -> relation(name, RelationKind.VIEW);
            case MATERIALIZED_VIEW -> relation(name, RelationKind.MATERIALIZED_VIEW);
            case COLUMN -> column(name, requireNonNull(statement.member()));
            case CONSTRAINT ->
                ObjectAddress.Kind.CONSTRAINT.address(
                        Targets.constraint(table(name), requireNonNull(statement.member()))
                                .oid());
            case SCHEMA -> schema(name.name());
            case EXTENSION -> requireNonNull(new NamespaceCommands(context).extension(name.name(), false));
            case ROLE -> role(name.name());
            case LARGE_OBJECT -> largeObject(name.name());
            case DATABASE -> database(name.name());
        };
        new Comments(context).set(object, statement.text());
    }

    private ObjectAddress relation(QualifiedName name, RelationKind kind) {
        Relation relation = targets.require(name, LOCK, true);
        if (relation.kind() != kind) {
            throw Targets.wrongKind(relation, kind.withArticle());
        }
        return ObjectAddress.ofRelation(relation.oid());
    }

    private ObjectAddress column(QualifiedName name, String column) {
        TableDescriptor table = table(name);
        if (table.kind() == RelationKind.SEQUENCE) {
            throw new SqlException(WRONG_OBJECT_TYPE, "cannot set comment on relation \"" + table.name() + '"')
                    .detail(table.kind().notSupportedDetail());
        }
        return ObjectAddress.ofColumn(table.oid(), table.requireColumn(column).index());
    }

    private TableDescriptor table(QualifiedName name) {
        Relation relation = targets.require(name, LOCK, true);
        if (relation.kind() == RelationKind.INDEX) {
            throw Targets.wrongKind(relation, "a table");
        }
        return requireNonNull(context.catalog().describe(relation.oid()));
    }

    private ObjectAddress schema(String name) {
        Namespace schema = new NamespaceEditor(context).lock(name, LOCK);
        if (schema == null) {
            throw Catalog.undefinedNamespace(name);
        }
        Access.of(context).requireOwner(Securable.SCHEMA, schema.oid(), name);
        return ObjectAddress.Kind.SCHEMA.address(schema.oid());
    }

    private ObjectAddress role(String name) {
        Access access = Access.of(context);
        Role role = access.roles().require(name);
        if (role.superuser() ? !access.isSuperuser() : !access.may(Role.Attribute.CREATEROLE)) {
            throw new SqlException(
                    SqlState.INSUFFICIENT_PRIVILEGE,
                    role.superuser() ? "must be superuser" : "must have CREATEROLE privilege");
        }
        ObjectAddress address = ObjectAddress.Kind.ROLE.address(role.oid());
        new Dependencies(context).lock(address, LOCK);
        return address;
    }

    private ObjectAddress database(String name) {
        Database database = new DatabaseEditor(context).lock(name, LOCK);
        if (database == null) {
            throw Database.undefined(name);
        }
        Access.of(context).requireOwner(Securable.DATABASE, database.oid(), name);
        return ObjectAddress.Kind.DATABASE.address(database.oid());
    }

    private ObjectAddress largeObject(String number) {
        int oid = (int) AnyValue.parse(SqlType.of(Types.OID), number, context).asLong();
        LargeObjects.of(context).lock(oid);
        Access.of(context).requireOwner(Securable.LARGE_OBJECT, oid, number);
        return ObjectAddress.Kind.LARGE_OBJECT.address(oid);
    }
}

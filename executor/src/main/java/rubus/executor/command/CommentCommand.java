package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.INVALID_CATALOG_NAME;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Comments;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.NamespaceEditor;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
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
        return ObjectAddress.Kind.SCHEMA.address(schema.oid());
    }

    private ObjectAddress database(String name) {
        ObjectAddress database = context.catalog().databases().stream()
                .filter(each -> each.name().equals(name))
                .map(each -> ObjectAddress.Kind.DATABASE.address(each.oid()))
                .findFirst()
                .orElseThrow(() -> new SqlException(INVALID_CATALOG_NAME, "database \"" + name + "\" does not exist"));
        new Dependencies(context).lock(database, LOCK);
        return database;
    }
}

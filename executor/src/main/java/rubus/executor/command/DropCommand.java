package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.NamespaceEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.relation.ConcurrentIndexes;
import rubus.executor.command.removal.Removal;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
/// DROP of relations, schemas and extensions. It finds them, and leaves the rest to a [Removal].

final class DropCommand {
    private final CommandContext context;
    private final Catalog catalog;
    private final Targets targets;

    DropCommand(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.targets = new Targets(context);
    }

    void drop(Definition.Drop statement) {
        if (statement.concurrently()) {
            dropConcurrently(statement);
            return;
        }
        Set<ObjectAddress> objects = new LinkedHashSet<>();
        for (QualifiedName name : statement.names()) {
            ObjectAddress object = switch (statement.kind()) {
                case TABLE -> relation(name, RelationKind.TABLE, statement);
                case INDEX -> relation(name, RelationKind.INDEX, statement);
                case VIEW -> relation(name, RelationKind.VIEW, statement);
                case MATERIALIZED_VIEW -> relation(name, RelationKind.MATERIALIZED_VIEW, statement);
                case SEQUENCE -> relation(name, RelationKind.SEQUENCE, statement);
                case SCHEMA -> schema(name.name(), statement.ifExists());
                case EXTENSION -> new NamespaceCommands(context).extension(name.name(), statement.ifExists());
            };
            if (object != null) {
                objects.add(object);
            }
        }
        new Removal(context).drop(objects, statement.cascade());
    }

    private @Nullable ObjectAddress relation(QualifiedName name, RelationKind kind, Definition.Drop statement) {
        lockParent(name, kind);
        Relation relation = targets.find(
                name,
                statement.concurrently() ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE,
                true,
                this::requireOwnerOfItOrItsSchema);
        if (relation == null) {
            targets.failOrSkip(missing(name, kind), statement.ifExists());
            return null;
        }
        RelationKind actual = relation.kind();
        if (actual != kind) {
            SqlException error = Targets.wrongKind(relation, kind.withArticle());
            throw actual.isDependent()
                    ? error
                    : error.hint("Use DROP "
                            + actual.noun().replace("composite ", "").toUpperCase(Locale.ROOT) + " to remove "
                            + actual.withArticle() + ".");
        }
        targets.changeable(relation, Definitions.tag(statement));
        return ObjectAddress.ofRelation(relation.oid());
    }

    /// Queries lock a partition after its parent, so the other order could deadlock with them.
    private void lockParent(QualifiedName name, RelationKind kind) {
        Relation relation = kind == RelationKind.TABLE ? catalog.relation(name.schema(), name.name()) : null;
        TableDefinition table = relation == null ? null : catalog.definition(relation.oid());
        if (table != null && table.partitioning().parent() != 0) {
            requireOwnerOfItOrItsSchema(table.relation());
            catalog.table(table.partitioning().parent(), LockMode.ACCESS_EXCLUSIVE);
        }
    }

    private void requireOwnerOfItOrItsSchema(Relation relation) {
        Access access = Access.of(context);
        if (!access.owns(Securable.SCHEMA, relation.namespace().oid())) {
            access.requireOwner(relation);
        }
    }

    private @Nullable ObjectAddress schema(String name, boolean ifExists) {
        NamespaceEditor namespaces = new NamespaceEditor(context);
        Namespace schema = namespaces.lock(name, LockMode.ACCESS_EXCLUSIVE);
        if (schema == null) {
            targets.failOrSkip(Catalog.undefinedNamespace(name), ifExists);
            return null;
        }
        Access.of(context).requireOwner(Securable.SCHEMA, schema.oid(), name);
        if (namespaces.isBuiltIn(schema)) {
            throw new SqlException(
                    DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop schema " + name + " because it is required by the database system");
        }
        return ObjectAddress.Kind.SCHEMA.address(schema.oid());
    }

    private void dropConcurrently(Definition.Drop statement) {
        context.requireOutsideBlock("DROP INDEX CONCURRENTLY");
        if (statement.names().size() > 1 || statement.cascade()) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    "DROP INDEX CONCURRENTLY does not support "
                            + (statement.names().size() > 1 ? "dropping multiple objects" : "CASCADE"));
        }
        ObjectAddress index = relation(statement.names().getFirst(), RelationKind.INDEX, statement);
        if (index == null) {
            return;
        }
        Dependencies dependencies = new Dependencies(context);
        TableDescriptor table = requireNonNull(catalog.describe(dependencies.holderOf(index)));
        if (table.isPartitioned()) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    "cannot drop partitioned index \""
                            + statement.names().getFirst().name() + "\" concurrently");
        }
        if (dependencies.wholeOf(index) != null
                || table.partitioning().originOf(index.oid()) != 0
                || !dependencies.on(index).isEmpty()) {
            // This refuses, and says why.
            new Removal(context).drop(List.of(index), false);
            return;
        }
        try (ConcurrentIndexes steps = new ConcurrentIndexes(table, context)) {
            steps.drop(requireNonNull(table.index(index.oid())));
        }
    }

    private SqlException missing(QualifiedName name, RelationKind kind) {
        if (name.schema() != null && catalog.namespace(name.schema()) == null) {
            return Catalog.undefinedNamespace(name.schema());
        }
        return new SqlException(
                kind == RelationKind.INDEX ? UNDEFINED_OBJECT : UNDEFINED_TABLE,
                kind.noun() + " \"" + name.name() + "\" does not exist");
    }
}

package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.NamespaceEditor;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// DROP of tables, indexes, schemas and extensions.
final class DropCommand {
    /// A message lists no more dependent objects than this.
    private static final int MAX_LISTED = 100;

    /// An object that goes only with CASCADE.
    private record Dependent(String description, Namespace schema, Runnable drop) {}

    private final CommandContext context;
    private final Catalog catalog;
    private final CatalogEditor editor;
    private final NamespaceEditor namespaces;
    private final Targets targets;

    DropCommand(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.editor = new CatalogEditor(context);
        this.namespaces = new NamespaceEditor(context);
        this.targets = new Targets(context);
    }

    void drop(Definition.Drop statement) {
        if (statement.concurrently()) {
            dropConcurrently(statement);
            return;
        }
        switch (statement.kind()) {
            case TABLE -> relations(statement, LockMode.ACCESS_EXCLUSIVE).forEach(this::dropTable);
            case INDEX -> relations(statement, LockMode.ACCESS_EXCLUSIVE).forEach(this::dropIndex);
            case SCHEMA -> dropSchemas(statement);
            case EXTENSION ->
                statement.names().stream().map(QualifiedName::name).distinct().forEach(name -> {
                    if (!namespaces.dropExtension(name)) {
                        targets.failOrSkip(
                                new SqlException(UNDEFINED_OBJECT, "extension \"" + name + "\" does not exist"),
                                statement.ifExists());
                    }
                });
        }
    }

    /// Finds and locks the tables or indexes, each once.
    Set<Relation> relations(Definition.Drop statement, LockMode mode) {
        boolean wantsIndex = statement.kind() == Definition.ObjectKind.INDEX;
        Set<Relation> relations = new LinkedHashSet<>();
        for (QualifiedName name : statement.names()) {
            Relation relation = targets.find(name, mode, true);
            if (relation == null) {
                targets.failOrSkip(missing(name, wantsIndex), statement.ifExists());
            } else if (relation.kind() != (wantsIndex ? RelationKind.INDEX : RelationKind.TABLE)) {
                throw wrongKind(relation, wantsIndex);
            } else {
                relations.add(relation);
            }
        }
        return relations;
    }

    /// The table of an index that may be dropped.
    TableDescriptor tableOf(Relation index) {
        TableDescriptor table = targets.changeable(index, "DROP INDEX");
        ConstraintDescriptor constraint = table.definition().constraintOf(requireNonNull(table.index(index.oid())));
        if (constraint != null) {
            String owner = "constraint " + constraint.name() + " on table " + catalog.displayName(table.relation());
            throw new SqlException(
                            DEPENDENT_OBJECTS_STILL_EXIST,
                            "cannot drop index " + catalog.displayName(index) + " because " + owner + " requires it")
                    .hint("You can drop " + owner + " instead.");
        }
        return table;
    }

    private void dropTable(Relation table) {
        editor.drop(targets.changeable(table, "DROP TABLE"));
    }

    private void dropConcurrently(Definition.Drop statement) {
        context.requireOutsideBlock("DROP INDEX CONCURRENTLY");
        if (statement.names().size() > 1) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "DROP INDEX CONCURRENTLY does not support dropping multiple objects");
        }
        for (Relation index : relations(statement, LockMode.SHARE_UPDATE_EXCLUSIVE)) {
            TableDescriptor table = tableOf(index);
            try (ConcurrentIndexes steps = new ConcurrentIndexes(table, context)) {
                steps.drop(requireNonNull(table.index(index.oid())));
            }
        }
    }

    private void dropIndex(Relation index) {
        TableDescriptor table = tableOf(index);
        editor.alter(table, table.definition().withoutIndex(index.oid()));
    }

    private void dropSchemas(Definition.Drop statement) {
        Set<Namespace> schemas = new LinkedHashSet<>();
        for (QualifiedName name : statement.names()) {
            Namespace schema = namespaces.lock(name.name(), LockMode.ACCESS_EXCLUSIVE);
            if (schema == null) {
                targets.failOrSkip(Catalog.undefinedNamespace(name.name()), statement.ifExists());
            } else if (namespaces.isBuiltIn(schema)) {
                throw new SqlException(
                        DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot drop schema " + schema.name() + " because it is required by the database system");
            } else {
                schemas.add(schema);
            }
        }
        List<Dependent> dependents = schemas.stream().flatMap(this::dependents).toList();
        if (!dependents.isEmpty() && !statement.cascade()) {
            String subject = schemas.size() == 1
                    ? "schema " + dependents.getFirst().schema().name() + " because other objects depend on it"
                    : "desired object(s) because other objects depend on them";
            throw new SqlException(DEPENDENT_OBJECTS_STILL_EXIST, "cannot drop " + subject)
                    .detail(list(dependents.stream()
                            .map(each -> each.description() + " depends on schema "
                                    + each.schema().name())
                            .toList()))
                    .hint("Use DROP ... CASCADE to drop the dependent objects too.");
        }
        announce(dependents.stream()
                .map(each -> "drop cascades to " + each.description())
                .toList());
        dependents.forEach(each -> each.drop().run());
        schemas.forEach(namespaces::drop);
    }

    /// A table may be renamed or dropped while its lock is awaited, so it is locked by its OID.
    private Stream<Dependent> dependents(Namespace schema) {
        Stream<Dependent> extensions = namespaces.extensionsIn(schema).stream()
                .map(name -> new Dependent("extension " + name, schema, () -> namespaces.dropExtension(name)));
        Stream<Dependent> tables = catalog.relations().stream()
                .filter(relation -> relation.namespace().equals(schema) && relation.kind() == RelationKind.TABLE)
                .sorted(Comparator.comparingInt(Relation::oid))
                .flatMap(relation -> Stream.ofNullable(catalog.table(relation.oid(), LockMode.ACCESS_EXCLUSIVE)))
                .map(TableDescriptor::relation)
                .map(table -> new Dependent("table " + catalog.displayName(table), schema, () -> dropTable(table)));
        return Stream.concat(extensions, tables);
    }

    private void announce(List<String> lines) {
        if (lines.size() == 1) {
            context.notice(Notice.notice(lines.getFirst()));
        } else if (!lines.isEmpty()) {
            String message = "drop cascades to " + lines.size() + " other objects";
            context.notice(new Notice(Notice.Severity.NOTICE, SqlState.SUCCESSFUL_COMPLETION, message, list(lines)));
        }
    }

    private SqlException missing(QualifiedName name, boolean isIndex) {
        if (name.schema() != null && catalog.namespace(name.schema()) == null) {
            return Catalog.undefinedNamespace(name.schema());
        }
        return isIndex
                ? new SqlException(UNDEFINED_OBJECT, "index \"" + name.name() + "\" does not exist")
                : new SqlException(UNDEFINED_TABLE, "table \"" + name.name() + "\" does not exist");
    }

    private static SqlException wrongKind(Relation relation, boolean wantsIndex) {
        SqlException error = Targets.wrongKind(relation, wantsIndex ? "an index" : "a table");
        return switch (relation.kind()) {
            case TABLE -> error.hint("Use DROP TABLE to remove a table.");
            case INDEX -> error.hint("Use DROP INDEX to remove an index.");
            case VIEW -> error.hint("Use DROP VIEW to remove a view.");
            case TOAST, SEGMENT_FILES, VISIBILITY_MAP, BLOCK_DIRECTORY -> error;
        };
    }

    private static String list(List<String> lines) {
        int omitted = lines.size() - MAX_LISTED;
        return omitted <= 0
                ? String.join("\n", lines)
                : String.join("\n", lines.subList(0, MAX_LISTED)) + "\nand " + omitted
                        + (omitted == 1 ? " other object" : " other objects");
    }
}

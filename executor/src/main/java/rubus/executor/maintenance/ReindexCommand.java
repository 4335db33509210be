package rubus.executor.maintenance;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.relation.ConcurrentIndexes;
import rubus.executor.command.relation.TableContents;
import rubus.executor.syntax.tree.Maintenance;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.IndexSpec;

/// REINDEX: builds indexes again from their tables, into new files.
final class ReindexCommand {
    private final Maintenance.Reindex command;
    private final CommandContext context;
    private final boolean concurrently;
    private final boolean verbose;
    private final LockMode mode;

    ReindexCommand(Maintenance.Reindex command, CommandContext context) {
        Map<Boolean, List<Option>> options = command.options().stream()
                .collect(Collectors.partitioningBy(option -> option.name().equals("concurrently")));
        this.command = command;
        this.context = context;
        this.concurrently = options.getOrDefault(true, List.of()).stream().anyMatch(Option::booleanValue);
        this.verbose = Chores.isVerbose(options.getOrDefault(false, List.of()), "REINDEX");
        this.mode = concurrently ? LockMode.SHARE_UPDATE_EXCLUSIVE : LockMode.ACCESS_EXCLUSIVE;
    }

    void run() {
        if (concurrently) {
            context.requireOutsideBlock("REINDEX CONCURRENTLY");
        }
        QualifiedName name = command.name();
        switch (command.scope()) {
            case INDEX -> reindexOne(requireNonNull(name));
            case TABLE -> {
                TableDescriptor table = Tables.lock(requireNonNull(name), mode, context);
                PartitionTree.family(table, mode, context.catalog()).forEach(this::reindexTable);
                if (!table.isPartitioned()
                        && table.indexes().isEmpty()
                        && (concurrently || table.definition().toast() == null)) {
                    context.notice(Notice.notice("table \"" + table.name() + "\" has no indexes "
                            + (concurrently ? "that can be reindexed concurrently" : "to reindex")));
                }
            }
            case SCHEMA -> {
                context.requireOutsideBlock("REINDEX SCHEMA");
                Namespace schema =
                        context.catalog().requireNamespace(requireNonNull(name).name());
                Access.of(context).requireOwner(Securable.SCHEMA, schema.oid(), schema.name());
                reindexTables(relation -> relation.namespace().equals(schema));
            }
            case DATABASE -> {
                context.requireOutsideBlock("REINDEX DATABASE");
                if (name != null && !name.name().equals(context.database())) {
                    throw new SqlException(FEATURE_NOT_SUPPORTED, "can only reindex the currently open database");
                }
                Access.of(context)
                        .requireOwner(
                                Securable.DATABASE, context.catalog().database().oid(), context.database());
                reindexTables(relation -> !relation.isBuiltIn());
            }
            case SYSTEM -> throw SqlException.notSupported("REINDEX SYSTEM");
        }
    }

    private void reindexOne(QualifiedName name) {
        Relation index = new Targets(context).require(name, mode, true);
        if (index.kind() != RelationKind.INDEX) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + name.name() + "\" is not an index");
        }
        TableDescriptor table = requireNonNull(context.catalog().describe(index.table()));
        Set<Integer> wanted = new HashSet<>(Set.of(index.oid()));
        for (TableDescriptor each : PartitionTree.family(table, mode, context.catalog())) {
            List<IndexDescriptor> copies = each.indexes().stream()
                    .filter(own -> own.oid() == index.oid()
                            || wanted.contains(each.partitioning().originOf(own.oid())))
                    .toList();
            copies.forEach(copy -> wanted.add(copy.oid()));
            reindex(each, copies);
        }
    }

    private void reindexTables(Predicate<Relation> wanted) {
        for (Relation relation : Tables.stored(context)) {
            if (relation.kind().storesRows() && wanted.test(relation)) {
                context.commitAndBegin();
                TableDescriptor table = context.catalog().table(relation.oid(), mode);
                if (table != null) {
                    reindexTable(table);
                }
            }
        }
    }

    private void reindexTable(TableDescriptor table) {
        List<IndexDescriptor> indexes = new ArrayList<>();
        for (IndexDescriptor index : table.indexes()) {
            if (index.isValid() || !concurrently) {
                indexes.add(index);
            } else {
                context.notice(Notice.warning(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "cannot reindex invalid index \"" + table.namespace().name() + "." + index.name()
                                + "\" concurrently, skipping"));
            }
        }
        reindex(table, indexes);
        if (!concurrently && table.definition().toast() != null) {
            reindexToast(requireNonNull(context.catalog().describe(table.oid())));
        }
    }

    private void reindexToast(TableDescriptor owner) {
        TableDefinition toast = requireNonNull(owner.definition().toast());
        TableDescriptor before = requireNonNull(context.catalog().table(toast.oid(), mode));
        CatalogEditor editor = new CatalogEditor(context);
        IndexDescriptor old = toast.indexes().getFirst();
        IndexDescriptor fresh = old.withFileNode(editor.newOid());
        editor.alter(owner, owner.definition().withToast(toast.withIndex(fresh)));
        before.storage().dropIndex(context.transaction(), before.storage().index(old.oid()));
        new TableContents(context).build(requireNonNull(context.catalog().describe(toast.oid())), fresh);
        report(fresh);
    }

    private void reindex(TableDescriptor table, List<IndexDescriptor> indexes) {
        if (table.relation().isBuiltIn() || table.kind().isDependent()) {
            throw SqlException.notSupported("reindexing a system table");
        }
        context.requireNotInUse(table.oid(), table.name(), "REINDEX");
        for (IndexDescriptor index : table.isPartitioned() ? List.<IndexDescriptor>of() : indexes) {
            TableDescriptor current = requireNonNull(context.catalog().describe(table.oid()));
            if (concurrently) {
                try (ConcurrentIndexes steps = new ConcurrentIndexes(current, context)) {
                    steps.replace(index);
                }
            } else {
                CatalogEditor editor = new CatalogEditor(context);
                IndexDescriptor fresh = index.withFileNode(editor.newOid()).withState(IndexSpec.State.VALID);
                new TableContents(context)
                        .build(editor.alter(current, current.definition().withIndex(fresh)), fresh);
            }
            report(index);
        }
    }

    private void report(IndexDescriptor index) {
        if (verbose) {
            context.notice(Notice.info("index \"" + index.name() + "\" was reindexed"));
        }
    }
}

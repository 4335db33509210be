package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.operator.AfterRows;
import rubus.executor.operator.StatementTriggers;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.StoredRelation;

/// TRUNCATE, which gives each table new, empty files. The old ones go at commit, so it can be rolled back.
public final class TruncateCommand {
    private TruncateCommand() {}

    public static void execute(Definition.Truncate statement, CommandContext context) {
        if (context.segment() != FunctionContext.COORDINATOR && context.engine().segmentCount() > 1) {
            throw SqlException.notSupported("TRUNCATE on one of several segments")
                    .hint("Use DELETE, or connect to the coordinator.");
        }
        Targets targets = new Targets(context);
        Set<Relation> relations = new LinkedHashSet<>();
        for (QualifiedName name : statement.tables()) {
            Relation relation = targets.require(
                    name,
                    LockMode.ACCESS_EXCLUSIVE,
                    true,
                    found -> Access.of(context).require(found, Privilege.TRUNCATE));
            if (relation.kind() != RelationKind.TABLE) {
                throw Targets.wrongKind(relation, "a table");
            }
            if (name.only() && targets.userTable(relation).isPartitioned()) {
                throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "cannot truncate only a partitioned table")
                        .hint("Do not specify the ONLY keyword, or use TRUNCATE ONLY on the partitions directly.");
            }
            relations.addAll(withPartitions(relation, context));
        }
        addChildren(relations, statement.cascade(), context);
        AfterRows afterRows = new AfterRows(context);
        List<StatementTriggers> triggers = relations.stream()
                .map(relation -> new StatementTriggers(
                        targets.changeable(relation, "TRUNCATE"),
                        TriggerDescriptor.Event.TRUNCATE,
                        new BitSet(),
                        afterRows,
                        context))
                .toList();
        triggers.forEach(StatementTriggers::open);
        empty(relations, statement, context);
        triggers.forEach(StatementTriggers::finish);
        afterRows.run();
    }

    private static void empty(Set<Relation> relations, Definition.Truncate statement, CommandContext context) {
        Targets targets = new Targets(context);
        for (Relation relation : relations) {
            TableDescriptor table = targets.changeable(relation, "TRUNCATE");
            if (statement.restartIdentity()) {
                Access.of(context).requireOwner(relation);
                new Dependencies(context)
                        .sequencesOwnedBy(ObjectAddress.ofRelation(table.oid()))
                        .forEach(new SequenceCommands(context)::restart);
            }
            empty(table, context);
        }
    }

    /// Empties a table that is locked in every way.
    public static void empty(TableDescriptor table, CommandContext context) {
        CatalogEditor editor = new CatalogEditor(context);
        StoredRelation empty = editor.alter(table, table.definition().withNewFiles(editor::newOid))
                .storage();
        empty.create(context.transaction());
        TableContents.restartCounts(empty, context.transaction());
    }

    private static List<Relation> withPartitions(Relation table, CommandContext context) {
        Catalog catalog = context.catalog();
        return PartitionTree.family(requireNonNull(catalog.describe(table.oid())), LockMode.ACCESS_EXCLUSIVE, catalog)
                .stream()
                .map(TableDescriptor::relation)
                .toList();
    }

    /// A table that references one that is emptied has to be emptied too.
    private static void addChildren(Set<Relation> tables, boolean cascade, CommandContext context) {
        Catalog catalog = context.catalog();
        Deque<Relation> parents = new ArrayDeque<>(tables);
        while (!parents.isEmpty()) {
            Relation parent = parents.remove();
            for (ForeignKey key : PartitionTree.references(requireNonNull(catalog.describe(parent.oid())), catalog)) {
                Relation child = requireNonNull(catalog.table(
                                key.child().table(), cascade ? LockMode.ACCESS_EXCLUSIVE : LockMode.ACCESS_SHARE))
                        .relation();
                if (!tables.add(child)) {
                    continue;
                }
                if (!cascade) {
                    throw new SqlException(
                                    FEATURE_NOT_SUPPORTED,
                                    "cannot truncate a table referenced in a foreign key constraint")
                            .detail("Table \"" + child.name() + "\" references \"" + parent.name() + "\".")
                            .hint("Truncate table \"" + child.name()
                                    + "\" at the same time, or use TRUNCATE ... CASCADE.");
                }

                context.notice(Notice.notice("truncate cascades to table \"" + child.name() + '"'));
                Access.of(context).require(child, Privilege.TRUNCATE);
                List<Relation> family = withPartitions(child, context);
                tables.addAll(family);
                parents.addAll(family);
            }
        }
    }
}

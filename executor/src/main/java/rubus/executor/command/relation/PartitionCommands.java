package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.UnaryOperator;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionBound;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.removal.Removal;
import rubus.executor.operator.PartitionCheck;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.PartitionClauses;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.IndexSpec;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Makes tables partitions of others, and parts them again. The parent is locked in every way meanwhile.
final class PartitionCommands {
    private final CommandContext context;
    private final Catalog catalog;
    private final CatalogEditor editor;
    private final Targets targets;

    PartitionCommands(CommandContext context) {
        this.context = context;
        this.catalog = context.catalog();
        this.editor = new CatalogEditor(context);
        this.targets = new Targets(context);
    }

    /// The table after `PARTITION OF`.
    TableDescriptor parent(QualifiedName name) {
        Relation relation = targets.require(name, LockMode.ACCESS_EXCLUSIVE, true);
        if (relation.kind() != RelationKind.TABLE) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "inherited relation \"" + relation.name() + "\" is not a table or foreign table");
        }
        TableDescriptor parent = targets.changeable(relation, "CREATE TABLE .. PARTITION OF");
        if (!parent.isPartitioned()) {
            throw new SqlException(SqlState.INVALID_OBJECT_DEFINITION, '"' + parent.name() + "\" is not partitioned");
        }
        return parent;
    }

    /// Makes a partition of a table that has the parent's columns.
    ///
    /// @param verb what errors call the statement
    void link(TableDescriptor parent, TableDescriptor table, PartitionClauses.Bound written, String verb) {
        boolean isTemporary = table.namespace().isTemporary();
        if (isTemporary != parent.namespace().isTemporary()) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    "cannot " + verb + " a " + (isTemporary ? "temporary" : "permanent") + " relation as partition of "
                            + (isTemporary ? "permanent" : "temporary") + " relation \"" + parent.name() + '"');
        }
        PartitionBound bound = new PartitionRules(context).bound(written, parent, table.name());
        TableDescriptor partition = editor.alter(
                table, table.definition().withPartitioning(table.partitioning().attached(parent.oid(), bound)));
        requireBoundsHold(
                partition, leaf -> "partition constraint of relation \"" + leaf + "\" is violated by some row");
        PartitionMap siblings = parent.partitions();
        if (siblings.fallback() >= 0) {
            requireBoundsHold(
                    requireNonNull(catalog.table(
                            siblings.members().get(siblings.fallback()).oid(), LockMode.ACCESS_EXCLUSIVE)),
                    leaf -> "updated partition constraint for default partition \"" + leaf
                            + "\" would be violated by some row");
        }
        new Inheritance(context, LockMode.ACCESS_EXCLUSIVE).welcome(parent, partition.oid());
    }

    void attach(TableDescriptor parent, AlterAction.AttachPartition action) {
        requirePartitioned(parent);
        TableDescriptor table = table(action.partition(), "ATTACH PARTITION");
        if (table.isPartition()) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, '"' + table.name() + "\" is already a partition");
        }
        if (PartitionTree.family(table, LockMode.ACCESS_EXCLUSIVE, catalog).stream()
                .anyMatch(each -> each.oid() == parent.oid())) {
            throw new SqlException(SqlState.DUPLICATE_TABLE, "circular inheritance not allowed")
                    .detail('"' + parent.name() + "\" is already a child of \"" + table.name() + "\".");
        }
        checkColumns(parent, table);
        for (ConstraintDescriptor.Check check : parent.definition().constraints(ConstraintDescriptor.Check.class)) {
            if (!(table.definition().constraint(check.name()) instanceof ConstraintDescriptor.Check own)) {
                throw mismatch("child table is missing constraint \"" + check.name() + '"');
            }
            if (!own.condition().equals(check.condition().moved(PartitionTree.places(parent, table)))) {
                throw mismatch("child table \"" + table.name() + "\" has different definition for check constraint \""
                        + check.name() + '"');
            }
        }
        for (TriggerDescriptor trigger : table.definition().triggers()) {
            if (trigger.forEachRow() && (trigger.oldTable() != null || trigger.newTable() != null)) {
                throw new SqlException(
                                SqlState.FEATURE_NOT_SUPPORTED,
                                "trigger \"" + trigger.name() + "\" prevents table \"" + table.name()
                                        + "\" from becoming a partition")
                        .detail("ROW triggers with transition tables are not supported on partitions.");
            }
        }
        link(parent, table, requireNonNull(action.bound()), "attach");
    }

    /// The table keeps the indexes and constraints that it was given, and loses the triggers.
    void detach(TableDescriptor parent, AlterAction.DetachPartition action) {
        if (action.concurrently()) {
            context.requireOutsideBlock("ALTER TABLE ... DETACH CONCURRENTLY");
        }
        requirePartitioned(parent);
        TableDescriptor table = table(action.partition(), "DETACH PARTITION");
        if (table.partitioning().parent() != parent.oid()) {
            throw new SqlException(
                    SqlState.UNDEFINED_TABLE,
                    "relation \"" + table.name() + "\" is not a partition of relation \"" + parent.name() + '"');
        }
        PartitionTree.family(table, LockMode.ACCESS_EXCLUSIVE, catalog);
        new Removal(context)
                .dropQuietly(table.definition().triggers().stream()
                        .filter(trigger -> trigger.parent() != 0)
                        .map(trigger -> ObjectAddress.Kind.TRIGGER.address(trigger.oid()))
                        .toList());
        TableDescriptor bare = requireNonNull(catalog.describe(table.oid()));
        editor.alter(
                bare, bare.definition().withPartitioning(bare.partitioning().detached()));
        for (ForeignKey key : PartitionTree.references(parent, catalog)) {
            try {
                new NewForeignKeys(context).recheck(key);
            } catch (SqlException e) {
                throw e.state() != SqlState.FOREIGN_KEY_VIOLATION
                        ? e
                        : new SqlException(
                                e.state(),
                                "removing partition \"" + table.name() + "\" violates foreign key constraint \""
                                        + key.name() + '"',
                                e);
            }
        }
    }

    /// Makes the index that a table has just been given with ONLY invalid, if it has partitions.
    ///
    /// @param before the table without the index
    void awaitCopies(TableDescriptor before) {
        TableDescriptor table = requireNonNull(catalog.describe(before.oid()));
        for (IndexDescriptor index : table.indexes()) {
            if (before.index(index.oid()) == null
                    && !table.partitions().members().isEmpty()) {
                editor.alter(table, table.definition().withIndex(index.withState(IndexSpec.State.READY)));
            }
        }
    }

    /// `ALTER INDEX ... ATTACH PARTITION`.
    void attachIndex(TableDescriptor parent, IndexDescriptor origin, QualifiedName name) {
        if (!parent.isPartitioned()) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "ALTER action ATTACH PARTITION cannot be performed on relation \"" + origin.name() + '"')
                    .detail(RelationKind.INDEX.notSupportedDetail());
        }
        Relation relation = targets.require(name, LockMode.ACCESS_EXCLUSIVE, true);
        if (relation.kind() != RelationKind.INDEX) {
            throw new SqlException(SqlState.INVALID_OBJECT_DEFINITION, '"' + relation.name() + "\" is not an index");
        }
        TableDescriptor table = targets.userTable(relation);
        IndexDescriptor index = requireNonNull(table.index(relation.oid()));
        Inheritance inheritance = new Inheritance(context, LockMode.ACCESS_EXCLUSIVE);
        String refusal =
                "cannot attach index \"" + index.name() + "\" as a partition of index \"" + origin.name() + '"';
        if (table.partitioning().parent() != parent.oid()) {
            throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, refusal)
                    .detail("Index \"" + index.name() + "\" is not an index on any partition of table \""
                            + parent.name() + "\".");
        }
        if (table.partitioning().originOf(index.oid()) != origin.oid()) {
            if (table.partitioning().originOf(index.oid()) != 0 || Inheritance.copyOf(origin, table) != null) {
                throw new SqlException(SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE, refusal)
                        .detail("Another index is already attached for partition \"" + table.name() + "\".");
            }
            if (!inheritance.canStandFor(parent, origin, table, index)) {
                throw new SqlException(SqlState.INVALID_OBJECT_DEFINITION, refusal)
                        .detail("The index definitions do not match.");
            }
            editor.alter(table, Inheritance.adopting(parent, origin, table.definition(), index));
        }
        validateIfComplete(parent, origin);
    }

    /// An index that was made with ONLY becomes valid once every partition has a valid copy.
    private void validateIfComplete(TableDescriptor table, IndexDescriptor index) {
        if (index.isValid()
                || !PartitionTree.children(table, LockMode.ACCESS_SHARE, catalog).stream()
                        .map(child -> Inheritance.copyOf(index, child))
                        .allMatch(copy -> copy != null && copy.isValid())) {
            return;
        }
        editor.alter(table, table.definition().withIndex(index.withState(IndexSpec.State.VALID)));
        int origin = table.partitioning().originOf(index.oid());
        if (origin != 0) {
            TableDescriptor parent =
                    requireNonNull(catalog.table(table.partitioning().parent(), LockMode.ACCESS_EXCLUSIVE));
            validateIfComplete(parent, requireNonNull(parent.index(origin)));
        }
    }

    private void requireBoundsHold(TableDescriptor partition, UnaryOperator<String> message) {
        for (TableDescriptor table : PartitionTree.family(partition, LockMode.ACCESS_EXCLUSIVE, catalog)) {
            PartitionCheck check = requireNonNull(PartitionCheck.of(table, context));
            List<ColumnDescriptor> read =
                    check.columns().stream().mapToObj(table.columns()::get).toList();
            Batch whole = new Batch(new Vector[table.columns().size()]);
            new TableContents(context).scan(table, read, rows -> {
                for (int i = 0; i < read.size(); i++) {
                    whole.setColumn(read.get(i).index(), rows.column(i));
                }
                whole.setSize(rows.size());
                if (check.firstOutsider(whole) >= 0) {
                    throw table.about(new SqlException(SqlState.CHECK_VIOLATION, message.apply(table.name())));
                }
            });
        }
    }

    private static void checkColumns(TableDescriptor parent, TableDescriptor table) {
        for (ColumnDescriptor column : table.liveColumns()) {
            if (parent.column(column.name()) == null) {
                throw mismatch("table \"" + table.name() + "\" contains column \"" + column.name()
                                + "\" not found in parent \"" + parent.name() + '"')
                        .detail("The new partition may contain only the columns present in parent.");
            }
        }
        for (ColumnDescriptor column : parent.liveColumns()) {
            String name = '"' + column.name() + '"';
            ColumnDescriptor own = table.column(column.name());
            if (own == null) {
                throw mismatch("child table is missing column " + name);
            }
            if (!own.type().equals(column.type())) {
                throw mismatch("child table \"" + table.name() + "\" has different type for column " + name);
            }
            if (column.notNull() && !own.notNull()) {
                throw mismatch("column " + name + " in child table must be marked NOT NULL");
            }
            if (column.isGenerated() != own.isGenerated()) {
                throw mismatch("column " + name + " in child table must " + (own.isGenerated() ? "not " : "")
                        + "be a generated column");
            }
        }
    }

    private TableDescriptor table(QualifiedName name, String action) {
        Relation relation = targets.require(name, LockMode.ACCESS_EXCLUSIVE, true);
        if (relation.kind() != RelationKind.TABLE) {
            throw new SqlException(
                            SqlState.WRONG_OBJECT_TYPE,
                            "ALTER action " + action + " cannot be performed on relation \"" + relation.name() + '"')
                    .detail(relation.kind().notSupportedDetail());
        }
        return targets.changeable(relation, "ALTER TABLE");
    }

    private static void requirePartitioned(TableDescriptor table) {
        if (!table.isPartitioned()) {
            throw new SqlException(
                    SqlState.INVALID_OBJECT_DEFINITION, "table \"" + table.name() + "\" is not partitioned");
        }
    }

    private static SqlException mismatch(String message) {
        return new SqlException(SqlState.DATATYPE_MISMATCH, message);
    }
}

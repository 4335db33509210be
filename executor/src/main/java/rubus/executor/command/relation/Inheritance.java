package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.ForeignKey;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.GeneratedNames;
import rubus.storage.lock.LockMode;

/// Keeps partitions in step with their parent: each has its columns, and a copy of each of its checks, indexes, foreign
/// keys and row triggers. What a partition has already is taken for the copy if it is alike.
///
/// Copies go with their originals through `pg_depend`, so nothing is removed here.
final class Inheritance {
    private final CommandContext context;
    private final CatalogEditor editor;
    private final LockMode mode;

    /// Partitions are locked in `mode`, which must suit the change that the parent has had.
    Inheritance(CommandContext context, LockMode mode) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.mode = mode;
    }

    /// Passes on what a table has gained. An index that was made with ONLY waits for its copies to be attached.
    void spread(int table) {
        TableDescriptor parent = current(table);
        for (TableDescriptor child : PartitionTree.children(parent, mode, context.catalog())) {
            align(
                    parent,
                    child.oid(),
                    parent.indexes().stream().filter(IndexDescriptor::isValid).toList());
        }
    }

    void welcome(TableDescriptor parent, int partition) {
        align(parent, partition, parent.indexes());
    }

    static @Nullable IndexDescriptor copyOf(IndexDescriptor origin, TableDescriptor partition) {
        return partition.indexes().stream()
                .filter(index -> partition.partitioning().originOf(index.oid()) == origin.oid())
                .findFirst()
                .orElse(null);
    }

    static @Nullable ConstraintDescriptor copyOf(ConstraintDescriptor origin, TableDescriptor partition) {
        return partition.constraints().stream()
                .filter(each -> partition.partitioning().originOf(each.oid()) == origin.oid())
                .findFirst()
                .orElse(null);
    }

    boolean canStandFor(
            TableDescriptor parent, IndexDescriptor origin, TableDescriptor partition, IndexDescriptor index) {
        IndexDescriptor wanted =
                LikeClause.inheriting(parent, partition, context).copy(origin);
        return index.columns().equals(wanted.columns())
                && index.unique() == wanted.unique()
                && unnamed(index.traits()).equals(unnamed(wanted.traits()))
                && (parent.definition().constraintOf(origin) == null
                        || partition.definition().constraintOf(index) != null);
    }

    /// A partition in which an index, with its constraint, stands for one of the parent's.
    static TableDefinition adopting(
            TableDescriptor parent, IndexDescriptor origin, TableDefinition partition, IndexDescriptor index) {
        TableDefinition linked = partition.withOrigin(index.oid(), origin.oid());
        ConstraintDescriptor key = parent.definition().constraintOf(origin);
        return key == null
                ? linked
                : linked.withOrigin(
                        requireNonNull(partition.constraintOf(index)).oid(), key.oid());
    }

    private void align(TableDescriptor parent, int partition, List<IndexDescriptor> indexes) {
        parent.liveColumns().forEach(column -> alignColumn(parent, column, current(partition)));
        parent.definition()
                .constraints(ConstraintDescriptor.Check.class)
                .forEach(check -> alignCheck(parent, check, current(partition)));
        indexes.forEach(index -> alignIndex(parent, index, current(partition)));
        parent.definition()
                .constraints(ForeignKey.class)
                .forEach(key -> alignForeignKey(parent, key, current(partition)));
        parent.definition().triggers().stream()
                .filter(trigger -> trigger.forEachRow() && !trigger.isInternal())
                .forEach(trigger -> alignTrigger(parent, trigger, current(partition)));
        spread(partition);
    }

    private void alignColumn(TableDescriptor parent, ColumnDescriptor origin, TableDescriptor partition) {
        ColumnDescriptor own = partition.column(origin.name());
        if (own == null) {
            new ColumnChanges(context)
                    .add(
                            partition,
                            LikeClause.inheriting(parent, partition, context).copy(origin, partition.definition()));
        } else if (origin.notNull() && !own.notNull()) {
            new ColumnChanges(context).setNotNull(partition, own.name(), true);
        }
    }

    private void alignCheck(TableDescriptor parent, ConstraintDescriptor.Check origin, TableDescriptor partition) {
        StoredExpression condition = origin.condition().moved(PartitionTree.places(parent, partition));
        ConstraintDescriptor copy = copyOf(origin, partition);
        if (copy == null
                && partition.definition().constraint(origin.name()) instanceof ConstraintDescriptor.Check own
                && own.condition().equals(condition)) {
            copy = own;
        }
        if (copy == null || !copy.name().equals(origin.name())) {
            ConstraintCommands.requireFreeName(partition.definition(), origin.name());
        }
        install(
                partition,
                origin,
                copy,
                copy instanceof ConstraintDescriptor.Check old
                        ? old.with(origin.name(), origin.isValid() || old.isValid())
                        : new ConstraintDescriptor.Check(editor.newOid(), origin.name(), condition, origin.isValid()));
    }

    private void alignForeignKey(TableDescriptor parent, ForeignKey origin, TableDescriptor partition) {
        IntUnaryOperator places = PartitionTree.places(parent, partition);
        ConstraintDescriptor copy = copyOf(origin, partition);
        if (copy == null) {
            context.catalog().table(origin.parent().table(), LockMode.SHARE_ROW_EXCLUSIVE);
            copy = partition.definition().constraints(ForeignKey.class).stream()
                    .filter(own -> partition.partitioning().originOf(own.oid()) == 0
                            && own.equals(origin.inherited(own.oid(), own.name(), partition.oid(), places)))
                    .findFirst()
                    .orElse(null);
        }
        String name = copy != null
                ? copy.name()
                : partition.definition().constraint(origin.name()) == null
                        ? origin.name()
                        : GeneratedNames.choose(
                                partition.name(),
                                List.of(),
                                "fkey",
                                each -> partition.definition().constraint(each) == null);
        install(
                partition,
                origin,
                copy,
                origin.inherited(copy == null ? editor.newOid() : copy.oid(), name, partition.oid(), places));
    }

    private void install(
            TableDescriptor partition,
            ConstraintDescriptor origin,
            @Nullable ConstraintDescriptor old,
            ConstraintDescriptor copy) {
        if (!copy.equals(old)) {
            new ConstraintCommands(context).install(partition, copy, old != null && old.isValid());
        }
        if (partition.partitioning().originOf(copy.oid()) != origin.oid()) {
            TableDescriptor table = current(partition.oid());
            editor.alter(table, table.definition().withOrigin(copy.oid(), origin.oid()));
        }
    }

    private void alignIndex(TableDescriptor parent, IndexDescriptor origin, TableDescriptor partition) {
        if (copyOf(origin, partition) != null) {
            return;
        }
        for (IndexDescriptor own : partition.indexes()) {
            if (own.isValid()
                    && partition.partitioning().originOf(own.oid()) == 0
                    && canStandFor(parent, origin, partition, own)) {
                editor.alter(partition, adopting(parent, origin, partition.definition(), own));
                return;
            }
        }
        LikeClause copier = LikeClause.inheriting(parent, partition, context);
        IndexDescriptor copy = copier.copy(origin);
        TableDefinition indexed = copier.withIndex(partition.definition(), origin, copy);
        IndexDescriptor named = requireNonNull(indexed.index(copy.oid()));
        new TableContents(context).addIndex(partition, indexed, named);
        TableDescriptor built = current(partition.oid());
        editor.alter(built, adopting(parent, origin, built.definition(), named));
    }

    /// A partition's copy may be enabled or disabled by itself.
    private void alignTrigger(TableDescriptor parent, TriggerDescriptor origin, TableDescriptor partition) {
        TriggerDescriptor old = null;
        for (TriggerDescriptor own : partition.definition().triggers()) {
            if (own.parent() == origin.oid()) {
                old = own;
            } else if (own.name().equals(origin.name())) {
                throw TriggerCommands.duplicate(partition, own.name(), "already exists");
            }
        }
        TriggerDescriptor.Constraint constraint = old == null ? null : old.constraint();
        TriggerDescriptor copy = origin.inherited(
                        old == null ? editor.newOid() : old.oid(),
                        constraint == null ? editor.newOid() : constraint.oid(),
                        PartitionTree.places(parent, partition))
                .with(origin.name(), (old == null ? origin : old).firing());
        if (!copy.equals(old)) {
            editor.alter(partition, partition.definition().withTrigger(copy));
        }
    }

    /// The names of an index's expressions are no part of what it does.
    private static IndexTraits unnamed(IndexTraits traits) {
        return traits.withFormulas(
                traits.expressions().stream()
                        .map(part -> new IndexTraits.Computed(part.expression(), "", part.type()))
                        .toList(),
                traits.predicate());
    }

    private TableDescriptor current(int table) {
        return requireNonNull(context.catalog().describe(table));
    }
}

package rubus.executor.command.relation;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.schema.ColumnDefault;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.command.sequence.SequenceCommands;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Definition.Included;
import rubus.executor.syntax.tree.DistributedBy;
import rubus.executor.syntax.tree.Identifier;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.IndexSpec;
import rubus.storage.value.KeyColumn;

/// Copies parts of another table's definition into that of a new table.
final class LikeClause {
    private final CommandContext context;
    private final CatalogEditor editor;
    private final TableDescriptor source;
    private final Set<Included> included;

    /// The index of each of the source's columns in the new table.
    private final Map<Integer, Integer> places = new HashMap<>();

    /// The new object for each of the source's that can have a comment.
    private final Map<ObjectAddress, ObjectAddress> copies = new LinkedHashMap<>();

    LikeClause(Definition.Like clause, CommandContext context) {
        this(source(clause, context), clause.included(), context);
    }

    private LikeClause(TableDescriptor source, Set<Included> included, CommandContext context) {
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.source = source;
        this.included = included;
    }

    /// Copies a table's columns into a new partition of it.
    static LikeClause inheriting(TableDescriptor parent, CommandContext context) {
        return new LikeClause(
                parent, Set.of(Included.DEFAULTS, Included.GENERATED, Included.STORAGE, Included.COMPRESSION), context);
    }

    /// Copies single things into a partition, which may lack one column.
    static LikeClause inheriting(TableDescriptor parent, TableDescriptor partition, CommandContext context) {
        LikeClause copier = inheriting(parent, context);
        for (ColumnDescriptor column : parent.liveColumns()) {
            ColumnDescriptor own = partition.column(column.name());
            copier.places.put(column.index(), own == null ? partition.columns().size() : own.index());
        }
        return copier;
    }

    private static TableDescriptor source(Definition.Like clause, CommandContext context) {
        Relation relation;
        try {
            relation = new Targets(context).require(clause.table(), LockMode.ACCESS_SHARE, true, found -> {
                if (found.kind() == RelationKind.COMPOSITE_TYPE) {
                    Access.of(context)
                            .requireUsage(requireNonNull(context.catalog().rowType(found.oid())));
                } else {
                    Access.of(context).require(found, Privilege.SELECT);
                }
            });
        } catch (SqlException e) {
            throw e.at(clause.table().position());
        }
        if (relation.kind() == RelationKind.INDEX || relation.kind() == RelationKind.SEQUENCE) {
            throw new SqlException(WRONG_OBJECT_TYPE, "relation \"" + relation.name() + "\" is invalid in LIKE clause")
                    .detail(relation.kind().notSupportedDetail())
                    .at(clause.table().position());
        }
        return requireNonNull(context.catalog().describe(relation.oid()));
    }

    /// The columns that come next in a table.
    List<ColumnDescriptor> columns(TableDefinition table) {
        source.liveColumns()
                .forEach(column -> places.put(column.index(), table.columns().size() + places.size()));
        return source.liveColumns().stream().map(column -> copy(column, table)).toList();
    }

    /// Adds the checks and indexes to a table that has all its columns.
    TableDefinition withRules(TableDefinition table) {
        TableDefinition ruled = table;
        for (ConstraintDescriptor.Check check : source.definition().constraints(ConstraintDescriptor.Check.class)) {
            if (included.contains(Included.CONSTRAINTS)) {
                ConstraintCommands.requireFreeName(ruled, check.name());
                int oid = editor.newOid();
                ruled = ruled.withConstraint(new ConstraintDescriptor.Check(
                        oid, check.name(), check.condition().moved(this::place), true));
                copies.put(
                        ObjectAddress.Kind.CONSTRAINT.address(check.oid()), ObjectAddress.Kind.CONSTRAINT.address(oid));
            }
        }

        for (IndexDescriptor index :
                included.contains(Included.INDEXES) ? source.indexes() : List.<IndexDescriptor>of()) {
            IndexDescriptor copy = copy(index);
            ruled = withIndex(ruled, index, copy);
            copies.put(ObjectAddress.ofRelation(index.oid()), ObjectAddress.ofRelation(copy.oid()));
        }
        return ruled;
    }

    /// Names the copy of an index, and adds it to a table with the constraint that the original has.
    TableDefinition withIndex(TableDefinition table, IndexDescriptor original, IndexDescriptor copy) {
        if (original.primary() && table.indexes().stream().anyMatch(IndexDescriptor::primary)) {
            throw NewIndexes.secondPrimaryKey(table);
        }
        NewIndexes indexes = new NewIndexes(context);
        return source.definition().constraintOf(original) == null
                ? table.withIndex(copy.withName(indexes.chooseName(table, copy, "idx")))
                : indexes.withConstraint(table, copy, null);
    }

    /// What the source's `DISTRIBUTED` clause says; null if it has none.
    @Nullable
    DistributedBy distribution() {
        DistributionPolicy policy = source.definition().distribution();
        if (policy.isDefault() || !source.isWritable()) {
            return null;
        }
        if (policy.rule().columns().isEmpty()) {
            return policy.equals(DistributionPolicy.REPLICATED)
                    ? new DistributedBy.Replicated()
                    : new DistributedBy.Randomly();
        }
        return new DistributedBy.Columns(policy.rule().columns().stream()
                .map(column -> new Identifier(source.columns().get(column).name(), 0))
                .toList());
    }

    void copyComments() {
        if (included.contains(Included.COMMENTS)) {
            Comments comments = new Comments(context);
            copies.forEach((original, copy) -> comments.set(copy, comments.get(original)));
        }
    }

    ColumnDescriptor copy(ColumnDescriptor original, TableDefinition table) {
        NewColumns columns = new NewColumns(context);
        ColumnDescriptor column = columns.describe(place(original.index()), original.name(), original.type())
                .withNotNull(original.notNull());
        copies.put(
                ObjectAddress.ofColumn(source.oid(), original.index()),
                ObjectAddress.ofColumn(table.oid(), column.index()));
        boolean keepsStorage = included.contains(Included.STORAGE);
        column = columns.encode(
                column,
                keepsStorage && table.accessMethod() == source.definition().accessMethod()
                        ? original.encoding()
                        : Map.of(),
                table);
        column = keepsStorage ? column.withStorage(original.storage()) : column;
        column = included.contains(Included.COMPRESSION) ? column.withCompression(original.compression()) : column;
        return switch (original.defaultValue()) {
            case ColumnDefault.Declared value
            when included.contains(Included.DEFAULTS) ->
                column.withDefault(new ColumnDefault.Declared(editor.newOid(), value.expression()));
            case ColumnDefault.Generated value
            when included.contains(Included.GENERATED) ->
                column.withDefault(new ColumnDefault.Generated(
                        editor.newOid(), value.expression().moved(this::place)));
            case ColumnDefault.Identity identity
            when included.contains(Included.IDENTITY) ->
                column.withDefault(new ColumnDefault.Identity(
                        new SequenceCommands(context).copyFor(table, column, identity.sequence()), identity.always()));
            case null, default -> column;
        };
    }

    IndexDescriptor copy(IndexDescriptor index) {
        IndexTraits traits = index.traits();
        List<KeyColumn> keys = index.keys().stream()
                .map(key -> new KeyColumn(place(key.column()), key.type(), key.descending(), key.nullsFirst()))
                .toList();
        List<IndexTraits.Computed> expressions = traits.expressions().stream()
                .map(part -> new IndexTraits.Computed(part.expression().moved(this::place), part.name(), part.type()))
                .toList();
        return index.twin(editor.newOid(), "")
                .withKeys(
                        keys,
                        traits.withFormulas(
                                        expressions,
                                        traits.predicate() == null
                                                ? null
                                                : traits.predicate().moved(this::place))
                                .withIncluded(traits.included().stream()
                                        .map(this::place)
                                        .toList()));
    }

    private int place(int column) {
        return places.getOrDefault(column, IndexSpec.COMPUTED);
    }
}

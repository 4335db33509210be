package rubus.catalog.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;

/// All that the catalog records about the structure of a relation that is not an index.
///
/// @param accessMethod its OID in `pg_am`; 0 for a view or sequence
/// @param fileNode the name of its files; 0 if it has none
/// @param columns dropped ones included
/// @param indexes in order of OID
/// @param sides the tables in which its access method keeps its books
/// @param sequence null unless the relation is one
/// @param view the query of a view or materialized view
/// @param triggers in order of name
/// @param isUnlogged whether it was declared `UNLOGGED`; its changes are logged all the same
public record TableDefinition(
        Relation relation,
        int accessMethod,
        int fileNode,
        Map<String, String> options,
        List<ColumnDescriptor> columns,
        List<IndexDescriptor> indexes,
        List<ConstraintDescriptor> constraints,
        DistributionPolicy distribution,
        @Nullable TableDefinition toast,
        List<TableDefinition> sides,
        @Nullable SequenceDefinition sequence,
        @Nullable ViewQuery view,
        List<TriggerDescriptor> triggers,
        Partitioning partitioning,
        boolean isUnlogged) {
    /// What comes before the name of a storage parameter that is meant for the TOAST table.
    public static final String TOAST_PREFIX = "toast.";

    /// A table that has no side tables yet.
    public TableDefinition(
            Relation relation,
            int accessMethod,
            int fileNode,
            Map<String, String> options,
            List<ColumnDescriptor> columns,
            List<IndexDescriptor> indexes,
            List<ConstraintDescriptor> constraints,
            DistributionPolicy distribution,
            @Nullable TableDefinition toast) {
        this(
                relation,
                accessMethod,
                fileNode,
                options,
                columns,
                indexes,
                constraints,
                distribution,
                toast,
                List.of(),
                null,
                null,
                List.of(),
                Partitioning.NONE,
                false);
    }

    public static TableDefinition ofSequence(Relation relation, int fileNode, SequenceDefinition sequence) {
        return new TableDefinition(
                relation,
                0,
                fileNode,
                Map.of(),
                SequenceDefinition.COLUMNS,
                List.of(),
                List.of(),
                DistributionPolicy.COORDINATOR,
                null,
                List.of(),
                sequence,
                null,
                List.of(),
                Partitioning.NONE,
                false);
    }

    public int oid() {
        return relation.oid();
    }

    /// Whether a view has a trigger that does its writes of a kind.
    public boolean hasTriggerInsteadOf(TriggerDescriptor.Event event) {
        return triggers.stream()
                .anyMatch(each -> each.moment() == TriggerDescriptor.Moment.INSTEAD_OF
                        && each.events().contains(event));
    }

    public List<DataType> columnTypes() {
        return columns.stream().map(column -> column.type().type()).toList();
    }

    public @Nullable ColumnDescriptor column(String name) {
        return columns.stream()
                .filter(column -> !column.dropped() && column.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public @Nullable IndexDescriptor index(int oid) {
        return indexes.stream().filter(index -> index.oid() == oid).findFirst().orElse(null);
    }

    public @Nullable ConstraintDescriptor constraint(String name) {
        return constraints.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    public @Nullable ConstraintDescriptor constraint(int oid) {
        return constraints.stream()
                .filter(each -> each.oid() == oid)
                .findFirst()
                .orElse(null);
    }

    /// The constraints of one kind.
    public <C extends ConstraintDescriptor> List<C> constraints(Class<C> kind) {
        return constraints.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /// The constraint that an index enforces.
    public ConstraintDescriptor.@Nullable Key constraintOf(IndexDescriptor index) {
        return constraints(ConstraintDescriptor.Key.class).stream()
                .filter(each -> each.index() == index.oid())
                .findFirst()
                .orElse(null);
    }

    /// One of the table's indexes, as a relation of its own.
    public Relation relationOf(IndexDescriptor index) {
        return new Relation(
                index.oid(), relation.namespace(), index.name(), RelationKind.INDEX, relation.owner(), oid());
    }

    /// The side table whose name is `prefix` and this table's OID.
    public @Nullable TableDefinition side(String prefix) {
        String name = prefix + "_" + Integer.toUnsignedString(oid());
        return sides.stream()
                .filter(side -> side.relation.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /// The table, its TOAST table and its side tables.
    public Stream<TableDefinition> withDependents() {
        return Stream.concat(
                Stream.of(this),
                Stream.concat(Stream.ofNullable(toast), sides.stream()).flatMap(TableDefinition::withDependents));
    }

    /// The table, its dependents, and the indexes of all.
    public Stream<Relation> relations() {
        return withDependents()
                .flatMap(table -> Stream.concat(
                        Stream.of(table.relation), table.indexes.stream().map(table::relationOf)));
    }

    /// The storage parameters as a `WITH` clause gives them, those of the TOAST table included.
    public Map<String, String> allOptions() {
        Map<String, String> all = new LinkedHashMap<>(options);
        if (toast != null) {
            toast.options.forEach((name, value) -> all.put(TOAST_PREFIX + name, value));
        }
        return all;
    }

    /// The inverse of [#allOptions]. Parameters for a TOAST table that does not exist are dropped, as in
    /// PostgreSQL.
    public TableDefinition withAllOptions(Map<String, String> all) {
        Map<String, String> own = new LinkedHashMap<>();
        Map<String, String> forToast = new LinkedHashMap<>();
        all.forEach((name, value) -> {
            if (name.startsWith(TOAST_PREFIX)) {
                forToast.put(name.substring(TOAST_PREFIX.length()), value);
            } else {
                own.put(name, value);
            }
        });
        return changed(draft -> {
            draft.options = own;
            draft.toast = toast == null ? null : toast.withAllOptions(forToast);
        });
    }

    public TableDefinition withRelation(Relation newRelation) {
        return changed(draft -> draft.relation = newRelation);
    }

    public TableDefinition withPartitioning(Partitioning place) {
        return changed(draft -> draft.partitioning = place);
    }

    /// Records that an index or a constraint stands for one of the parent table's.
    public TableDefinition withOrigin(int oid, int origin) {
        return withPartitioning(partitioning.withOrigin(oid, origin));
    }

    public TableDefinition withUnlogged(boolean unlogged) {
        return changed(draft -> draft.isUnlogged = unlogged);
    }

    public TableDefinition withSequence(SequenceDefinition declared, int node) {
        return changed(draft -> {
            draft.sequence = declared;
            draft.fileNode = node;
        });
    }

    /// Replaces each column that is not dropped.
    public TableDefinition withColumns(UnaryOperator<ColumnDescriptor> change) {
        return changed(draft -> draft.columns = columns.stream()
                .map(column -> column.dropped() ? column : change.apply(column))
                .toList());
    }

    /// The relation's letter in `relpersistence`.
    public char persistence() {
        return relation.namespace().isTemporary() ? 't' : isUnlogged ? 'u' : 'p';
    }

    public Timing timingOf(ConstraintDescriptor constraint) {
        return switch (constraint) {
            case ConstraintDescriptor.Key key ->
                requireNonNull(index(key.index())).traits().timing();
            case ConstraintDescriptor.Check _ -> Timing.NOT_DEFERRABLE;
            case ForeignKey key -> key.timing();
            case ConstraintDescriptor.OfTrigger trigger -> trigger.timing();
        };
    }

    public TableDefinition withName(String name) {
        return changed(draft -> draft.relation = relation.withName(name));
    }

    /// The table as another kind, without the dependents and parameters that it had as the old one.
    public TableDefinition withAccessMethod(int method, Map<String, String> newOptions) {
        return changed(draft -> {
            draft.accessMethod = method;
            draft.options = newOptions;
            draft.toast = null;
            draft.sides = List.of();
        });
    }

    /// Replaces the column that has the same [ColumnDescriptor#index], or adds one at the end.
    public TableDefinition withColumn(ColumnDescriptor column) {
        List<ColumnDescriptor> all = new ArrayList<>(columns);
        if (column.index() == all.size()) {
            all.add(column);
        } else {
            all.set(column.index(), column);
        }
        return changed(draft -> draft.columns = List.copyOf(all));
    }

    /// Replaces the index that has the same OID, or adds one. Its constraint follows a change of its name.
    public TableDefinition withIndex(IndexDescriptor index) {
        TableDefinition indexed = changed(draft ->
                draft.indexes = Stream.concat(withoutIndex(index.oid()).indexes.stream(), Stream.of(index))
                        .sorted(Comparator.comparingInt(IndexDescriptor::oid))
                        .toList());
        ConstraintDescriptor.Key key = constraintOf(index);
        return key != null
                ? indexed.withConstraint(new ConstraintDescriptor.Key(key.oid(), index.name(), index.oid()))
                : indexed;
    }

    /// Removes an index and its constraint.
    public TableDefinition withoutIndex(int oid) {
        return changed(draft -> {
            draft.indexes = indexes.stream().filter(index -> index.oid() != oid).toList();
            draft.constraints = constraints.stream()
                    .filter(each -> !(each instanceof ConstraintDescriptor.Key key && key.index() == oid))
                    .toList();
        });
    }

    /// Marks one index, or none, as the one that CLUSTER orders the table by.
    public TableDefinition clusteredOn(@Nullable IndexDescriptor chosen) {
        return changed(draft -> draft.indexes = indexes.stream()
                .map(index -> index.withClustered(chosen != null && index.oid() == chosen.oid()))
                .toList());
    }

    /// Replaces the constraint that has the same OID, or adds one. Either way it becomes the last.
    public TableDefinition withConstraint(ConstraintDescriptor constraint) {
        return changed(draft -> draft.constraints =
                Stream.concat(constraintsBut(constraint), Stream.of(constraint)).toList());
    }

    /// Removes a constraint and its index.
    public TableDefinition withoutConstraint(ConstraintDescriptor constraint) {
        return constraint instanceof ConstraintDescriptor.Key key
                ? withoutIndex(key.index())
                : changed(
                        draft -> draft.constraints = constraintsBut(constraint).toList());
    }

    public @Nullable TriggerDescriptor trigger(int oid) {
        return triggers.stream()
                .filter(trigger -> trigger.oid() == oid)
                .findFirst()
                .orElse(null);
    }

    /// Whether a foreign key is not enforced for the writes to this table.
    public boolean suspends(ForeignKey key) {
        return triggers.stream()
                .anyMatch(trigger ->
                        trigger.constraint() != null && trigger.constraint().oid() == key.oid());
    }

    /// Replaces the trigger that has the same OID, or adds one. A new constraint trigger brings its constraint.
    public TableDefinition withTrigger(TriggerDescriptor trigger) {
        TableDefinition table = changed(draft ->
                draft.triggers = Stream.concat(withoutTrigger(trigger.oid()).triggers.stream(), Stream.of(trigger))
                        .sorted(Comparator.comparing(TriggerDescriptor::name))
                        .toList());
        TriggerDescriptor.Constraint constraint = trigger.constraint();
        return constraint == null || trigger.isInternal() || constraint(constraint.oid()) != null
                ? table
                : table.withConstraint(
                        new ConstraintDescriptor.OfTrigger(constraint.oid(), trigger.name(), constraint.timing()));
    }

    public TableDefinition withoutTrigger(int oid) {
        return changed(draft -> draft.triggers =
                triggers.stream().filter(trigger -> trigger.oid() != oid).toList());
    }

    public TableDefinition withDistribution(DistributionPolicy policy) {
        return changed(draft -> draft.distribution = policy);
    }

    public TableDefinition withToast(TableDefinition newToast) {
        return changed(draft -> draft.toast = newToast);
    }

    public TableDefinition withSides(List<TableDefinition> newSides) {
        return changed(draft -> draft.sides = newSides);
    }

    public TableDefinition withView(ViewQuery query) {
        return changed(draft -> draft.view = query);
    }

    /// The same table in other files: new ones for itself, its dependents and the indexes of all.
    public TableDefinition withNewFiles(IntSupplier nodes) {
        return changed(draft -> {
            draft.fileNode = nodes.getAsInt();
            draft.indexes = indexes.stream()
                    .map(index -> index.withFileNode(nodes.getAsInt()))
                    .toList();
            draft.toast = toast == null ? null : toast.withNewFiles(nodes);
            draft.sides = sides.stream().map(side -> side.withNewFiles(nodes)).toList();
        });
    }

    private Stream<ConstraintDescriptor> constraintsBut(ConstraintDescriptor constraint) {
        return constraints.stream().filter(each -> each.oid() != constraint.oid());
    }

    private TableDefinition changed(Consumer<Draft> change) {
        Draft draft = new Draft();
        change.accept(draft);
        return draft.finish();
    }

    /// A copy that can be changed.
    private final class Draft {
        Relation relation = relation();
        int accessMethod = accessMethod();
        int fileNode = fileNode();
        Map<String, String> options = options();
        List<ColumnDescriptor> columns = columns();
        List<IndexDescriptor> indexes = indexes();
        List<ConstraintDescriptor> constraints = constraints();
        DistributionPolicy distribution = distribution();

        @Nullable
        TableDefinition toast = toast();

        List<TableDefinition> sides = sides();

        @Nullable
        SequenceDefinition sequence = sequence();

        List<TriggerDescriptor> triggers = triggers();
        Partitioning partitioning = partitioning();
        boolean isUnlogged = isUnlogged();

        @Nullable
        ViewQuery view = view();

        TableDefinition finish() {
            return new TableDefinition(
                    relation,
                    accessMethod,
                    fileNode,
                    options,
                    columns,
                    indexes,
                    constraints,
                    distribution,
                    toast,
                    sides,
                    sequence,
                    view,
                    triggers,
                    partitioning,
                    isUnlogged);
        }
    }
}

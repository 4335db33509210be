package rubus.catalog.schema;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;

/// All that the catalog records about the structure of a table, TOAST table or view.
///
/// @param accessMethod its OID in `pg_am`; 0 for a view
/// @param fileNode the name of its files; 0 if it has none
/// @param columns dropped ones included
/// @param indexes in order of OID
/// @param sides the tables in which its access method keeps its books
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
        List<TableDefinition> sides) {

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
        this(relation, accessMethod, fileNode, options, columns, indexes, constraints, distribution, toast, List.of());
    }

    public int oid() {
        return relation.oid();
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

    /// The constraint that an index enforces.
    public @Nullable ConstraintDescriptor constraintOf(IndexDescriptor index) {
        return constraints.stream()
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
        TableDefinition newToast = toast == null ? null : toast.withAllOptions(forToast);
        return new TableDefinition(
                relation, accessMethod, fileNode, own, columns, indexes, constraints, distribution, newToast, sides);
    }

    public TableDefinition withName(String name) {
        return new TableDefinition(
                relation.withName(name),
                accessMethod,
                fileNode,
                options,
                columns,
                indexes,
                constraints,
                distribution,
                toast,
                sides);
    }

    /// Replaces the column that has the same [ColumnDescriptor#index], or adds one at the end.
    public TableDefinition withColumn(ColumnDescriptor column) {
        List<ColumnDescriptor> all = new ArrayList<>(columns);
        if (column.index() == all.size()) {
            all.add(column);
        } else {
            all.set(column.index(), column);
        }
        return new TableDefinition(
                relation,
                accessMethod,
                fileNode,
                options,
                List.copyOf(all),
                indexes,
                constraints,
                distribution,
                toast,
                sides);
    }

    /// Replaces the index that has the same OID, or adds one. Its constraint follows a change of its name.
    public TableDefinition withIndex(IndexDescriptor index) {
        List<IndexDescriptor> all = Stream.concat(withoutIndex(index.oid()).indexes.stream(), Stream.of(index))
                .sorted(Comparator.comparingInt(IndexDescriptor::oid))
                .toList();
        List<ConstraintDescriptor> renamed = constraints.stream()
                .map(each -> each.index() == index.oid()
                        ? new ConstraintDescriptor(each.oid(), index.name(), index.oid())
                        : each)
                .toList();
        return withKeys(all, renamed);
    }

    /// Removes an index and its constraint.
    public TableDefinition withoutIndex(int oid) {
        return withKeys(
                indexes.stream().filter(index -> index.oid() != oid).toList(),
                constraints.stream()
                        .filter(constraint -> constraint.index() != oid)
                        .toList());
    }

    /// Marks one index, or none, as the one that CLUSTER orders the table by.
    public TableDefinition clusteredOn(@Nullable IndexDescriptor chosen) {
        return withKeys(
                indexes.stream()
                        .map(index -> index.withClustered(chosen != null && index.oid() == chosen.oid()))
                        .toList(),
                constraints);
    }

    public TableDefinition withConstraint(ConstraintDescriptor constraint) {
        return withKeys(
                indexes,
                Stream.concat(constraints.stream(), Stream.of(constraint)).toList());
    }

    public TableDefinition withDistribution(DistributionPolicy policy) {
        return new TableDefinition(
                relation, accessMethod, fileNode, options, columns, indexes, constraints, policy, toast, sides);
    }

    public TableDefinition withToast(TableDefinition newToast) {
        return new TableDefinition(
                relation,
                accessMethod,
                fileNode,
                options,
                columns,
                indexes,
                constraints,
                distribution,
                newToast,
                sides);
    }

    public TableDefinition withSides(List<TableDefinition> newSides) {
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
                newSides);
    }

    /// The same table in other files: new ones for itself, its dependents and the indexes of all.
    public TableDefinition withNewFiles(IntSupplier nodes) {
        return new TableDefinition(
                relation,
                accessMethod,
                nodes.getAsInt(),
                options,
                columns,
                indexes.stream()
                        .map(index -> index.withFileNode(nodes.getAsInt()))
                        .toList(),
                constraints,
                distribution,
                toast == null ? null : toast.withNewFiles(nodes),
                sides.stream().map(side -> side.withNewFiles(nodes)).toList());
    }

    private TableDefinition withKeys(List<IndexDescriptor> newIndexes, List<ConstraintDescriptor> newConstraints) {
        return new TableDefinition(
                relation,
                accessMethod,
                fileNode,
                options,
                columns,
                newIndexes,
                newConstraints,
                distribution,
                toast,
                sides);
    }
}

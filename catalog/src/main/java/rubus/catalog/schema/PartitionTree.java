package rubus.catalog.schema;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import rubus.storage.lock.LockMode;

/// A partitioned table with all the levels below it. The leaves, which hold the rows, are numbered in order of bound.
///
/// The tree stays the same while its partitioned tables are locked, so all parts of a statement agree on the numbers.
public final class PartitionTree {
    public sealed interface Node {}

    public record Leaf(int number) implements Node {}

    /// A partitioned table, with a child for each member of its [PartitionMap].
    public record Branch(TableDescriptor table, List<Node> children) implements Node {}

    private final Catalog catalog;
    private final List<Integer> leaves = new ArrayList<>();
    private final Branch root;

    public PartitionTree(TableDescriptor table, Catalog catalog) {
        this.catalog = catalog;
        this.root = branch(table);
    }

    public Branch root() {
        return root;
    }

    public int leafCount() {
        return leaves.size();
    }

    /// Describes a leaf on which the caller holds a lock.
    public TableDescriptor leaf(int number) {
        return requireNonNull(catalog.describe(leaves.get(number)));
    }

    public TableDescriptor lockLeaf(int number, LockMode mode) {
        return requireNonNull(catalog.table(leaves.get(number), mode));
    }

    /// Locks and describes the partitions directly below a table that is locked.
    public static List<TableDescriptor> children(TableDescriptor table, LockMode mode, Catalog catalog) {
        return table.partitions().members().stream()
                .map(member -> requireNonNull(catalog.table(member.oid(), mode)))
                .toList();
    }

    /// A table that is locked, and all below it, which it locks. Each comes before its own partitions.
    public static List<TableDescriptor> family(TableDescriptor table, LockMode mode, Catalog catalog) {
        List<TableDescriptor> all = new ArrayList<>(List.of(table));
        children(table, mode, catalog).forEach(child -> all.addAll(family(child, mode, catalog)));
        return all;
    }

    /// Like [#family], without the leaves.
    public static List<TableDescriptor> branches(TableDescriptor table, LockMode mode, Catalog catalog) {
        List<TableDescriptor> all = new ArrayList<>(List.of(table));
        for (PartitionMap.Member member : table.partitions().members()) {
            if (member.isPartitioned()) {
                all.addAll(branches(requireNonNull(catalog.table(member.oid(), mode)), mode, catalog));
            }
        }
        return all;
    }

    /// The tables above one, beginning with its parent. A lock on the table keeps it in its place.
    public static List<TableDescriptor> ancestors(TableDescriptor table, Catalog catalog) {
        List<TableDescriptor> all = new ArrayList<>();
        TableDescriptor parent =
                table.isPartition() ? catalog.describe(table.partitioning().parent()) : null;
        if (parent != null) {
            all.add(parent);
            all.addAll(ancestors(parent, catalog));
        }
        return all;
    }

    /// The foreign keys whose parent is a table or one above it, and which so rely on its rows.
    public static List<ForeignKey> references(TableDescriptor table, Catalog catalog) {
        return Stream.concat(Stream.of(table), ancestors(table, catalog).stream())
                .flatMap(each -> each.references().stream())
                .toList();
    }

    /// Gives the index in `to` of a column of `from`. The tables of a tree have the same columns, in any order.
    public static IntUnaryOperator places(TableDescriptor from, TableDescriptor to) {
        return column -> to.requireColumn(from.columns().get(column).name()).index();
    }

    private Branch branch(TableDescriptor table) {
        List<Node> children = new ArrayList<>();
        for (PartitionMap.Member member : table.partitions().members()) {
            if (member.isPartitioned()) {
                children.add(branch(requireNonNull(catalog.table(member.oid(), LockMode.ACCESS_SHARE))));
            } else {
                children.add(new Leaf(leaves.size()));
                leaves.add(member.oid());
            }
        }
        return new Branch(table, List.copyOf(children));
    }
}

package rubus.executor.logical;

import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;

/// One mention of a table in a statement. Two mentions of the same table are different references.
public final class TableReference {
    private final TableDescriptor table;
    private final String alias;
    private final boolean everySegment;
    private final boolean only;

    /// @param everySegment whether to read each segment's copy of a catalog or replicated table, as `gp_dist_random`
    ///     asks
    public TableReference(TableDescriptor table, String alias, boolean everySegment) {
        this(table, alias, everySegment, false);
    }

    /// With `only`, the table's partitions are left out.
    public TableReference(TableDescriptor table, String alias, boolean everySegment, boolean only) {
        this.only = only;
        this.table = table;
        this.alias = alias;
        this.everySegment = everySegment;
    }

    public TableDescriptor table() {
        return table;
    }

    public String alias() {
        return alias;
    }

    public boolean everySegment() {
        return everySegment;
    }

    /// Whether a scan reads the table's partitions in its place.
    public boolean readsPartitions() {
        return table.isPartitioned() && !only;
    }

    /// What one of its variables is called in a partition.
    public Variable.Column in(TableReference partition, Variable.Column column) {
        IntUnaryOperator places = PartitionTree.places(table, partition.table);
        return partition.attribute(
                switch (column.attribute()) {
                    case Attribute.Value(int index) -> new Attribute.Value(places.applyAsInt(index));
                    case Attribute.StoredSize(int index) -> new Attribute.StoredSize(places.applyAsInt(index));
                    case Attribute.Compression(int index) -> new Attribute.Compression(places.applyAsInt(index));
                    case Attribute.Hidden hidden -> hidden;
                });
    }

    /// The column at a position of the table, from 0.
    public Variable.Column column(int position) {
        return attribute(new Attribute.Value(position));
    }

    public Variable.Column attribute(Attribute attribute) {
        return new Variable.Column(this, attribute);
    }

    public Variable.Column ctid() {
        return attribute(new Attribute.Hidden(SystemColumn.CTID));
    }

    /// Every column of a stored row, dropped ones included.
    public List<Variable> columns() {
        return IntStream.range(0, table.columns().size())
                .<Variable>mapToObj(this::column)
                .toList();
    }

    /// A mention under the table's own name.
    public static TableReference of(TableDescriptor table) {
        return new TableReference(table, table.name(), false);
    }
}

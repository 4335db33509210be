package rubus.executor.operator;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.logical.Expression;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// A table that holds rows, as it is reached from the table that a statement names: that one itself, or a leaf below
/// it.
public final class Site {
    private final TableDescriptor named;
    private final TableDescriptor table;
    private final int number;
    private final long addressOffset;
    private final boolean isMove;

    /// Whether the two tables have their columns in the same places.
    private final boolean isAligned;

    Site(TableDescriptor named, TableDescriptor table, int number, long addressOffset, boolean isMove) {
        this.named = named;
        this.table = table;
        this.number = number;
        this.addressOffset = addressOffset;
        this.isMove = isMove;
        this.isAligned = named.columns().size() == table.columns().size()
                && named.columns().stream()
                        .allMatch(column ->
                                table.columns().get(column.index()).name().equals(column.name())
                                        && (!column.dropped() || named.equals(table)));
    }

    static Site of(TableDescriptor table) {
        return new Site(table, table, 0, 0, false);
    }

    /// The same site for the delete or the insert by which an update moves a row to another partition.
    Site forMove() {
        return new Site(named, table, number, addressOffset, true);
    }

    TableDescriptor named() {
        return named;
    }

    public TableDescriptor table() {
        return table;
    }

    int number() {
        return number;
    }

    boolean isBelow() {
        return named.oid() != table.oid();
    }

    boolean isMove() {
        return isMove;
    }

    /// The named table's address for a row here.
    public long address(long local) {
        return local + addressOffset;
    }

    /// Shows rows of the named table in the column order of this one.
    Batch inward(Batch rows) {
        return isAligned ? rows : rearranged(rows, named, table);
    }

    Batch outward(Batch rows) {
        return isAligned ? rows : rearranged(rows, table, named);
    }

    /// The OID of the index here that stands for one of the named table's.
    int index(int origin, Catalog catalog) {
        List<TableDescriptor> path = Stream.concat(Stream.of(table), PartitionTree.ancestors(table, catalog).stream())
                .takeWhile(each -> each.oid() != named.oid())
                .toList();
        for (IndexDescriptor index : table.indexes()) {
            int oid = index.oid();
            for (TableDescriptor level : path) {
                oid = level.partitioning().originOf(oid);
            }
            if (oid == origin) {
                return index.oid();
            }
        }
        throw new IllegalStateException(table + " has no copy of index " + origin);
    }

    private static Batch rearranged(Batch rows, TableDescriptor from, TableDescriptor to) {
        Batch result = new Batch(new Vector[to.columns().size()]);
        for (ColumnDescriptor column : to.columns()) {
            result.setColumn(
                    column.index(),
                    column.dropped()
                            ? Expression.Constant.nullOf(column.type()).value()
                            : rows.column(from.requireColumn(column.name()).index()));
        }
        result.setSize(rows.size());
        return result;
    }
}

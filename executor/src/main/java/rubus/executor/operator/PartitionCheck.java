package rubus.executor.operator;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Batch;

/// Tells whether rows belong in a partition, by the keys of all the tables above it.
public final class PartitionCheck {
    private record Level(PartitionFinder finder, int member) {}

    private final TableDescriptor table;
    private final FunctionContext context;
    private final List<Level> levels = new ArrayList<>();

    private PartitionCheck(TableDescriptor table, FunctionContext context) {
        this.table = table;
        this.context = context;
        int child = table.oid();
        for (TableDescriptor parent : PartitionTree.ancestors(table, context.catalog())) {
            List<Integer> members = parent.partitions().members().stream()
                    .map(PartitionMap.Member::oid)
                    .toList();
            levels.add(new Level(new PartitionFinder(parent, table, context), members.indexOf(child)));
            child = parent.oid();
        }
    }

    /// Null if the table is no partition.
    public static @Nullable PartitionCheck of(TableDescriptor table, FunctionContext context) {
        return table.isPartition() ? new PartitionCheck(table, context) : null;
    }

    /// The columns that it reads.
    public BitSet columns() {
        BitSet all = new BitSet();
        levels.forEach(level -> all.or(level.finder.columns()));
        return all;
    }

    /// The first of some rows, in the table's column order, that belongs elsewhere; or −1.
    public int firstOutsider(Batch rows) {
        for (int row = 0; row < rows.size(); row++) {
            if (!admits(rows, row)) {
                return row;
            }
        }
        return -1;
    }

    boolean admits(Batch rows, int row) {
        for (Level level : levels) {
            if (level.finder.find(rows, row) != level.member) {
                return false;
            }
        }
        return true;
    }

    SqlException error(Batch rows, int row) {
        return Constraints.withRow(
                new SqlException(
                        SqlState.CHECK_VIOLATION,
                        "new row for relation \"" + table.name() + "\" violates partition constraint"),
                table,
                rows,
                row,
                context);
    }
}

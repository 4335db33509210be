package rubus.executor.operator;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.vector.Batch;

/// Finds the leaf of a partitioned table that takes a row. Rows are in that table's column order.
final class RowRouter {
    private final TableDescriptor table;
    private final FunctionContext context;
    private final PartitionTree.Branch root;
    private final @Nullable PartitionCheck bounds;
    private final IdentityHashMap<PartitionTree.Branch, PartitionFinder> finders = new IdentityHashMap<>();

    RowRouter(TableDescriptor table, FunctionContext context) {
        this.table = table;
        this.context = context;
        this.root = new PartitionTree(table, context.catalog()).root();
        this.bounds = PartitionCheck.of(table, context);
    }

    /// The number of the leaf, or −1 if there is none.
    int find(Batch rows, int row) {
        return descend(rows, row) instanceof PartitionTree.Leaf leaf ? leaf.number() : -1;
    }

    /// The number of the leaf for a row that is to be stored.
    int route(Batch rows, int row) {
        if (bounds != null && !bounds.admits(rows, row)) {
            throw bounds.error(rows, row);
        }
        return switch (descend(rows, row)) {
            case PartitionTree.Leaf leaf -> leaf.number();
            case PartitionTree.Branch branch -> throw finderOf(branch).noPartition(rows, row);
        };
    }

    /// The lowest node that takes a row.
    private PartitionTree.Node descend(Batch rows, int row) {
        PartitionTree.Node node = root;
        while (node instanceof PartitionTree.Branch branch) {
            int member = finderOf(branch).find(rows, row);
            if (member < 0) {
                break;
            }
            node = branch.children().get(member);
        }
        return node;
    }

    private PartitionFinder finderOf(PartitionTree.Branch branch) {
        PartitionFinder finder = finders.get(branch);
        if (finder == null) {
            finder = new PartitionFinder(branch.table(), table, context);
            finders.put(branch, finder);
        }
        return finder;
    }
}

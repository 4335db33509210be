package rubus.executor.operator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.executor.expression.Scope;
import rubus.executor.plan.Operation;
import rubus.storage.relation.IndexScan;
import rubus.storage.relation.Shard;
import rubus.storage.table.ScanColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;

/// The rows of one shard that several index searches find in turn, less those that an earlier one has found.
final class IndexUnionAccess implements Source {
    private final List<IndexAccess> arms = new ArrayList<>();
    private final int addressColumn;
    private final RowPicker picker;
    private final Selection unseen = new Selection();

    /// A bitmap of the addresses that have been given out, by word.
    private Map<Long, Long> seen = new HashMap<>();

    private int current;

    /// @param columns include the address
    IndexUnionAccess(Operation.IndexUnion plan, Shard shard, TableColumns columns, Scope scope, StatementState state) {
        List<ScanColumn> stored = columns.stored();
        Map<Integer, IndexScan> byIndex = new HashMap<>();
        for (Operation.IndexScan arm : plan.arms()) {
            IndexScan scan = byIndex.computeIfAbsent(arm.index().oid(), _ -> IndexAccess.scanOf(arm, shard, stored));
            arms.add(new IndexAccess(arm, scan, scope, state));
        }
        Layout layout = new Layout(columns.layout().variables().subList(0, stored.size()));
        addressColumn = layout.indexOf(plan.reference().ctid());
        picker = new RowPicker(layout, layout);
    }

    @Override
    public void open() {
        current = 0;
        arms.getFirst().open();
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            Batch rows = arms.get(current).next();
            if (rows != null) {
                selectUnseen(rows);
                if (!unseen.isEmpty()) {
                    return picker.pick(rows, unseen);
                }
            } else if (current == arms.size() - 1) {
                return null;
            } else {
                arms.get(current++).close();
                arms.get(current).open();
            }
        }
    }

    @Override
    public void close() {
        arms.get(current).close();
        seen = new HashMap<>();
    }

    private void selectUnseen(Batch rows) {
        LongVector addresses = rows.longs(addressColumn);
        unseen.clear(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            long address = addresses.get(row);
            long word = seen.getOrDefault(address / Long.SIZE, 0L);
            long bit = 1L << (address % Long.SIZE);
            if ((word & bit) == 0) {
                seen.put(address / Long.SIZE, word | bit);
                unseen.add(row);
            }
        }
    }
}

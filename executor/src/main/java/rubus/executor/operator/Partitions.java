package rubus.executor.operator;

import java.util.Arrays;
import java.util.List;
import rubus.executor.hash.KeyTable;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Rows that did not fit in memory, split by the hash of a key so that each part can be dealt with alone.
final class Partitions {
    static final int COUNT = 16;

    /// What a part gathers before it writes. All parts are filled at once, so long rows must not wait for a full batch.
    private static final long TAIL_BYTES = 128 * 1024;

    private static final long TAIL_BYTES_PER_COLUMN = 32 * 1024;

    private final BatchStore[] parts = new BatchStore[COUNT];
    private final Selection[] lists = new Selection[COUNT];
    private final Selection unknown = new Selection();
    private final int depth;

    /// @param depth how often these rows have been split before
    Partitions(Layout layout, int depth, Workspace workspace) {
        // With no budget of their own, the parts go straight to disk and leave the memory to whoever reads them back.
        Workspace onDisk = new Workspace(new MemoryBudget(0), workspace.files(), workspace.cancellation());
        long tailBytes =
                TAIL_BYTES + TAIL_BYTES_PER_COLUMN * layout.representations().size();
        Arrays.setAll(parts, _ -> new BatchStore(layout.representations(), onDisk, tailBytes));
        Arrays.setAll(lists, _ -> new Selection());
        this.depth = depth;
    }

    /// Sets aside the selected rows, whose keys are the same rows of `keys`.
    void add(Batch rows, Selection selection, KeyTable.Probe probe, Batch keys) {
        int[] hashes = probe.hash(keys, selection, depth + 1);
        for (Selection list : lists) {
            list.clear(selection.size());
        }
        for (int i = 0; i < selection.size(); i++) {
            lists[Math.floorMod(hashes[i], COUNT)].add(selection.row(i));
        }
        for (int part = 0; part < COUNT; part++) {
            parts[part].append(rows, lists[part]);
        }
    }

    /// Sets aside the rows for whose keys a table had no `numbers`, and leaves the others in `known`.
    void addUnknown(Batch rows, int[] numbers, KeyTable.Probe probe, Batch keys, Selection known) {
        known.clear(rows.size());
        unknown.clear(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            (numbers[row] == KeyTable.ABSENT ? unknown : known).add(row);
        }
        add(rows, unknown, probe, keys);
    }

    List<BatchStore> parts() {
        return List.of(parts);
    }
}

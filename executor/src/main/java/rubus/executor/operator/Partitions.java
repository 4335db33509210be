package rubus.executor.operator;

import java.util.Arrays;
import java.util.List;
import rubus.executor.hash.KeyTable;
import rubus.storage.sort.BatchStore;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.vector.Batch;

/// Rows that did not fit in memory, split by the hash of a key so that each part can be dealt with alone.
final class Partitions {
    static final int COUNT = 16;

    /// What a part gathers before it writes. All parts are filled at once, so long rows must not wait for a full batch.
    private static final long TAIL_BYTES = 128 * 1024;

    private static final long TAIL_BYTES_PER_COLUMN = 32 * 1024;

    private final BatchStore[] parts = new BatchStore[COUNT];
    private final int depth;

    /// @param depth how often these rows have been split before
    Partitions(Layout layout, int depth, Workspace workspace) {
        // With no budget of their own, the parts go straight to disk and leave the memory to whoever reads them back.
        Workspace onDisk = new Workspace(new MemoryBudget(0), workspace.files(), workspace.cancellation());
        long tailBytes =
                TAIL_BYTES + TAIL_BYTES_PER_COLUMN * layout.representations().size();
        Arrays.setAll(parts, _ -> new BatchStore(layout.representations(), onDisk, tailBytes));
        this.depth = depth;
    }

    void add(Batch rows, int row, KeyTable.Probe probe, Batch keys) {
        parts[Math.floorMod(probe.hash(keys, row, depth + 1), COUNT)].append(rows, row);
    }

    void addAll(Batch rows, KeyTable.Probe probe, Batch keys) {
        for (int row = 0; row < rows.size(); row++) {
            add(rows, row, probe, keys);
        }
    }

    List<BatchStore> parts() {
        return List.of(parts);
    }
}

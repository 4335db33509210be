package rubus.storage.sort;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Bytes;

/// Sorts entries, each a key and a payload, by key. Equal keys keep the order in which they were added. No key may be
/// a proper prefix of another, which holds for keys made of the same columns.
///
/// Entries gather in memory until the budget refuses more, and are then sorted and written out as a run. The runs are
/// merged as the result is read. With a limit, the sorter now and then keeps only the leading entries, and from then
/// on turns away whatever sorts after the last of them.
public final class ExternalSorter implements AutoCloseable {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private static final long SMALLEST_RUN_BYTES = 256 * 1024;
    private static final int MOST_RUNS_IN_A_MERGE = 128;
    private static final int FEWEST_ENTRIES_TO_DISCARD = 1024;

    private final Workspace workspace;
    private final long limit;
    private final Reservation memory;
    private MemoryRun run = new MemoryRun();
    private @Nullable RunFile spilled;
    /// At least `limit` entries with keys no higher than this have been added.
    private @Nullable Bytes cutoff;

    /// The caller will read no more than the first `limit` entries.
    public ExternalSorter(Workspace workspace, long limit) {
        this.workspace = workspace;
        this.limit = limit;
        memory = new Reservation(workspace.memory(), SMALLEST_RUN_BYTES);
    }

    /// Whether an entry with this key could be within the limit. If not, there is no need to build its payload.
    public boolean wants(Bytes key) {
        return cutoff == null || key.compareTo(cutoff) < 0;
    }

    /// Adds a copy of an entry.
    public void add(Bytes key, Bytes payload) {
        run.add(key, payload);
        if (run.size() - limit >= Math.max(limit, FEWEST_ENTRIES_TO_DISCARD)) {
            discardBeyondLimit();
        } else if (run.isFull() || !memory.covers(run.retainedBytes())) {
            spill();
        }
    }

    /// Ends the input. The entries can be read until the sorter is closed.
    public SortedEntries finish() {
        SortedEntries inMemory = run.sort(workspace.cancellation());
        if (spilled == null) {
            return inMemory;
        }
        while (spilled.runCount() > MOST_RUNS_IN_A_MERGE) {
            try (RunFile shorter = spilled) {
                spilled = new RunFile(workspace);
                for (int from = 0; from < shorter.runCount(); from += MOST_RUNS_IN_A_MERGE) {
                    int to = Math.min(shorter.runCount(), from + MOST_RUNS_IN_A_MERGE);
                    spilled.write(new Merge(shorter.read(from, to)), limit);
                }
            }
        }
        List<SortedEntries> runs = new ArrayList<>(spilled.read(0, spilled.runCount()));
        runs.add(inMemory);
        return new Merge(runs);
    }

    /// The memory in use for entries.
    public long retainedBytes() {
        return run.retainedBytes();
    }

    /// The size of the temporary file, or 0 if everything has fitted in memory.
    public long spilledBytes() {
        return spilled == null ? 0 : spilled.size();
    }

    @Override
    public void close() {
        memory.release();
        if (spilled != null) {
            spilled.close();
            spilled = null;
        }
    }

    private void discardBeyondLimit() {
        SortedEntries sorted = run.sort(workspace.cancellation());
        run = new MemoryRun();
        while (run.size() < limit && sorted.next()) {
            run.add(sorted.key(), sorted.payload());
        }
        cutOffAt(sorted);
    }

    private void spill() {
        if (spilled == null) {
            spilled = new RunFile(workspace);
        }
        SortedEntries sorted = run.sort(workspace.cancellation());
        if (spilled.write(sorted, limit) == limit) {
            cutOffAt(sorted);
        }
        run = new MemoryRun();
        memory.release();
    }

    private void cutOffAt(SortedEntries last) {
        cutoff = limit == 0 ? Bytes.EMPTY : Bytes.of(last.key().toArray());
    }
}

package rubus.pax.read;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.SequencedSet;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.pax.format.ReadBuffer;
import rubus.pax.store.FileEntry;
import rubus.pax.store.Store;
import rubus.storage.error.Cancellation;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableSample;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// Picks rows for ANALYZE. The manifest counts the rows exactly, so each has the very same chance.
public final class Sampler implements BatchSource {
    private final Store store;
    private final List<ScanColumn> columns;
    private final Cancellation cancellation;
    private final Iterator<Pick> picks;
    private final Batch batch;
    private final Batch single;
    private final ReadBuffer buffer = new ReadBuffer(0);
    private @Nullable GroupReader group;

    private record Pick(FileEntry file, int row) {}

    private Sampler(Store store, List<ScanColumn> columns, Cancellation cancellation, List<Pick> picks) {
        this.store = store;
        this.columns = columns;
        this.cancellation = cancellation;
        this.picks = picks.iterator();
        this.batch = ScanColumn.newBatch(columns, store.spec().columns());
        this.single = ScanColumn.newBatch(columns, store.spec().columns());
    }

    public static TableSample sample(
            Store store, Snapshot snapshot, List<ScanColumn> columns, int rows, RandomGenerator random) {
        List<FileEntry> files = store.manifest().files(snapshot);
        long live = files.stream().mapToLong(FileEntry::liveRows).sum();
        Deque<Long> ordinals = new ArrayDeque<>(choose(rows, live, random));
        List<Pick> picks = new ArrayList<>();
        long firstOrdinal = 0;
        for (FileEntry file : files) {
            BitSet deleted = store.deleted(file);
            long ordinal = firstOrdinal;
            firstOrdinal += file.liveRows();
            for (int row = deleted.nextClearBit(0);
                    !ordinals.isEmpty() && ordinals.getFirst() < firstOrdinal;
                    ordinal++) {
                if (ordinals.getFirst() == ordinal) {
                    ordinals.removeFirst();
                    picks.add(new Pick(file, row));
                }
                row = deleted.nextClearBit(row + 1);
            }
        }
        Sampler sampler = new Sampler(store, columns, snapshot.transaction().cancellation(), picks);
        return new TableSample(sampler, (double) live, (double)
                files.stream().mapToLong(FileEntry::deletedRows).sum());
    }

    @Override
    public @Nullable Batch next() {
        batch.clear();
        while (picks.hasNext() && !batch.isFull()) {
            cancellation.check();
            Pick pick = picks.next();
            group = GroupReader.around(group, store, pick.file, pick.row, buffer);
            single.clear();
            for (int position = 0; position < columns.size(); position++) {
                group.read(columns.get(position), pick.row, 1, single.column(position), 0);
            }
            batch.append(single, 0);
        }
        return batch.size() == 0 ? null : batch;
    }

    /// Up to `count` different numbers below `bound`, by Floyd's algorithm.
    private static SequencedSet<Long> choose(int count, long bound, RandomGenerator random) {
        SequencedSet<Long> chosen = new TreeSet<>();
        for (long limit = Math.max(0, bound - count); limit < bound; limit++) {
            if (!chosen.add(random.nextLong(limit + 1))) {
                chosen.add(limit);
            }
        }
        return chosen;
    }
}

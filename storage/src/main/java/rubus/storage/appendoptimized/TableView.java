package rubus.storage.appendoptimized;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import rubus.storage.transaction.Snapshot;

/// What one snapshot sees of a table: how far each segment file reaches, and which rows are deleted. Any number of
/// threads may share it while the snapshot is open.
public final class TableView {
    /// @param dead the rows that are deleted, or have moved, and still take room
    record Census(long live, long dead) {}

    /// One state of a table, which the snapshots that see it can share.
    ///
    /// @param ranges those that have been read so far
    record Contents(List<SegmentFile> files, Map<Integer, Visimap.Range> ranges) {
        Contents(List<SegmentFile> files) {
            this(files, new ConcurrentHashMap<>());
        }
    }

    private final AppendOptimizedTable table;
    private final Snapshot snapshot;
    private final List<SegmentFile> files;
    private final Map<Integer, Visimap.Range> ranges;

    TableView(AppendOptimizedTable table, Snapshot snapshot) {
        this.table = table;
        this.snapshot = snapshot;
        Contents latest = snapshot.serializable() == null ? table.slots().settled() : null;
        Contents seen = latest != null && sees(latest)
                ? latest
                : new Contents(table.books().files(snapshot));
        files = seen.files;
        ranges = seen.ranges;
    }

    /// Every file, whatever its state, in order of number.
    public List<SegmentFile> files() {
        return files;
    }

    /// The files whose rows a scan reads.
    public List<SegmentFile> filesInUse() {
        return files.stream().filter(file -> file.isInUse() && file.rows() > 0).toList();
    }

    /// The deleted rows in the range that holds a row.
    public Visimap.Range range(int file, long row) {
        int key = RowAddress.range(RowAddress.of(file, row));
        Visimap.Range range = ranges.get(key);
        if (range == null) {
            range = withoutUnseen(key, table.visimap().range(snapshot, file, row));
            ranges.put(key, range);
        }
        return range;
    }

    /// The ranges of a file that have deleted rows, in order.
    public List<Visimap.Range> ranges(SegmentFile file) {
        return table.visimap().ranges(snapshot, file.number()).stream()
                .map(Visimap.Range::firstRow)
                .distinct()
                .map(row -> range(file.number(), row))
                .toList();
    }

    public long hiddenRows(SegmentFile file) {
        return ranges(file).stream()
                .mapToLong(range -> range.hidden().cardinality())
                .sum();
    }

    Census census() {
        long dead = files.stream()
                .mapToLong(file -> file.isInUse() ? hiddenRows(file) : file.rows())
                .sum();
        return new Census(files.stream().mapToLong(SegmentFile::rows).sum() - dead, dead);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    @Nullable
    SegmentFile file(int number) {
        for (int i = 0; i < files.size(); i++) {
            if (files.get(i).number() == number) {
                return files.get(i);
            }
        }
        return null;
    }

    /// Whoever changes the table writes the row of some file, after all who wrote it before.
    private boolean sees(Contents contents) {
        for (SegmentFile file : contents.files) {
            if (snapshot.isRunning(file.writer())) {
                return false;
            }
        }
        return true;
    }

    private Visimap.Range withoutUnseen(int key, Visimap.Range found) {
        Deletions.Unseen unseen = table.slots().deletions.unseen(key);
        Visimap.Range own = unseen != null && snapshot.isRunning(unseen.writer())
                ? table.visimap().ownVersion(snapshot, found)
                : null;
        if (unseen == null || own == null) {
            return found;
        }
        BitSet hidden = new BitSet();
        hidden.or(own.hidden());
        hidden.andNot(unseen.rows());
        return new Visimap.Range(own.segmentFile(), own.firstRow(), hidden, own.tid(), own.writer());
    }
}

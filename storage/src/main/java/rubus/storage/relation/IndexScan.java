package rubus.storage.relation;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.btree.BTreeCursor;
import rubus.storage.btree.KeyRange;
import rubus.storage.serializable.SerializableTransaction;
import rubus.storage.table.RowReader;
import rubus.storage.table.RowReader.Presence;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.transaction.Snapshot;
import rubus.storage.value.KeyDecoder;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;

/// Reads, in index order, the rows of one shard whose keys lie in a range. Keep it and [#start] it again and again.
///
/// If the index [covers][IndexSpec#covers] the columns, rows that are known to be visible to all come from their keys
/// alone. Entries whose rows are dead to all are killed on the way. Addresses in the result name no segment.
public final class IndexScan implements BatchSource {
    /// Batches start small and grow, so that a reader who wants a few rows pays for a few.
    private static final int FIRST_BATCH_ROWS = 16;

    private final Table table;
    private final IndexSpec index;
    private final BTreeCursor cursor;
    private final RowReader reader;
    private final @Nullable KeyDecoder decoder;
    private final Batch output;
    /// Null unless the scan is under way.
    private @Nullable Snapshot snapshot;

    private int batchRows;
    private long tableFetches;

    public IndexScan(Shard shard, IndexSpec index, List<ScanColumn> columns) {
        this.index = index;
        table = shard.table();
        reader = table.reader(columns);
        output = table.newBatch(columns);
        if (index.covers(columns)) {
            decoder = new KeyDecoder(
                    index.keys(), columns.stream().mapToInt(index::sourceOf).toArray());
            cursor = shard.tree(index).coveringCursor(this::canSkipTable);
        } else {
            decoder = null;
            cursor = shard.tree(index).cursor();
        }
    }

    /// Begins a scan, whatever became of the last. The range may be changed afterwards.
    public void start(Snapshot view, KeyRange range, boolean backward) {
        SerializableTransaction serializable = view.serializable();
        if (serializable != null && !range.isEmpty()) {
            serializable.readRange(
                    table.spec().oid(), index.oid(), bound(range.lowPrefix()), bound(range.highPrefix()));
        }
        table.spec().activity().add(Counter.INDEX_SCANS, 1);
        cursor.start(range, backward);
        snapshot = view;
        batchRows = FIRST_BATCH_ROWS;
    }

    @Override
    public @Nullable Batch next() {
        Snapshot view = snapshot;
        if (view == null) {
            return null;
        }
        output.clear();
        int fetched = 0;
        do {
            view.transaction().cancellation().check();
            if (!cursor.next()) {
                snapshot = null;
                break;
            }
            if (decoder != null && cursor.isVisibleToAll()) {
                decoder.append(cursor.key(), output);
            } else if (fetch(view)) {
                fetched++;
            }
        } while (output.size() < batchRows && !output.isFull());
        batchRows = Math.min(Batch.MAX_ROWS, 4 * batchRows);
        table.spec().activity().add(Counter.INDEX_ROWS, fetched);
        return output.size() == 0 ? null : output;
    }

    /// How many entries have needed a visit to the table since this was last asked.
    public long takeTableFetches() {
        long fetches = tableFetches;
        tableFetches = 0;
        return fetches;
    }

    @Override
    public void close() {
        snapshot = null;
    }

    private boolean fetch(Snapshot view) {
        tableFetches++;
        Presence presence = reader.appendVisible(cursor.tid(), view, output);
        if (presence == Presence.DEAD) {
            cursor.kill();
        }
        return presence == Presence.PRESENT;
    }

    /// A serializable transaction visits every row, since that is where its reads are recorded.
    private boolean canSkipTable(long tid) {
        return requireNonNull(snapshot).serializable() == null && table.isVisibleToAll(tid);
    }

    private static @Nullable Bytes bound(Bytes prefix) {
        return prefix.length() == 0 ? null : Bytes.of(prefix.toArray());
    }
}

package rubus.executor.operator;

import java.util.HashMap;
import java.util.Map;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.Tid;
import rubus.storage.vector.Batch;

/// Reads back row versions from one table's own files.
final class VersionReader implements Versions {
    private final TableColumns columns;
    private final Map<Integer, RowReader> readers = new HashMap<>();
    private final Batch stored;

    VersionReader(TableColumns columns) {
        this.columns = columns;
        this.stored = columns.layout().newBatch();
    }

    @Override
    public Batch read(long address) {
        int segment = Tid.segment(address);
        stored.clear();
        if (columns.stored().stream().allMatch(column -> column == ScanColumn.Header.CTID)) {
            int row = stored.addRow();
            if (!columns.stored().isEmpty()) {
                stored.longs(0).set(row, Tid.withoutSegment(address));
            }
            return columns.complete(stored, segment);
        }
        RowReader reader = readers.computeIfAbsent(
                segment, _ -> columns.table().storage().shard(segment).table().reader(columns.stored()));
        if (!reader.appendVersion(Tid.withoutSegment(address), stored)) {
            throw new IllegalStateException("no row version at " + Long.toHexString(address));
        }
        return columns.complete(stored, segment);
    }
}

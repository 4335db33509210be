package rubus.storage.sort;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;

/// Sorts rows, stably. [#add] them all, then read them with [#next].
public final class BatchSorter implements BatchSource {
    private final List<KeyColumn> keys;
    private final RowCodec codec;
    private final Workspace workspace;
    private final ExternalSorter sorter;
    private final BytesBuilder key = new BytesBuilder();
    private final BytesBuilder payload = new BytesBuilder();
    private final Batch output;
    private long remaining;
    private @Nullable SortedEntries sorted;

    /// The result has the given `columns`, which lead each added batch; a key may also name a column after them. It
    /// has at most `limit` rows, which may be [ExternalSorter#NO_LIMIT].
    public BatchSorter(List<Representation> columns, List<KeyColumn> keys, Workspace workspace, long limit) {
        this.keys = keys;
        this.workspace = workspace;
        codec = new RowCodec(columns);
        sorter = new ExternalSorter(workspace, limit);
        output = codec.newBatch();
        remaining = limit;
    }

    public void add(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
            key.clear();
            KeyColumn.write(keys, batch, row, key);
            if (sorter.wants(key.view())) {
                payload.clear();
                codec.write(batch, row, payload);
                sorter.add(key.view(), payload.view());
            }
        }
    }

    @Override
    public @Nullable Batch next() {
        workspace.cancellation().check();
        if (sorted == null) {
            sorted = sorter.finish();
        }
        output.clear();
        long bytes = 0;
        while (remaining > 0 && output.size() < Batch.MAX_ROWS && bytes < Batch.TARGET_BYTES && sorted.next()) {
            Bytes row = sorted.payload();
            codec.read(row.array(), row.offset(), output, output.addRow());
            bytes += row.length();
            remaining--;
        }
        return output.size() == 0 ? null : output;
    }

    /// See [ExternalSorter#retainedBytes].
    public long retainedBytes() {
        return sorter.retainedBytes();
    }

    /// See [ExternalSorter#spilledBytes].
    public long spilledBytes() {
        return sorter.spilledBytes();
    }

    @Override
    public void close() {
        remaining = 0;
        sorter.close();
    }
}

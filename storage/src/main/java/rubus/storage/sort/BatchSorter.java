package rubus.storage.sort;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;

/// Sorts rows, stably. [#add] them all, then read them with [#next].
///
/// While they fit in memory they are kept as columns, for a [ColumnSort]. With a limit, the sorter now and then keeps
/// only the leading rows, and from then on turns away what sorts after its [#cutoff]. Rows that outgrow the budget go
/// to an [ExternalSorter].
public final class BatchSorter implements BatchSource {
    private static final long GUARANTEED_BYTES = 256 * 1024;
    private static final int FEWEST_ROWS_TO_DISCARD = 1024;
    private static final int MOST_ROWS_IN_MEMORY = 1 << 30;
    /// A word and a row's number, and the same again while sorting.
    private static final int SORTING_BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

    private final List<KeyColumn> keys;
    private final RowCodec codec;
    private final Workspace workspace;
    private final long limit;
    private final Reservation memory;
    private final Batch output;
    private final Selection all = new Selection();
    private final Selection passed = new Selection();

    private Batch held = new Batch();
    private int @Nullable [] order;
    private volatile @Nullable Cutoff cutoff;
    private @Nullable ExternalSorter external;
    private @Nullable SortedEntries sorted;
    private long given;

    /// The result has the given `columns`, which lead each added batch; a key may also name a column after them. It
    /// has at most `limit` rows, which may be [ExternalSorter#NO_LIMIT].
    public BatchSorter(List<Representation> columns, List<KeyColumn> keys, Workspace workspace, long limit) {
        this.keys = keys;
        this.workspace = workspace;
        this.limit = limit;
        codec = new RowCodec(columns);
        memory = new Reservation(workspace.memory(), GUARANTEED_BYTES);
        output = codec.newBatch();
    }

    public void add(Batch batch) {
        if (external != null) {
            addEntries(batch, external);
            return;
        }
        if (held.size() == 0) {
            held = emptyLike(batch);
        }
        Cutoff known = cutoff;
        if (known == null) {
            held.appendAll(batch);
        } else {
            all.selectFirst(batch.size());
            known.select(batch.column(keys.getFirst().column()), all, passed);
            held.append(batch, passed.rows(), passed.size());
        }
        if (held.size() - limit >= Math.max(limit, FEWEST_ROWS_TO_DISCARD)) {
            discardBeyondLimit();
        } else if (held.size() > MOST_ROWS_IN_MEMORY || !memory.covers(retainedBytes())) {
            memory.release();
            external = new ExternalSorter(workspace, limit);
            addEntries(held, external);
            held = new Batch();
        }
    }

    /// What no row of the result sorts after, once that is known. Any thread may ask.
    public @Nullable Cutoff cutoff() {
        return cutoff;
    }

    @Override
    public @Nullable Batch next() {
        workspace.cancellation().check();
        output.clear();
        if (external != null) {
            readEntries(external);
        } else if (given < Math.min(limit, held.size())) {
            order = order != null ? order : ColumnSort.orderOf(held, keys, workspace.cancellation());
            long rowsPerBatch =
                    Math.clamp(Batch.TARGET_BYTES * held.size() / (held.retainedBytes() + 1), 1, Batch.MAX_ROWS);
            int count = (int) Math.min(rowsPerBatch, Math.min(limit, held.size()) - given);
            int[] rows = passed.listFor(count);
            System.arraycopy(order, (int) given, rows, 0, count);
            output.gather(held, rows, count);
        }
        given += output.size();
        return output.size() == 0 ? null : output;
    }

    /// The memory in use for rows.
    public long retainedBytes() {
        return external != null
                ? external.retainedBytes()
                : held.retainedBytes() + (long) held.size() * SORTING_BYTES_PER_ROW;
    }

    /// See [ExternalSorter#spilledBytes].
    public long spilledBytes() {
        return external == null ? 0 : external.spilledBytes();
    }

    @Override
    public void close() {
        given = Long.MAX_VALUE;
        held = new Batch();
        memory.release();
        if (external != null) {
            external.close();
        }
    }

    private static Batch emptyLike(Batch batch) {
        return Batch.of(IntStream.range(0, batch.width())
                .mapToObj(column -> batch.column(column).representation())
                .toList());
    }

    private void discardBeyondLimit() {
        Batch leading = emptyLike(held);
        leading.append(held, ColumnSort.orderOf(held, keys, workspace.cancellation()), (int) limit);
        held = leading;
        if (limit > 0 && !keys.isEmpty()) {
            cutoff = new Cutoff(keys.getFirst(), held.column(keys.getFirst().column()), held.size() - 1);
        }
    }

    private void addEntries(Batch batch, ExternalSorter sorter) {
        BytesBuilder key = new BytesBuilder();
        BytesBuilder payload = new BytesBuilder();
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

    private void readEntries(ExternalSorter sorter) {
        if (given >= limit) {
            return;
        }
        sorted = sorted != null ? sorted : sorter.finish();
        long bytes = 0;
        while (given + output.size() < limit
                && output.size() < Batch.MAX_ROWS
                && bytes < Batch.TARGET_BYTES
                && sorted.next()) {
            Bytes row = sorted.payload();
            codec.read(row.array(), row.offset(), output, output.addRow());
            bytes += row.length();
        }
    }
}

package rubus.storage.table;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import rubus.storage.chunk.Chunk;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.file.RelationFile;
import rubus.storage.sort.Parallel;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// Makes chunks of the rows of a load as they go by, so that the first scan need not decode what has just been encoded.
/// Only full chunks are made, so a small load leaves the cache alone.
public final class ChunkFeeder {
    /// Rows this wide would crowd the cache, and a table kind may cut them into chunks differently.
    private static final long MOST_PENDING_BYTES = 16 << 20;

    private final ChunkCache cache;
    private final RelationFile relation;
    private final long file;
    private final List<StoredColumn> columns;
    private final Selection some = new Selection();
    /// Null until the rows reach the start of a chunk, in batches that look like a load's.
    private @Nullable Batch pending;

    private long firstRow;

    public ChunkFeeder(ChunkCache cache, RelationFile relation, long file, List<StoredColumn> columns) {
        this.cache = cache;
        this.relation = relation;
        this.file = file;
        this.columns = columns;
    }

    /// Takes `count` selected rows from the `from`th on, which follow the last that it was given.
    ///
    /// @param row the number of the first, as in a [ChunkKey]
    /// @param place how many rows come before the first, in the stretch that is cut into chunks
    public void add(Batch rows, Selection which, int from, int count, long row, long place) {
        for (int done = 0; done < count; ) {
            int inChunk = (int) ((place + done) % Chunk.ROWS);
            int taken = Math.min(count - done, Chunk.ROWS - inChunk);
            if (inChunk == 0) {
                pending = which.size() < Batch.MAX_ROWS / Long.SIZE ? null : newBatch();
                firstRow = row + done;
            }
            if (pending != null) {
                System.arraycopy(which.rows(), from + done, some.listFor(taken), 0, taken);
                pending.reserve(pending.size() < Batch.MAX_ROWS ? 0 : Chunk.ROWS);
                pending.append(rows, some.rows(), taken);
                publishIfFull(pending);
            }
            done += taken;
        }
    }

    private Batch newBatch() {
        return Batch.of(
                columns.stream().map(column -> column.type().representation()).toList());
    }

    private void publishIfFull(Batch rows) {
        if (rows.retainedBytes() > MOST_PENDING_BYTES) {
            pending = null;
        } else if (rows.size() == Chunk.ROWS) {
            pending = null;
            AtomicInteger next = new AtomicInteger();
            Parallel.run(
                    Parallel.width(),
                    _ -> {
                        for (int column; (column = next.getAndIncrement()) < columns.size(); ) {
                            if (!columns.get(column).dropped()) {
                                Chunk chunk = Chunk.of(columns.get(column).type(), rows.column(column), Chunk.ROWS);
                                cache.put(
                                        new ChunkKey(relation, file, column, firstRow),
                                        firstRow + Chunk.ROWS - 1,
                                        chunk);
                            }
                        }
                    },
                    () -> {});
        }
    }
}

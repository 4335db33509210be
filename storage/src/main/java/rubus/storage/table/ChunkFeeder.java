package rubus.storage.table;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.chunk.Chunk;
import rubus.storage.chunk.ChunkCache;
import rubus.storage.chunk.ChunkKey;
import rubus.storage.file.RelationFile;
import rubus.storage.sort.Job;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Makes chunks of the rows of a load as they go by, so that the first scan need not decode what has just been encoded.
/// Only full chunks are made, so a small load leaves the cache alone.
public final class ChunkFeeder {
    /// Rows this wide would crowd the cache, and a table kind may cut them into chunks differently.
    private static final long MOST_PENDING_BYTES = 16 << 20;

    private record Made(ChunkKey key, Chunk chunk) {}

    private final ChunkCache cache;
    private final RelationFile relation;
    private final long file;
    private final List<StoredColumn> columns;
    private final Selection some = new Selection();
    /// Null until the rows reach the start of a chunk, in batches that look like a load's.
    private @Nullable Batch pending;

    private long firstRow;

    /// The rows whose chunks are being made, and a job for each live column. Only this thread puts chunks in the cache,
    /// so none can arrive after its table has gone.
    private @Nullable Batch full;

    private final List<Job<Made>> jobs = new ArrayList<>();
    private @Nullable Batch spare;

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
                pending = which.size() < Batch.MAX_ROWS / Long.SIZE ? null : emptyBatch();
                firstRow = row + done;
            }
            if (pending != null) {
                System.arraycopy(which.rows(), from + done, some.listFor(taken), 0, taken);
                pending.reserve(pending.size() < Batch.MAX_ROWS ? 0 : Chunk.ROWS);
                pending.append(rows, which.isDense() && from + done == 0 ? null : some.rows(), taken);
                closeIfFull(pending);
            }
            done += taken;
        }
    }

    /// Puts in the cache the chunks that are still being made.
    public void finish() {
        publish();
        spare = null;
    }

    private Batch emptyBatch() {
        Batch batch = spare;
        spare = null;
        if (batch == null) {
            return Batch.of(columns.stream()
                    .map(column -> column.type().representation())
                    .toList());
        }
        batch.clear();
        return batch;
    }

    private void publish() {
        for (Job<Made> job : jobs) {
            Made made = job.await(jobs);
            cache.put(made.key, made.key.firstRow() + Chunk.ROWS - 1, made.chunk);
        }
        jobs.clear();
        spare = full;
        full = null;
    }

    private void closeIfFull(Batch rows) {
        if (rows.retainedBytes() > MOST_PENDING_BYTES) {
            pending = null;
        } else if (rows.size() == Chunk.ROWS) {
            pending = null;
            publish();
            full = rows;
            for (int column = 0; column < columns.size(); column++) {
                if (!columns.get(column).dropped()) {
                    ChunkKey key = new ChunkKey(relation, file, column, firstRow);
                    ValueType type = columns.get(column).type();
                    Vector values = rows.column(column);
                    jobs.add(Job.start(() -> new Made(key, Chunk.of(type, values, Chunk.ROWS))));
                }
            }
        }
    }
}

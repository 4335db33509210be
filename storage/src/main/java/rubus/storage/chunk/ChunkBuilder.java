package rubus.storage.chunk;

import org.jspecify.annotations.Nullable;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;

/// Collects the values of some columns for the same rows, and makes a chunk of each.
public final class ChunkBuilder {
    /// Longer values would crowd all else out of the cache, and cost little to decode for their size.
    private static final long LARGEST_CHUNK_BYTES = 16 << 20;

    /// Ends the making of chunks that would be too large.
    public static final class TooLong extends RuntimeException {
        private static final long serialVersionUID = 1;

        TooLong() {
            super(null, null, false, false);
        }
    }

    private final Batch rows;
    private int checked;
    private long bytes;

    /// A builder that takes over an empty batch.
    public ChunkBuilder(Batch rows, int expectedRows) {
        this.rows = rows;
        rows.reserve(expectedRows);
    }

    /// The rows so far, for the caller to add to and then to [#checkLength].
    public Batch rows() {
        return rows;
    }

    /// Throws [TooLong] if the rows have outgrown chunks.
    public void checkLength() {
        for (int column = 0; column < rows.width(); column++) {
            bytes += Chunk.payloadBytes(rows.column(column), checked, rows.size());
        }
        checked = rows.size();
        if (bytes > LARGEST_CHUNK_BYTES) {
            throw new TooLong();
        }
    }

    public Chunk build(int column, @Nullable ValueType type) {
        return Chunk.of(type, rows.column(column), rows.size());
    }
}

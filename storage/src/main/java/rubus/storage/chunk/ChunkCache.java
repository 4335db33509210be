package rubus.storage.chunk;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Keeps the chunks that are used most, up to a size in bytes. Any thread may use it.
public final class ChunkCache {
    /// The key, the cache's node and the objects around a chunk's arrays.
    private static final int BYTES_PER_ENTRY = 320;

    private record Entry(long lastRow, Cacheable value) {}

    private final Cache<ChunkKey, Entry> entries;
    private final long capacityBytes;

    public ChunkCache(long capacityBytes) {
        this.capacityBytes = capacityBytes;
        entries = Caffeine.newBuilder()
                .maximumWeight(capacityBytes)
                .weigher((ChunkKey _, Entry entry) ->
                        Math.clamp(BYTES_PER_ENTRY + entry.value.retainedBytes(), 0, Integer.MAX_VALUE))
                // Evicting on the caller's thread keeps a fast scan from outrunning the bound.
                .executor(Runnable::run)
                .build();
    }

    public long capacityBytes() {
        return capacityBytes;
    }

    /// The chunk of the rows from the key's first up to and including `lastRow`, if it is here.
    ///
    /// The last row is asked for because a chunk at the end of a file grows, and loses rows to a rollback.
    public @Nullable Chunk find(ChunkKey key, long lastRow) {
        return find(key, lastRow, Chunk.class);
    }

    public <T extends Cacheable> @Nullable T find(ChunkKey key, long lastRow, Class<T> kind) {
        Entry entry = entries.getIfPresent(key);
        return entry != null && entry.lastRow == lastRow ? kind.cast(entry.value) : null;
    }

    /// Offers a chunk, which the cache may drop at any time. Its values must all have been read from the file: a
    /// default that stands in for a column added later changes if that is rolled back and done again.
    public void put(ChunkKey key, long lastRow, Cacheable value) {
        entries.put(key, new Entry(lastRow, value));
    }

    /// Drops chunks, to free their memory or before their keys come to mean other rows.
    public void forget(Predicate<ChunkKey> unwanted) {
        entries.asMap().keySet().removeIf(unwanted);
    }
}

package rubus.storage.chunk;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Keeps the chunks that were used last, up to a size in bytes. Any thread may use it, and finding takes no lock.
///
/// Recency decides, and not frequency, so that a query is quick the second time whatever ran before it. But a scan that
/// is larger than the cache would then push out each of its chunks just before it came round to it again. So the chunks
/// of columns that are being scanned are spared, and if there are no others, most new chunks are turned away.
public final class ChunkCache {
    /// The key, the cache's nodes and the objects around a chunk's arrays.
    private static final int BYTES_PER_ENTRY = 320;

    /// A column is being scanned if it had one of the last so many uses of the cache.
    private static final int RECENT_USES = 256;

    private static final int MOST_SPARED = 64;
    /// One in so many chunks is let in regardless, so that a column's new rows can take the place of its old ones.
    private static final int ADMISSION_PERIOD = 16;

    private static final int COLUMN_SLOTS = 1 << 12;

    /// Times are readings of the cache's [#clock].
    private static final class Entry {
        final ChunkKey key;
        final long lastRow;
        final Cacheable value;
        final long bytes;
        volatile long usedAt;
        long queuedAt;

        Entry(ChunkKey key, long lastRow, Cacheable value) {
            this.key = key;
            this.lastRow = lastRow;
            this.value = value;
            this.bytes = BYTES_PER_ENTRY + value.retainedBytes();
        }
    }

    private final long capacityBytes;
    private final Map<ChunkKey, Entry> entries = new ConcurrentHashMap<>();
    /// Counts the uses of the cache.
    private final AtomicLong clock = new AtomicLong();
    /// When each column was last used, by hash.
    private final AtomicLongArray columnsUsedAt = new AtomicLongArray(COLUMN_SLOTS);

    /// This and the rest are guarded by the cache's monitor. A used entry moves back only once it reaches the front.
    private final TreeSet<Entry> queue = new TreeSet<>(Comparator.comparingLong(entry -> entry.queuedAt));

    private long heldBytes;
    private long crowdedOffers;

    public ChunkCache(long capacityBytes) {
        this.capacityBytes = capacityBytes;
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
        Entry entry = entries.get(key);
        if (entry == null || entry.lastRow != lastRow) {
            return null;
        }
        use(entry);
        return kind.cast(entry.value);
    }

    /// Offers a chunk, which the cache may drop at any time. Its values must all have been read from the file: a
    /// default that stands in for a column added later changes if that is rolled back and done again.
    public synchronized void put(ChunkKey key, long lastRow, Cacheable value) {
        Entry replaced = entries.get(key);
        if (replaced != null) {
            remove(replaced);
        }
        Entry entry = new Entry(key, lastRow, value);
        use(entry);
        if (entry.bytes <= capacityBytes && makeRoom(entry.bytes)) {
            enqueue(entry, entry.usedAt);
            entries.put(key, entry);
            heldBytes += entry.bytes;
        }
    }

    /// Drops chunks, to free their memory or before their keys come to mean other rows.
    public synchronized void forget(Predicate<ChunkKey> unwanted) {
        entries.values().stream().filter(entry -> unwanted.test(entry.key)).forEach(this::remove);
    }

    private void use(Entry entry) {
        long now = clock.incrementAndGet();
        entry.usedAt = now;
        columnsUsedAt.lazySet(slotOf(entry.key), now);
    }

    private boolean makeRoom(long bytes) {
        long recently = clock.get() - Math.min(RECENT_USES, entries.size() / 4);
        int spared = 0;
        while (heldBytes + bytes > capacityBytes) {
            Entry oldest = queue.first();
            long usedAt = oldest.usedAt;
            if (usedAt > oldest.queuedAt) {
                queue.pollFirst();
                enqueue(oldest, usedAt);
            } else if (spared == MOST_SPARED || columnsUsedAt.get(slotOf(oldest.key)) < recently) {
                remove(oldest);
            } else {
                queue.pollFirst();
                enqueue(oldest, clock.incrementAndGet());
                if (++spared == MOST_SPARED && ++crowdedOffers % ADMISSION_PERIOD != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    private void enqueue(Entry entry, long time) {
        entry.queuedAt = time;
        queue.add(entry);
    }

    private void remove(Entry entry) {
        entries.remove(entry.key);
        queue.remove(entry);
        heldBytes -= entry.bytes;
    }

    private static int slotOf(ChunkKey key) {
        return (key.relation().hashCode() * 67 + key.column()) & (COLUMN_SLOTS - 1);
    }
}

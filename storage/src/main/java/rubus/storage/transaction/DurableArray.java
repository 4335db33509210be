package rubus.storage.transaction;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.CachedFile;
import rubus.storage.file.FileCache;
import rubus.storage.page.Page;
import rubus.storage.wal.WriteAheadLog;

/// A sparse array of longs, indexed by id, that is cached in memory and written at checkpoints.
///
/// A file holds 32 pages of 32 KB and is named by its number in hexadecimal. A page is 64 sectors:
///
/// | offset | size   | field                                           |
/// |--------|--------|-------------------------------------------------|
/// | 0      | 63 × 8 | values                                          |
/// | 504    | 8      | CRC-32C of the values, plus the sector's number |
///
/// Each sector has its own checksum, so a torn page is a mixture of sound sectors, old and new, and replaying the log
/// completes it. A sector of zeros has not been written yet.
final class DurableArray {
    private static final int SECTOR_BYTES = 512;
    private static final int SECTOR_VALUES = SECTOR_BYTES / Long.BYTES - 1;
    private static final int PAGE_SECTORS = Page.SIZE / SECTOR_BYTES;
    private static final int PAGE_VALUES = SECTOR_VALUES * PAGE_SECTORS;
    private static final int FILE_PAGES = 32;
    private static final int CACHED_PAGES = 128;

    private static final class Chunk {
        final long number;
        final AtomicLongArray values = new AtomicLongArray(PAGE_VALUES);

        /// Guarded by the array.
        long changes;

        Chunk(long number) {
            this.number = number;
        }
    }

    private final FileCache files;
    private final String directory;
    private final long lastRequiredPage;

    /// Read without a lock; filled under this object's, like the maps.
    private final AtomicReferenceArray<@Nullable Chunk> cache = new AtomicReferenceArray<>(CACHED_PAGES);

    private final Map<Long, Chunk> dirty = new HashMap<>();
    private final Map<Long, CachedFile> handles = new HashMap<>();
    private long firstFile;

    /// The indexes below `requiredBelow` are known to have been written, so zeros in their place are damage.
    DurableArray(FileCache files, String directory, long requiredBelow) {
        this.files = files;
        this.directory = directory;
        this.lastRequiredPage = Math.floorDiv(requiredBelow - 1, PAGE_VALUES);
    }

    long get(long index) {
        long number = index / PAGE_VALUES;
        Chunk chunk = cache.get(slot(number));
        if (chunk == null || chunk.number != number) {
            chunk = chunk(number);
        }
        return chunk.values.get((int) (index - number * PAGE_VALUES));
    }

    /// Sets bits of a value.
    synchronized void or(long index, long bits) {
        Chunk chunk = touch(index / PAGE_VALUES);
        int position = (int) (index % PAGE_VALUES);
        chunk.values.set(position, chunk.values.get(position) | bits);
    }

    /// Makes the next [#write] include the pages of these indexes, the last included.
    synchronized void touchRange(long firstIndex, long lastIndex) {
        for (long number = firstIndex / PAGE_VALUES; number <= lastIndex / PAGE_VALUES; number++) {
            touch(number);
        }
    }

    /// Writes the changed pages, each after the log that explains it. For one thread at a time.
    void write(WriteAheadLog wal) {
        List<Chunk> chunks;
        synchronized (this) {
            chunks = List.copyOf(dirty.values());
        }
        for (Chunk chunk : chunks) {
            long changes = changesOf(chunk);
            ByteBuffer page = encode(chunk);
            wal.flushAll();
            file(chunk.number / FILE_PAGES).write(offsetOf(chunk), MemorySegment.ofBuffer(page));
            synchronized (this) {
                if (chunk.changes == changes) {
                    chunk.changes = 0;
                    dirty.remove(chunk.number);
                }
            }
        }
    }

    /// Removes the files that lie wholly below an index. What they held reads as zeros from then on.
    void trimBelow(long index) {
        long first = index / PAGE_VALUES / FILE_PAGES;
        synchronized (this) {
            if (first <= firstFile) {
                return;
            }
            firstFile = first;
            dirty.keySet().removeIf(number -> number / FILE_PAGES < first);
        }
        for (long number : fileNumbers()) {
            if (number < first) {
                file(number).delete();
            }
        }
        synchronized (this) {
            handles.keySet().removeIf(number -> number < first);
        }
    }

    /// Reads every page that is on disk.
    void verify() {
        for (long number : fileNumbers()) {
            long pages = Math.ceilDiv(file(number).size(), Page.SIZE);
            for (long page = 0; page < pages; page++) {
                chunk(number * FILE_PAGES + page);
            }
        }
    }

    private long[] fileNumbers() {
        return files.list(directory).stream()
                .filter(name -> name.matches("[0-9A-F]{4,15}"))
                .mapToLong(name -> Long.parseLong(name, 16))
                .toArray();
    }

    private synchronized long changesOf(Chunk chunk) {
        return chunk.changes;
    }

    private Chunk touch(long number) {
        Chunk chunk = chunk(number);
        if (chunk.changes++ == 0) {
            dirty.put(number, chunk);
        }
        return chunk;
    }

    private synchronized Chunk chunk(long number) {
        Chunk chunk = cache.get(slot(number));
        if (chunk == null || chunk.number != number) {
            chunk = dirty.get(number);
            if (chunk == null) {
                chunk = read(number);
            }
            cache.set(slot(number), chunk);
        }
        return chunk;
    }

    private Chunk read(long number) {
        Chunk chunk = new Chunk(number);
        if (number / FILE_PAGES < firstFile) {
            return chunk;
        }
        ByteBuffer page = emptyPage();
        file(number / FILE_PAGES).read(offsetOf(chunk), MemorySegment.ofBuffer(page));
        for (int sector = 0; sector < PAGE_SECTORS; sector++) {
            long anyBits = 0;
            for (int i = 0; i < SECTOR_VALUES; i++) {
                long value = page.getLong();
                chunk.values.setPlain(sector * SECTOR_VALUES + i, value);
                anyBits |= value;
            }
            long stored = page.getLong();
            boolean unwritten = (anyBits | stored) == 0 && number > lastRequiredPage;
            if (!unwritten && stored != checksum(page, number, sector)) {
                throw new SqlException(
                        SqlState.DATA_CORRUPTED,
                        "invalid page in block " + number % FILE_PAGES + " of file \"" + name(number / FILE_PAGES)
                                + "\"");
            }
        }
        return chunk;
    }

    private static ByteBuffer encode(Chunk chunk) {
        ByteBuffer page = emptyPage();
        for (int sector = 0; sector < PAGE_SECTORS; sector++) {
            for (int i = 0; i < SECTOR_VALUES; i++) {
                page.putLong(chunk.values.get(sector * SECTOR_VALUES + i));
            }
            page.putLong(checksum(page, chunk.number, sector));
        }
        return page.flip();
    }

    private static long checksum(ByteBuffer page, long number, int sector) {
        CRC32C crc = new CRC32C();
        crc.update(page.slice(sector * SECTOR_BYTES, SECTOR_VALUES * Long.BYTES));
        return crc.getValue() + number * PAGE_SECTORS + sector;
    }

    private static ByteBuffer emptyPage() {
        return ByteBuffer.allocate(Page.SIZE).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int slot(long number) {
        return (int) number & (CACHED_PAGES - 1);
    }

    private static long offsetOf(Chunk chunk) {
        return chunk.number % FILE_PAGES * Page.SIZE;
    }

    private synchronized CachedFile file(long number) {
        return handles.computeIfAbsent(number, _ -> files.file(name(number)));
    }

    private String name(long fileNumber) {
        String digits = Long.toHexString(fileNumber).toUpperCase(Locale.ROOT);
        return directory + "/" + "0".repeat(Math.max(0, 4 - digits.length())) + digits;
    }
}

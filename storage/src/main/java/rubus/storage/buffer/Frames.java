package rubus.storage.buffer;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.page.Page;

/// The pool's memory, taken a chunk at a time as it is needed, and the clock that chooses which page gives way.
final class Frames {
    private static final int FIRST_CHUNK_FRAMES = 32;

    /// Chunks grow with the pool, to a size that the kernel can back with huge pages.
    private static final int LARGEST_CHUNK_FRAMES = 512;

    private static final int MIN_FRAMES = 2 * FIRST_CHUNK_FRAMES;
    private static final int ALIGNMENT = 4096;

    /// Enough turns of the clock to age the busiest page, and as many again for pins that come and go.
    private static final int MAX_SWEEPS = 16;

    private final Arena arena;
    private final Buffer[] frames;
    private final Queue<Buffer> free = new ConcurrentLinkedQueue<>();
    private final Queue<Page> scratchPages = new ConcurrentLinkedQueue<>();
    private final AtomicLong hand = new AtomicLong();

    /// How many of `frames` exist. Changed under this object's lock.
    private volatile int count;

    /// Where the hand stood at the last [#cleanAhead].
    private long handAtLastCleaning;

    Frames(Arena arena, long bytes) {
        this.arena = arena;
        this.frames = new Buffer[Math.clamp(bytes / Page.SIZE, MIN_FRAMES, 1 << 30)];
    }

    /// A frame that holds no page and that only the caller can reach.
    Buffer claim() {
        do {
            Buffer buffer = free.poll();
            if (buffer != null) {
                return buffer;
            }
        } while (count < frames.length && grow());
        return evict();
    }

    void release(Buffer claimed) {
        free.add(claimed);
    }

    /// The frames that are dirty now, in no order.
    List<Buffer> dirty() {
        return Arrays.stream(frames, 0, count).filter(Buffer::isDirty).toList();
    }

    /// Writes out whatever page a frame holds by now.
    void writeOut(Buffer buffer, boolean wait) {
        // A dirty frame is claimed only for the instant in which an eviction finds that it came too late.
        while (!buffer.tryPin()) {
            if (!wait || !buffer.isDirty()) {
                return;
            }
            Buffer.awaitEviction();
        }
        try (buffer) {
            Page scratch = borrowScratch();
            try {
                buffer.writeOut(scratch, wait);
            } finally {
                returnScratch(scratch);
            }
        }
    }

    /// Writes the pages that the clock will take next, expecting it to go on as it did since the last call.
    void cleanAhead() {
        long position = hand.get();
        long distance = Math.min(2 * (position - handAtLastCleaning), frames.length);
        handAtLastCleaning = position;
        for (long ahead = position; ahead < position + distance; ahead++) {
            Buffer buffer = frames[(int) (ahead % frames.length)];
            if (buffer.isDirty() && buffer.isUnpinned() && !buffer.wasUsedLately()) {
                writeOut(buffer, false);
            }
        }
    }

    Page borrowScratch() {
        Page page = scratchPages.poll();
        return page != null ? page : new Page(arena.allocate(Page.SIZE, ALIGNMENT));
    }

    void returnScratch(Page page) {
        scratchPages.add(page);
    }

    private synchronized boolean grow() {
        int first = count;
        int added = Math.min(Math.clamp(first / 2, FIRST_CHUNK_FRAMES, LARGEST_CHUNK_FRAMES), frames.length - first);
        if (added > 0 && free.isEmpty()) {
            MemorySegment chunk = arena.allocate((long) added * Page.SIZE, ALIGNMENT);
            for (int i = 0; i < added; i++) {
                frames[first + i] = new Buffer(new Page(chunk.asSlice((long) i * Page.SIZE, Page.SIZE)));
            }
            // A checkpoint must find a frame before anyone can make it dirty.
            count = first + added;
            free.addAll(Arrays.asList(frames).subList(first, first + added));
        }
        return !free.isEmpty() || count < frames.length;
    }

    private Buffer evict() {
        for (long step = 0; step < (long) MAX_SWEEPS * frames.length; step++) {
            Buffer released = free.poll();
            if (released != null) {
                return released;
            }
            Buffer buffer = frames[(int) (hand.getAndIncrement() % frames.length)];
            if (!buffer.isUnpinned()) {
                continue;
            }
            if (buffer.wasUsedLately()) {
                buffer.age();
                continue;
            }
            if (buffer.isDirty()) {
                writeOut(buffer, false);
            }
            if (buffer.tryEvict()) {
                return buffer;
            }
        }
        throw new SqlException(SqlState.INSUFFICIENT_RESOURCES, "no unpinned buffers available")
                .hint("Increase shared_buffers.");
    }
}

package rubus.storage.heap;

import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PagedFile;
import rubus.storage.page.LinePointer;
import rubus.storage.page.Page;
import rubus.storage.transaction.Transaction;

/// Finds pages with room for new tuples. Any thread may use it.
///
/// A session fills one page, its *target*, until that is full, and then asks the free space map or adds a page, so
/// sessions that insert side by side soon stop sharing pages.
final class PageFinder {
    private static final int NO_BLOCK = FreeSpaceMap.NO_BLOCK;
    private static final int TARGETS = 32;

    /// A page with this much room takes any tuple that fits, whatever the fillfactor.
    private static final int NEARLY_EMPTY = HeapPages.LARGEST_TUPLE - HeapPages.MOST_TUPLES / 8 * LinePointer.BYTES;

    /// How often an update comes back to a page that it may not wait for, before it adds a page instead.
    private static final int MOST_BUSY_PAGES = 16;

    private static final long BUSY_PAUSE_NANOS = 1_000;

    private final PagedFile file;
    private final FreeSpaceMap freeSpace;
    private final int reservedBytes;

    /// By session, which may share an entry. Races do no harm, since every page is checked under its lock.
    private final int[] targets = new int[TARGETS];

    PageFinder(PagedFile file, FreeSpaceMap freeSpace, int reservedBytes) {
        this.file = file;
        this.freeSpace = freeSpace;
        this.reservedBytes = reservedBytes;
        Arrays.fill(targets, NO_BLOCK);
    }

    /// The [room][HeapPages#room] that a page must have to be given a new row of this length.
    int roomNeeded(int length) {
        int aligned = Page.align(length);
        return Math.max(aligned, Math.min(aligned + reservedBytes, NEARLY_EMPTY));
    }

    /// A page for a new row, pinned and locked exclusively. It may be one that was never initialized.
    Buffer lockPageFor(Transaction transaction, int length) {
        return lockPageFor(transaction, length, NO_BLOCK);
    }

    /// The same for a caller that has locked `heldBlock` and found it too full.
    Buffer lockPageFor(Transaction transaction, int length, int heldBlock) {
        int session = Math.floorMod(transaction.backend().pid(), TARGETS);
        int needed = roomNeeded(length);
        int block = targets[session];
        if (block == NO_BLOCK || block >= file.blockCount()) {
            block = freeSpace.find(needed);
            block = block == NO_BLOCK ? file.blockCount() - 1 : block;
        }
        for (int busy = 0; block != NO_BLOCK && busy < MOST_BUSY_PAGES; ) {
            int room = 0;
            if (block < file.blockCount() && block != heldBlock) {
                Buffer buffer = file.pin(block);
                if (block > heldBlock) {
                    buffer.lockExclusive();
                } else if (!buffer.tryLockExclusive()) {
                    buffer.unpin();
                    busy++;
                    LockSupport.parkNanos(BUSY_PAUSE_NANOS);
                    int other = freeSpace.findNear(block, needed);
                    block = other == NO_BLOCK ? block : other;
                    continue;
                }
                room = HeapPages.room(buffer.page());
                if (room >= needed) {
                    return take(session, buffer);
                }
                release(buffer);
            }
            freeSpace.record(block, room);
            block = freeSpace.findNear(block, needed);
        }
        return take(session, file.extend());
    }

    /// Gives back a page that [#lockPageFor] returned.
    static void release(Buffer buffer) {
        buffer.unlockExclusive();
        buffer.unpin();
    }

    private Buffer take(int session, Buffer buffer) {
        if (targets[session] != buffer.block()) {
            targets[session] = buffer.block();
        }
        return buffer;
    }
}

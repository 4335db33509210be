package rubus.storage.heap;

import java.util.function.ToIntFunction;
import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PagedFile;
import rubus.storage.page.Page;

/// Roughly how much room each heap page has, in steps of 128 bytes. It is advice: nothing in it is logged, and whoever
/// finds it wrong corrects it.
///
/// The map is three levels of [FreeSpacePage], stored depth first. A slot of a bottom page stands for a heap page, and
/// a slot above for the largest value of a page below. Only vacuum raises the upper levels, as in PostgreSQL.
public final class FreeSpaceMap {
    static final int NO_BLOCK = -1;

    private static final int SLOTS = FreeSpacePage.SLOTS;
    private static final int EMPTY_PAGE = 255;
    private static final int STEP = Page.SIZE / (EMPTY_PAGE + 1);
    private static final int ROOT = 0;

    private final PagedFile file;

    public FreeSpaceMap(PagedFile file) {
        this.file = file;
    }

    /// The room that is recorded for a heap page, rounded down.
    public int recordedRoom(long block) {
        if (bottomPage((int) (block / SLOTS)) >= file.blockCount()) {
            return 0;
        }
        int category = onPage(bottomPage((int) (block / SLOTS)), page -> page.get((int) (block % SLOTS)));
        return category == EMPTY_PAGE ? HeapPages.LARGEST_TUPLE : category * STEP;
    }

    void record(int block, int room) {
        int category = room >= HeapPages.LARGEST_TUPLE ? EMPTY_PAGE : Math.min(room / STEP, EMPTY_PAGE - 1);
        set(bottomPage(block / SLOTS), block % SLOTS, category);
    }

    /// A heap page that is said to have the room, preferring those that share a bottom page with `block`.
    int findNear(int block, int room) {
        int slot = take(bottomPage(block / SLOTS), category(room), 1);
        return slot == FreeSpacePage.NO_SLOT ? find(room) : block - block % SLOTS + slot;
    }

    /// A heap page that is said to have the room, or [#NO_BLOCK]. Successive calls name different pages if they can.
    int find(int room) {
        int wanted = category(room);
        for (int middle = take(ROOT, wanted, 0); middle != FreeSpacePage.NO_SLOT; middle = take(ROOT, wanted, 0)) {
            int slot = take(middlePage(middle), wanted, 0);
            if (slot == FreeSpacePage.NO_SLOT) {
                set(ROOT, middle, largest(middlePage(middle)));
                continue;
            }
            int bottom = middle * SLOTS + slot;
            int leaf = take(bottomPage(bottom), wanted, 1);
            if (leaf != FreeSpacePage.NO_SLOT) {
                return bottom * SLOTS + leaf;
            }
            set(middlePage(middle), slot, largest(bottomPage(bottom)));
        }
        return NO_BLOCK;
    }

    /// Brings the upper levels up to date, and has searches start at the front, so that the table's end can empty.
    void summarize() {
        for (int bottom = 0; bottomPage(bottom) < file.blockCount(); bottom++) {
            int middle = bottom / SLOTS;
            set(middlePage(middle), bottom % SLOTS, rewind(bottomPage(bottom)));
            set(ROOT, middle, rewind(middlePage(middle)));
        }
    }

    /// Drops the pages that a heap of this length does not need. Nobody else is using the table.
    void truncate(int heapBlocks) {
        int needed = heapBlocks == 0 ? bottomPage(0) : bottomPage((heapBlocks - 1) / SLOTS) + 1;
        if (needed < file.blockCount()) {
            file.truncate(needed);
        }
    }

    private static int category(int room) {
        return Math.clamp(Math.ceilDiv(room, STEP), 1, EMPTY_PAGE);
    }

    private static int middlePage(int number) {
        return 1 + number * (SLOTS + 1);
    }

    private static int bottomPage(int number) {
        return middlePage(number / SLOTS) + 1 + number % SLOTS;
    }

    private int largest(int mapBlock) {
        return mapBlock < file.blockCount() ? onPage(mapBlock, FreeSpacePage::largest) : 0;
    }

    private int rewind(int mapBlock) {
        return onPage(mapBlock, page -> {
            if (page.nextSlot() != 0) {
                page.setNextSlot(0);
            }
            return page.largest();
        });
    }

    /// Finds a slot, and has the next search start `advance` slots past it.
    private int take(int mapBlock, int wanted, int advance) {
        if (mapBlock >= file.blockCount()) {
            return FreeSpacePage.NO_SLOT;
        }
        return onPage(mapBlock, page -> {
            int slot = page.find(wanted);
            if (slot != FreeSpacePage.NO_SLOT) {
                page.setNextSlot(slot + advance);
            }
            return slot;
        });
    }

    private void set(int mapBlock, int slot, int category) {
        if (mapBlock >= file.blockCount()) {
            file.extendTo(mapBlock + 1);
        }
        try (Buffer buffer = file.pin(mapBlock)) {
            buffer.lockExclusive();
            try {
                if (new FreeSpacePage(buffer.page()).set(slot, category)) {
                    buffer.markDirtyUnlogged();
                }
            } finally {
                buffer.unlockExclusive();
            }
        }
    }

    /// Runs an action that changes nothing worth writing out.
    private int onPage(int mapBlock, ToIntFunction<FreeSpacePage> action) {
        try (Buffer buffer = file.pin(mapBlock)) {
            buffer.lockExclusive();
            try {
                return action.applyAsInt(new FreeSpacePage(buffer.page()));
            } finally {
                buffer.unlockExclusive();
            }
        }
    }
}

package rubus.storage.heap;

import rubus.storage.buffer.Buffer;
import rubus.storage.buffer.PageEdit;
import rubus.storage.buffer.PagedFile;
import rubus.storage.page.Page;

/// Two bits for each heap page: whether all its tuples are visible to everyone, and whether all are frozen.
///
/// | offset | size  | field                                             |
/// |--------|-------|---------------------------------------------------|
/// | 24     | 32744 | four heap pages to a byte, from its lowest bits   |
///
/// The methods that take a heap page need it locked exclusively, and no edit open.
public final class VisibilityMap {
    public static final int ALL_VISIBLE = 1;
    public static final int ALL_FROZEN = 2;

    private static final int BOTH = ALL_VISIBLE | ALL_FROZEN;
    private static final int BITS_PER_BLOCK = 2;
    private static final int BLOCKS_PER_BYTE = Byte.SIZE / BITS_PER_BLOCK;
    private static final int BLOCKS_PER_PAGE = (Page.SIZE - Page.HEADER_BYTES) * BLOCKS_PER_BYTE;

    private final PagedFile file;

    public VisibilityMap(PagedFile file) {
        this.file = file;
    }

    /// The bits of a heap page, which need not exist.
    public int bits(long block) {
        if (block / BLOCKS_PER_PAGE >= file.blockCount()) {
            return 0;
        }
        try (Buffer buffer = file.pin((int) (block / BLOCKS_PER_PAGE))) {
            long stamp = buffer.tryOptimisticRead();
            int packed = buffer.page().getUnsignedByte(byteOffset(block));
            if (!buffer.validate(stamp)) {
                buffer.lockShared();
                packed = buffer.page().getUnsignedByte(byteOffset(block));
                buffer.unlockShared();
            }
            return packed >>> shift(block) & BOTH;
        }
    }

    /// How many of the first `blocks` heap pages have a bit set.
    public int count(int blocks, int bit) {
        int count = 0;
        for (int block = 0; block < blocks; block++) {
            count += (bits(block) & bit) != 0 ? 1 : 0;
        }
        return count;
    }

    /// Marks a page as all-visible, and returns whether that was news.
    boolean mark(PageEdit edit, Buffer heapPage, boolean allFrozen) {
        int wanted = allFrozen ? BOTH : ALL_VISIBLE;
        if (HeapPages.isAllVisible(heapPage.page()) && bits(heapPage.block()) == wanted) {
            return false;
        }
        write(edit, heapPage, wanted);
        return true;
    }

    /// To be called before a tuple is added to the page, or one of its tuples is deleted.
    void clear(PageEdit edit, Buffer heapPage) {
        if (HeapPages.isAllVisible(heapPage.page())) {
            write(edit, heapPage, 0);
        }
    }

    /// To be called before one of the page's tuples is locked, which leaves it visible but puts an id into it.
    void clearFrozen(PageEdit edit, Buffer heapPage) {
        if (HeapPages.isAllVisible(heapPage.page()) && bits(heapPage.block()) == BOTH) {
            write(edit, heapPage, ALL_VISIBLE);
        }
    }

    /// Drops the pages that a heap of this length does not need. The bits of the heap pages past it are clear.
    void truncate(int heapBlocks) {
        int needed = Math.ceilDiv(heapBlocks, BLOCKS_PER_PAGE);
        if (needed < file.blockCount()) {
            file.truncate(needed);
        }
    }

    private void write(PageEdit edit, Buffer heapPage, int bits) {
        int block = heapPage.block();
        if (block / BLOCKS_PER_PAGE >= file.blockCount()) {
            file.extendTo(block / BLOCKS_PER_PAGE + 1);
        }
        try (Buffer mapPage = file.pin(block / BLOCKS_PER_PAGE)) {
            mapPage.lockExclusive();
            try (edit) {
                edit.on(mapPage);
                if (mapPage.page().isNew()) {
                    edit.initialize(0).putShort(Page.LOWER, Page.SIZE);
                }
                int others = mapPage.page().getUnsignedByte(byteOffset(block)) & ~(BOTH << shift(block));
                edit.putByte(byteOffset(block), others | bits << shift(block));
                if (HeapPages.isAllVisible(heapPage.page()) == (bits == 0)) {
                    edit.on(heapPage).putShort(Page.FLAGS, heapPage.page().flags() ^ HeapPages.ALL_VISIBLE);
                }
            } finally {
                mapPage.unlockExclusive();
            }
        }
    }

    private static int byteOffset(long block) {
        return Page.HEADER_BYTES + (int) (block % BLOCKS_PER_PAGE) / BLOCKS_PER_BYTE;
    }

    private static int shift(long block) {
        return (int) (block % BLOCKS_PER_BYTE) * BITS_PER_BLOCK;
    }
}

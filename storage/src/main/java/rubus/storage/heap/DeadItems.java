package rubus.storage.heap;

import java.util.Arrays;
import java.util.function.LongPredicate;
import rubus.storage.value.Tid;

/// The dead line pointers that a vacuum has found and indexes may still name, in order of address. Each takes two
/// bytes, and each page that has any another eight.
final class DeadItems {
    private static final int BYTES_PER_PAGE = 2 * Integer.BYTES;
    private static final long MOST_BYTES = 1 << 30;

    private final long memoryBytes;
    private int[] blocks = new int[16];

    /// For each page, where its items end in [#items].
    private int[] ends = new int[16];

    private short[] items = new short[256];
    private int pages;

    DeadItems(long memoryBytes) {
        this.memoryBytes = Math.min(memoryBytes, MOST_BYTES);
    }

    long capacity() {
        return memoryBytes / Short.BYTES;
    }

    int count() {
        return start(pages);
    }

    int pageCount() {
        return pages;
    }

    /// Whether another page's items could exceed the memory.
    boolean isFull() {
        long needed = usedBytes() + (long) HeapPages.MOST_TUPLES * Short.BYTES + BYTES_PER_PAGE;
        return pages > 0 && needed > memoryBytes;
    }

    void clear() {
        pages = 0;
    }

    /// Adds the items of a page that follows all those added so far.
    void add(int block, int[] deadItems, int deadCount) {
        if (pages == blocks.length) {
            blocks = Arrays.copyOf(blocks, 2 * pages);
            ends = Arrays.copyOf(ends, 2 * pages);
        }
        int start = count();
        if (start + deadCount > items.length) {
            items = Arrays.copyOf(items, Math.max(start + deadCount, (int) Math.min(2L * items.length, capacity())));
        }
        for (int i = 0; i < deadCount; i++) {
            items[start + i] = (short) deadItems[i];
        }
        blocks[pages] = block;
        ends[pages++] = start + deadCount;
    }

    /// Tells the addresses that are here now. It is asked about every index entry, so it is a bitmap if that fits.
    LongPredicate matcher() {
        int firstBlock = blocks[0];
        long span = blocks[pages - 1] + 1L - firstBlock;
        int highest = 0;
        for (int page = 0; page < pages; page++) {
            highest = Math.max(highest, items[ends[page] - 1]);
        }
        int stride = highest + 1;
        if (span * stride / Byte.SIZE > memoryBytes - usedBytes()) {
            return this::contains;
        }
        long[] bits = new long[(int) Math.ceilDiv(span * stride, Long.SIZE)];
        for (int page = 0; page < pages; page++) {
            for (int i = start(page); i < ends[page]; i++) {
                long bit = (long) (blocks[page] - firstBlock) * stride + items[i];
                bits[(int) (bit >>> 6)] |= 1L << bit;
            }
        }
        return tid -> {
            long page = (long) Tid.block(tid) - firstBlock;
            long bit = page * stride + Tid.item(tid);
            return page >= 0 && page < span && Tid.item(tid) < stride && (bits[(int) (bit >>> 6)] & (1L << bit)) != 0;
        };
    }

    int block(int page) {
        return blocks[page];
    }

    /// Copies out the items of the `page`th page, and returns how many there are.
    int itemsOf(int page, int[] into) {
        int start = start(page);
        for (int i = start; i < ends[page]; i++) {
            into[i - start] = items[i];
        }
        return ends[page] - start;
    }

    private int start(int page) {
        return page == 0 ? 0 : ends[page - 1];
    }

    private boolean contains(long tid) {
        int page = Arrays.binarySearch(blocks, 0, pages, Tid.block(tid));
        return page >= 0 && Arrays.binarySearch(items, start(page), ends[page], (short) Tid.item(tid)) >= 0;
    }

    private long usedBytes() {
        return (long) count() * Short.BYTES + (long) pages * BYTES_PER_PAGE;
    }
}

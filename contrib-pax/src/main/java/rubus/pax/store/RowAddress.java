package rubus.pax.store;

import rubus.storage.value.Tid;

/// A row's address: `(file × 256 + row ÷ 32768, row mod 32768 + 1)`, with 24 bits of file and 23 of row.
public final class RowAddress {
    public static final int FILE_NUMBERS = 1 << 24;

    private static final int ITEM_BITS = 15;
    private static final int ITEMS = 1 << ITEM_BITS;
    private static final int BLOCK_BITS = 8;

    private RowAddress() {}

    public static long of(int file, int row) {
        return Tid.of(file << BLOCK_BITS | row >>> ITEM_BITS, (row & (ITEMS - 1)) + 1);
    }

    public static int file(long tid) {
        return Tid.block(tid) >>> BLOCK_BITS;
    }

    /// The row within its file, or one that no file has if the address is not of this form.
    public static int row(long tid) {
        int item = Tid.item(tid);
        return item < 1 || item > ITEMS
                ? Integer.MAX_VALUE
                : (Tid.block(tid) & ((1 << BLOCK_BITS) - 1)) << ITEM_BITS | (item - 1);
    }
}

package rubus.storage.appendoptimized;

import rubus.storage.value.Tid;

/// The address of a row: the segment file in the top 7 bits of the block, and the row number in the 25 bits below and
/// in the line pointer.
public final class RowAddress {
    public static final int SEGMENT_FILES = 128;

    /// The row numbers that share a block number, and a row of the visimap.
    public static final int RANGE_ROWS = 1 << 15;

    static final long ROW_NUMBERS = 1L << 40;

    private static final int RANGE_BITS = 25;

    private RowAddress() {}

    public static long of(int segmentFile, long row) {
        return Tid.of(segmentFile << RANGE_BITS | (int) (row / RANGE_ROWS), placeInRange(row) + 1);
    }

    static boolean isWellFormed(long tid) {
        return Tid.item(tid) >= 1 && Tid.item(tid) <= RANGE_ROWS;
    }

    static int segmentFile(long tid) {
        return Tid.block(tid) >>> RANGE_BITS;
    }

    static long row(long tid) {
        return (long) (Tid.block(tid) & ((1 << RANGE_BITS) - 1)) * RANGE_ROWS + Tid.item(tid) - 1;
    }

    /// A number that is the same for all the rows of one range of one file.
    static int range(long tid) {
        return Tid.block(tid);
    }

    static int placeInRange(long row) {
        return (int) row & (RANGE_ROWS - 1);
    }
}

package rubus.storage.chunk;

import java.util.Arrays;
import rubus.storage.vector.LittleEndian;

/// Lists the rows of a whole chunk whose values lie in a range.
///
/// A loop that appends to a list takes one row at a time. So the values are first marked, which the compiler does with
/// vector instructions, and the marks are then packed into words, of which only the set bits cost anything.
final class RangeSearch {
    /// A list is written four rows at a time, and needs this much room beyond its end.
    static final int SLACK = 4;

    private static final int BLOCK_ROWS = 1024;
    /// Multiplying by this brings the lowest bits of eight bytes together in the highest.
    private static final long GATHERING = 0x0102_0408_1020_4080L;

    private final long[] block = new long[BLOCK_ROWS];
    private final byte[] outside = new byte[BLOCK_ROWS];

    /// Returns how many rows it put in `rows`. The distance of a value from a bound must fit in a long.
    int list(PackedLongs values, int rowCount, long low, long high, int[] rows) {
        int listed = 0;
        for (int first = 0; first < rowCount; first += BLOCK_ROWS) {
            int count = Math.min(BLOCK_ROWS, rowCount - first);
            values.read(first, count, block, 0);
            mark(block, low, high, outside);
            Arrays.fill(outside, count, BLOCK_ROWS, (byte) 1);
            listed = append(outside, first, rows, listed);
        }
        return listed;
    }

    private static void mark(long[] values, long low, long high, byte[] outside) {
        for (int i = 0; i < values.length; i++) {
            outside[i] = (byte) (((values[i] - low) | (high - values[i])) >>> (Long.SIZE - 1));
        }
    }

    private static int append(byte[] outside, int firstRow, int[] rows, int listed) {
        int end = listed;
        for (int at = 0; at < outside.length; at += Long.SIZE) {
            long word = -1;
            for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                word ^= (LittleEndian.getLong(outside, at + shift) * GATHERING) >>> (Long.SIZE - Byte.SIZE) << shift;
            }
            int next = end;
            end += Long.bitCount(word);
            for (; next < end; next += SLACK) {
                for (int i = 0; i < SLACK; i++) {
                    rows[next + i] = firstRow + at + Long.numberOfTrailingZeros(word);
                    word &= word - 1;
                }
            }
        }
        return end;
    }
}

package rubus.storage.appendoptimized;

import java.util.Arrays;
import rubus.storage.appendoptimized.block.Block;

/// Where the blocks of one file lie, up to some end-of-file. A row's *ordinal* is how many rows come before it.
///
/// The arrays are shared with a [BlockMap], which never changes the part that is used here.
final class Blocks {
    private final long[] offsets;
    private final long[] firstRows;
    private final long[] ordinals;
    private final int count;

    /// `offsets` and `ordinals` have one more entry, for the end.
    Blocks(long[] offsets, long[] firstRows, long[] ordinals, int count) {
        this.offsets = offsets;
        this.firstRows = firstRows;
        this.ordinals = ordinals;
        this.count = count;
    }

    int count() {
        return count;
    }

    long rows() {
        return ordinals[count];
    }

    long ordinalOf(int index) {
        return ordinals[index];
    }

    Block get(int index) {
        return new Block(offsets[index], offsets[index + 1], firstRows[index], rowCount(index));
    }

    /// The block that holds a row, or −1.
    int holding(long row) {
        int index = floor(firstRows, row);
        return index >= 0 && row < firstRows[index] + rowCount(index) ? index : -1;
    }

    int holdingOrdinal(long ordinal) {
        return floor(ordinals, ordinal);
    }

    int holdingOffset(long offset) {
        return floor(offsets, offset);
    }

    private int rowCount(int index) {
        return (int) (ordinals[index + 1] - ordinals[index]);
    }

    private int floor(long[] values, long value) {
        int found = Arrays.binarySearch(values, 0, count, value);
        return found >= 0 ? found : -found - 2;
    }
}

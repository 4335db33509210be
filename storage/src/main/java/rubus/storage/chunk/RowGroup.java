package rubus.storage.chunk;

import java.util.BitSet;

/// Stored rows that a [ChunkScanner] reads together, as one chunk for each column of the scan.
public interface RowGroup {
    /// Hidden rows included. At least 1, and best about [Chunk#ROWS].
    int rowCount();

    /// The values of the scan's column at `position`. It is asked at most once, and not at all if it can be avoided.
    Chunk chunk(int position);

    /// The rows, counted from 0, that the scan's snapshot does not see. The scanner does not change the set.
    BitSet hiddenRows();
}

package rubus.storage.appendoptimized.block;

import static rubus.storage.error.SqlState.DATA_CORRUPTED;

import rubus.storage.error.SqlException;

/// Where a block lies in its file, and which rows it holds.
///
/// @param end where the next block begins
public record Block(long offset, long end, long firstRow, int rowCount) {
    /// The error for a block that cannot be what was written.
    ///
    /// @param reason a sentence
    public static SqlException damaged(BlockFile file, long offset, String reason) {
        return new SqlException(DATA_CORRUPTED, "invalid block in file \"" + file.name() + "\" at offset " + offset)
                .detail(reason);
    }

    /// The number after that of the last row.
    public long endRow() {
        return firstRow + rowCount;
    }
}

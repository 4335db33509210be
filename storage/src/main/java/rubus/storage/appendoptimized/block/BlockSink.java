package rubus.storage.appendoptimized.block;

import rubus.storage.vector.Bytes;

/// Takes finished blocks, in the order in which they belong in the file.
@FunctionalInterface
public interface BlockSink {
    /// Takes a finished block.
    ///
    /// @param block valid only during the call; large content comes whole, with all its fragments
    /// @param uncompressedSize what the block adds to `eof_uncompressed`
    void accept(Bytes block, long firstRow, int rowCount, long uncompressedSize);
}

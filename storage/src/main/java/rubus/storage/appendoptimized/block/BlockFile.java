package rubus.storage.appendoptimized.block;

/// A file of blocks, as a reader needs it.
public interface BlockFile {
    /// For messages.
    String name();

    /// Returns how many bytes it read, which is fewer than `length` only if the file ends first.
    int read(long position, byte[] into, int offset, int length);
}

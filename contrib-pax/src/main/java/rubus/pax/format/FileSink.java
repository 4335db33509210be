package rubus.pax.format;

import rubus.storage.vector.Bytes;

/// A file that is being written.
@FunctionalInterface
public interface FileSink {
    /// Writes bytes, which are valid only during the call, at the file's end.
    void write(long position, Bytes bytes);
}

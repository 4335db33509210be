package rubus.storage.file;

import java.lang.foreign.MemorySegment;

/// An open file, addressed by position. Several threads may use it at once.
public interface DataFile extends AutoCloseable {
    /// Fills `target` and returns the number of bytes read, which is smaller only at the end of the file.
    int read(long position, MemorySegment target);

    /// Writes all of `source`. A gap after the former end of the file reads as zeros.
    void write(long position, MemorySegment source);

    long size();

    /// Shortens the file, if it is longer.
    void truncate(long size);

    /// Makes the contents and the size durable.
    void sync();

    @Override
    void close();
}

package rubus.storage.sort;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.DataFile;
import rubus.storage.file.TemporaryFiles;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Blocks of bytes in a temporary file, which is created with the first of them.
final class SpillFile implements AutoCloseable {
    record Block(long position, int length) {}

    private final TemporaryFiles files;
    private @Nullable DataFile file;
    private long size;

    SpillFile(TemporaryFiles files) {
        this.files = files;
    }

    long size() {
        return size;
    }

    Block append(Bytes bytes) {
        if (file == null) {
            file = files.create();
        }
        Block block = new Block(size, bytes.length());
        file.write(size, segment(bytes));
        size += bytes.length();
        return block;
    }

    /// Replaces the content of `out` with a block.
    void read(Block block, BytesBuilder out) {
        out.clear();
        out.extend(block.length);
        requireNonNull(file).read(block.position, segment(out.view()));
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
            file = null;
            size = 0;
        }
    }

    private static MemorySegment segment(Bytes bytes) {
        return MemorySegment.ofArray(bytes.array()).asSlice(bytes.offset(), bytes.length());
    }
}

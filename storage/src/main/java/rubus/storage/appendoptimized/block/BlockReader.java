package rubus.storage.appendoptimized.block;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import rubus.storage.chunk.Cacheable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Reads one block at a time into vectors. It belongs to one thread and can be reused, on any file of its format.
public abstract sealed class BlockReader permits RowBlockReader, ColumnBlockReader {
    /// The content of a block, with what finds a row in it. It never changes.
    public interface Opened extends Cacheable {}

    private record Loaded(BlockFile file, Block block) {}

    final FrameReader frames;
    private @Nullable Loaded loaded;

    BlockReader(BlockOptions options) {
        frames = new FrameReader(options);
    }

    /// The block that begins at `offset`, in a file whose blocks end at `eof`. Only headers are read, and the block
    /// checksum, which alone covers the first row number, is not checked until the block is [loaded][#load].
    public final Block header(BlockFile file, long offset, long eof) {
        try {
            return frames.locate(file, offset, eof);
        } catch (Damage damage) {
            throw damage.at(file, offset);
        }
    }

    /// Reads and checks a block, and makes it the one that [#read] reads.
    ///
    /// @param columnCount how many columns the table had when the block was written, which a tuple does not say
    public final void load(BlockFile file, Block block, int columnCount) {
        loaded = null;
        try {
            open(frames.content(file, block), block.rowCount(), columnCount);
        } catch (Damage damage) {
            throw damage.at(file, block.offset());
        }
        loaded = new Loaded(file, block);
    }

    /// Reads and checks a block into memory of its own, which any reader of the format can then [#use].
    public final Opened openToShare(BlockFile file, Block block) {
        loaded = null;
        try {
            return index(Bytes.of(frames.content(file, block).toArray()), block.rowCount());
        } catch (Damage damage) {
            throw damage.at(file, block.offset());
        }
    }

    /// Like [#load], for a block that has been [opened][#openToShare].
    public final void use(BlockFile file, Block block, int columnCount, Opened opened) {
        use(opened, columnCount);
        loaded = new Loaded(file, block);
    }

    /// Copies rows of the loaded block, counted from 0, into the vectors of `out`, which must have room for them.
    /// Returns how many: fewer than `count`, but at least one, if values from TOAST take too much memory.
    public final int read(int from, int count, Batch out, int outRow) {
        Loaded source = requireNonNull(loaded);
        Objects.checkFromIndexSize(from, count, source.block.rowCount());
        try {
            return decode(from, count, out, outRow);
        } catch (Damage damage) {
            throw damage.at(source.file, source.block.offset());
        }
    }

    /// Reports the id of each value that a row of the loaded block keeps in the TOAST table.
    public final void toastValues(int row, IntConsumer valueIds) {
        Loaded source = requireNonNull(loaded);
        try {
            findToastValues(row, valueIds);
        } catch (Damage damage) {
            throw damage.at(source.file, source.block.offset());
        }
    }

    /// How much this reader has taken from files so far.
    public final long bytesRead() {
        return frames.bytesRead();
    }

    abstract void open(Bytes content, int rowCount, int columnCount);

    abstract Opened index(Bytes content, int rowCount);

    abstract void use(Opened opened, int columnCount);

    abstract int decode(int from, int count, Batch out, int outRow);

    abstract void findToastValues(int row, IntConsumer valueIds);
}

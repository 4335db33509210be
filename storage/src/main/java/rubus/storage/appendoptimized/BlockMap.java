package rubus.storage.appendoptimized;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.appendoptimized.block.BlockFile;
import rubus.storage.appendoptimized.block.BlockReader;

/// The blocks of one file, as far as anyone has needed them. Writers add theirs. The others are taken from the block
/// directory, or else found by reading one header after another.
///
/// Blocks past the committed end may be those of an aborted insert. No reader asks for them, and the next writer cuts
/// them off.
final class BlockMap {
    // Guarded by this object. See Blocks.
    private long[] offsets = new long[2];
    private long[] firstRows = new long[2];
    private long[] ordinals = new long[2];
    private int count;

    /// @param listed gives what the block directory knows, and is asked only while nothing is known here
    /// @param reader gives a reader of the file's format
    synchronized Blocks upTo(
            long end, BlockFile file, Supplier<List<BlockDirectory.Entry>> listed, Supplier<BlockReader> reader) {
        if (offsets[count] < end) {
            if (count == 0) {
                addListed(listed.get(), end);
            }
            walk(file, reader.get(), end);
        }
        int blocks = Arrays.binarySearch(offsets, 0, count + 1, end);
        if (blocks < 0) {
            throw Block.damaged(file, offsets[-blocks - 2], "It runs past the end of the file.");
        }
        return new Blocks(offsets, firstRows, ordinals, blocks);
    }

    /// Forgets the blocks from `end` on, which are about to be overwritten.
    synchronized void cut(long end) {
        while (offsets[count] > end) {
            count--;
        }
    }

    /// Notes a block, if it follows those that are known.
    synchronized void add(Block block) {
        if (block.offset() != offsets[count]) {
            return;
        }
        if (count + 1 == offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * offsets.length);
            firstRows = Arrays.copyOf(firstRows, offsets.length);
            ordinals = Arrays.copyOf(ordinals, offsets.length);
        }
        firstRows[count] = block.firstRow();
        offsets[count + 1] = block.end();
        ordinals[count + 1] = ordinals[count] + block.rowCount();
        count++;
    }

    /// An entry does not say where its block ends, so the last is left to [#walk].
    private void addListed(List<BlockDirectory.Entry> entries, long end) {
        for (int i = 0; i + 1 < entries.size() && entries.get(i + 1).offset() <= end; i++) {
            BlockDirectory.Entry entry = entries.get(i);
            add(new Block(entry.offset(), entries.get(i + 1).offset(), entry.firstRow(), entry.rowCount()));
        }
    }

    private void walk(BlockFile file, BlockReader reader, long end) {
        while (offsets[count] < end) {
            Block block = reader.header(file, offsets[count], end);
            long lowest = count == 0 ? 1 : firstRows[count - 1] + ordinals[count] - ordinals[count - 1];
            if (block.firstRow() < lowest || block.firstRow() >= RowAddress.ROW_NUMBERS || block.rowCount() <= 0) {
                throw Block.damaged(file, block.offset(), "Its row numbers do not follow those of the block before.");
            }
            add(block);
        }
    }
}

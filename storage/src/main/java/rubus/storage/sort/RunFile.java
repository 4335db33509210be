package rubus.storage.sort;

import java.util.ArrayList;
import java.util.List;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Sorted runs in one temporary file. A run is a list of blocks, and a block holds whole entries.
final class RunFile implements AutoCloseable {
    private static final int BLOCK_BYTES = 64 * 1024;

    private final Workspace workspace;
    private final SpillFile file;
    private final List<List<SpillFile.Block>> runs = new ArrayList<>();
    private final BytesBuilder pending = new BytesBuilder();

    RunFile(Workspace workspace) {
        this.workspace = workspace;
        file = new SpillFile(workspace.files());
    }

    int runCount() {
        return runs.size();
    }

    long size() {
        return file.size();
    }

    /// Writes the first `limit` entries as a new run, and returns how many there were.
    long write(SortedEntries entries, long limit) {
        List<SpillFile.Block> blocks = new ArrayList<>();
        long count = 0;
        for (; count < limit && entries.next(); count++) {
            Bytes entry = entries.entry();
            if (entry.length() > BLOCK_BYTES - pending.length()) {
                flush(blocks);
            }
            pending.append(entry);
        }
        flush(blocks);
        runs.add(blocks);
        return count;
    }

    /// Opens the runs from `from` up to `to`.
    List<SortedEntries> read(int from, int to) {
        return runs.subList(from, to).stream().<SortedEntries>map(Reader::new).toList();
    }

    @Override
    public void close() {
        file.close();
    }

    private void flush(List<SpillFile.Block> blocks) {
        workspace.cancellation().check();
        if (pending.length() > 0) {
            blocks.add(file.append(pending.view()));
            pending.clear();
        }
    }

    private final class Reader extends SortedEntries {
        private final List<SpillFile.Block> blocks;
        private final BytesBuilder block = new BytesBuilder();
        private int nextBlock;
        private int position;

        Reader(List<SpillFile.Block> blocks) {
            this.blocks = blocks;
        }

        @Override
        public boolean next() {
            if (position == block.length()) {
                if (nextBlock == blocks.size()) {
                    return false;
                }
                workspace.cancellation().check();
                file.read(blocks.get(nextBlock++), block);
                position = 0;
            }
            show(block.array(), position);
            position += size(block.array(), position);
            return true;
        }
    }
}

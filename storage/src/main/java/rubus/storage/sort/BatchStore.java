package rubus.storage.sort;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;

/// Keeps copies of rows, to be read back in order any number of times. What the budget refuses goes to a file.
///
/// Appending and reading may alternate in one thread. Once appending has ended, several threads may read at once.
public final class BatchStore implements AutoCloseable {
    private static final long GUARANTEED_BYTES = 64 * 1024;

    private sealed interface Part {}

    private record Resident(Batch rows) implements Part {}

    private record Spilled(SpillFile.Block block, int rows) implements Part {}

    private final RowCodec codec;
    private final Workspace workspace;
    private final Reservation memory;
    private final SpillFile file;

    private final List<Part> parts = new ArrayList<>();
    private final long tailBytes;
    private long residentBytes;
    /// The rows after the last part.
    private Batch tail;

    /// Appended batches may have further columns after these, which are not kept.
    public BatchStore(List<Representation> columns, Workspace workspace) {
        this(columns, workspace, Long.MAX_VALUE);
    }

    /// @param tailBytes the memory at which rows that are appended one by one become a part, even if a batch could take
    /// more
    public BatchStore(List<Representation> columns, Workspace workspace, long tailBytes) {
        this.workspace = workspace;
        this.tailBytes = tailBytes;
        codec = new RowCodec(columns);
        memory = new Reservation(workspace.memory(), GUARANTEED_BYTES);
        file = new SpillFile(workspace.files());
        tail = codec.newBatch();
    }

    public void append(Batch batch) {
        if (tail.size() + batch.size() > Batch.MAX_ROWS) {
            seal();
        }
        tail.appendAll(batch);
        if (tail.isFull()) {
            seal();
        }
    }

    /// Appends the selected rows. Long ones go one by one, so that no part gets much larger than it should.
    public void append(Batch batch, Selection rows) {
        if (tail.size() + rows.size() > Batch.MAX_ROWS) {
            seal();
        }
        if (batch.payloadBytes(rows) > Math.min(tailBytes, Batch.TARGET_BYTES) / 2) {
            for (int i = 0; i < rows.size(); i++) {
                append(batch, rows.row(i));
            }
            return;
        }
        tail.append(batch, rows.rows(), rows.size());
        sealIfFull();
    }

    public void append(Batch batch, int row) {
        tail.append(batch, row);
        sealIfFull();
    }

    private void sealIfFull() {
        if (tail.isFull() || tail.retainedBytes() >= tailBytes) {
            seal();
        }
    }

    /// Reads from the first row. A reader that has come to the end goes on if more rows are appended.
    public BatchSource read() {
        return new Reader();
    }

    /// Forgets every row and gives back memory and the file. The store can then be filled again.
    @Override
    public void close() {
        parts.clear();
        tail.clear();
        residentBytes = 0;
        memory.release();
        file.close();
    }

    private synchronized void seal() {
        if (tail.size() == 0) {
            return;
        }
        if (memory.covers(residentBytes + tail.retainedBytes())) {
            residentBytes += tail.retainedBytes();
            parts.add(new Resident(tail));
            tail = codec.newBatch();
            return;
        }
        BytesBuilder packed = new BytesBuilder();
        for (int row = 0; row < tail.size(); row++) {
            codec.write(tail, row, packed);
        }
        parts.add(new Spilled(file.append(packed.view()), tail.size()));
        tail.clear();
        if (tail.retainedBytes() >= tailBytes) {
            tail = codec.newBatch();
        }
    }

    private synchronized @Nullable Part part(int index) {
        if (index == parts.size()) {
            seal();
        }
        return index < parts.size() ? parts.get(index) : null;
    }

    private final class Reader implements BatchSource {
        private final Batch unpacked = codec.newBatch();
        private final BytesBuilder bytes = new BytesBuilder();
        private int position;

        @Override
        public @Nullable Batch next() {
            workspace.cancellation().check();
            Part part = part(position);
            if (part == null) {
                return null;
            }
            position++;
            return switch (part) {
                case Resident(Batch rows) -> rows;
                case Spilled spilled -> unpack(spilled);
            };
        }

        private Batch unpack(Spilled part) {
            file.read(part.block, bytes);
            unpacked.clear();
            unpacked.reserve(part.rows);
            for (int row = 0, at = 0; row < part.rows; row++) {
                at = codec.read(bytes.array(), at, unpacked, row);
            }
            unpacked.setSize(part.rows);
            return unpacked;
        }
    }
}

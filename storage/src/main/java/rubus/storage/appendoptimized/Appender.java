package rubus.storage.appendoptimized;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.storage.append.AppendFile;
import rubus.storage.appendoptimized.SegmentFile.Extent;
import rubus.storage.appendoptimized.block.Block;
import rubus.storage.appendoptimized.block.BlockSink;
import rubus.storage.appendoptimized.block.BlockWriter;
import rubus.storage.error.SqlException;
import rubus.storage.table.ChunkFeeder;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;

/// Adds rows to a segment file that its transaction owns. It can be used for one statement after another, which spares
/// each the making of its buffers.
final class Appender {
    /// Once a transaction has made so many statements, its small ones list their blocks only this often. A row of the
    /// directory is rewritten each time, for each column.
    private static final int LISTING_INTERVAL = 32;

    private final AppendOptimizedTable table;
    private final Outlet[] outlets;
    private @Nullable Transaction transaction;
    private @Nullable Slot slot;

    /// Null for a table of rows, which is chosen for quick loads more than for scans.
    private @Nullable ChunkFeeder chunks;

    private long rowsBefore;
    private long firstRow;
    private long nextRow;
    private long blocks;

    Appender(AppendOptimizedTable table) {
        if (table.groups() == 0) {
            throw SqlException.notSupported("a row without columns in a column-oriented table");
        }
        this.table = table;
        outlets = IntStream.range(0, table.groups())
                .filter(table::isWritten)
                .mapToObj(Outlet::new)
                .toArray(Outlet[]::new);
    }

    /// Starts at the end of the file, whatever became of the last statement.
    void begin(Transaction writer, Slot target) {
        transaction = writer;
        slot = target;
        target.register(writer, table.books());
        target.prepare(writer);
        target.setWidth(writer, table.books(), table.spec().columns().size());
        firstRow = target.nextRow();
        nextRow = firstRow;
        blocks = 0;
        rowsBefore = target.current().rows();
        chunks = table.isColumnar()
                ? new ChunkFeeder(
                        table.engine().chunks(),
                        table.spec().file(),
                        target.number,
                        table.spec().columns())
                : null;
        for (Outlet outlet : outlets) {
            outlet.begin(target);
        }
    }

    /// Sets `tids[row]` to the address of each selected row.
    void append(Batch rows, Selection which, long[] tids) {
        long first = append(rows, which);
        int number = requireNonNull(slot).number;
        for (int i = 0; i < which.size(); i++) {
            tids[which.row(i)] = RowAddress.of(number, first + i);
        }
    }

    /// Returns the number of the first row.
    long append(Batch rows, Selection which) {
        Transaction writer = requireNonNull(transaction);
        long first = nextRow;
        nextRow += which.size();
        requireNonNull(slot).take(writer, table.books(), firstRow, nextRow);
        for (Outlet outlet : outlets) {
            outlet.writer.append(writer, rows, which, first);
        }
        if (chunks != null) {
            chunks.add(rows, which, 0, which.size(), first, rowsBefore + first - firstRow);
        }
        return first;
    }

    /// Ends the open blocks, and returns the file as it is with them.
    SegmentFile endBlocks() {
        SegmentFile before = requireNonNull(slot).current();
        Extent[] extents = new Extent[table.groups()];
        Arrays.setAll(extents, before::extent);
        for (Outlet outlet : outlets) {
            outlet.writer.flush();
            extents[outlet.group] = new Extent(outlet.end, outlet.uncompressed);
        }
        return before.grown(List.of(extents), nextRow - firstRow, blocks);
    }

    /// Ends the open blocks and lists the new ones in the directory. It is for the caller to save what is returned.
    SegmentFile finish() {
        SegmentFile file = endBlocks();
        if (chunks != null) {
            chunks.finish();
        }
        long statement = requireNonNull(slot).countStatement();
        if (statement < LISTING_INTERVAL || statement % LISTING_INTERVAL == 0 || blocks > outlets.length) {
            table.listBlocks(requireNonNull(transaction), file);
        }
        return file;
    }

    /// The blocks of one group, on their way to its file.
    private final class Outlet implements BlockSink {
        final int group;
        final BlockWriter writer;

        @Nullable
        AppendFile file;

        @Nullable
        BlockMap map;

        long end;
        long uncompressed;

        Outlet(int group) {
            this.group = group;
            writer = table.format(group).writer(this);
        }

        void begin(Slot target) {
            writer.discard();
            end = target.current().extent(group).end();
            uncompressed = target.current().extent(group).uncompressed();
            if (map != target.map(group)) {
                map = target.map(group);
                file = table.file(target.current(), group);
            }
            map.cut(end);
        }

        @Override
        public void accept(Bytes block, long first, int rowCount, long uncompressedSize) {
            requireNonNull(file).write(requireNonNull(transaction), end, block);
            requireNonNull(map).add(new Block(end, end + block.length(), first, rowCount));
            end += block.length();
            uncompressed += uncompressedSize;
            blocks++;
        }
    }
}

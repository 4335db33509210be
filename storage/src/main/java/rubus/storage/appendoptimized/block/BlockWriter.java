package rubus.storage.appendoptimized.block;

import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Selection;

/// Fills blocks with rows and hands each to a sink once no more fit. It belongs to one thread and can be reused.
public abstract sealed class BlockWriter permits RowWriter, PlainColumnWriter, RunLengthWriter {
    final FrameWriter frames;

    /// The number of the open block's first row, and how many rows it has.
    private long firstRow;

    int rowCount;

    BlockWriter(BlockOptions options, BlockSink sink) {
        frames = new FrameWriter(options, sink);
    }

    /// Adds the selected rows, numbered from `firstRowNumber` on. If that does not continue the numbers of the rows
    /// before, they end their block.
    ///
    /// @param transaction needed only to move a value into the TOAST table
    /// @param rows with a vector for every column of the table
    public final void append(Transaction transaction, Batch rows, Selection which, long firstRowNumber) {
        if (firstRowNumber != firstRow + rowCount) {
            flush();
            firstRow = firstRowNumber;
        }
        add(transaction, rows, which);
    }

    /// Ends the open block, if there is one.
    public final void flush() {
        if (rowCount > 0) {
            writeBlock(firstRow);
            firstRow += rowCount;
            discard();
        }
    }

    /// Forgets the rows that the sink has not been given, as is needed after any error.
    public final void discard() {
        rowCount = 0;
        clear();
    }

    /// Gives the next row a block of its own. No block may be open.
    final void writeBare(Bytes content) {
        frames.writeBare(content, firstRow++);
        clear();
    }

    abstract void add(Transaction transaction, Batch rows, Selection which);

    abstract void writeBlock(long firstRowNumber);

    abstract void clear();
}

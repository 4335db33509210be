package rubus.storage.appendoptimized.block;

import java.util.Arrays;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Scratch;
import rubus.storage.vector.Selection;

/// Fills [VarBlock]s with tuples. A tuple that ends up alone in its block is stored bare.
final class RowWriter extends BlockWriter {
    private final BlockOptions options;
    private final TupleBuilder tuples;
    private final Scratch content = new Scratch();

    /// Holds the tuple that did not fit, while the block before it is written.
    private final Scratch overflow = new Scratch();

    private int[] starts = new int[1];

    RowWriter(RowFormat format, BlockSink sink) {
        super(format.options(), sink);
        options = format.options();
        tuples = new TupleBuilder(format);
        clear();
    }

    @Override
    void add(Transaction transaction, Batch rows, Selection which) {
        tuples.readFrom(rows);
        for (int i = 0; i < which.size(); i++) {
            BytesBuilder out = content.builder();
            int start = out.length();
            tuples.add(transaction, which.row(i), out);
            if (VarBlock.fits(options, rowCount + 1, start, out.length())) {
                accept(start);
            } else {
                carryOver(start);
            }
        }
    }

    @Override
    void writeBlock(long firstRowNumber) {
        BytesBuilder out = content.builder();
        if (rowCount == 1) {
            frames.writeBare(out.view().slice(VarBlock.HEADER_BYTES, out.length()), firstRowNumber);
        } else {
            VarBlock.finish(out, starts, rowCount);
            frames.write(out.view(), firstRowNumber, rowCount, 0);
        }
    }

    @Override
    void clear() {
        content.reset();
        content.builder().extend(VarBlock.HEADER_BYTES);
    }

    private void accept(int start) {
        if (rowCount == starts.length) {
            starts = Arrays.copyOf(starts, 2 * rowCount);
        }
        starts[rowCount++] = start;
    }

    /// Ends the block before the tuple at `start`, which is not formed again since it may have TOAST values by now.
    private void carryOver(int start) {
        BytesBuilder tuple = overflow.builder();
        tuple.clear();
        tuple.append(content.builder().array(), start, content.builder().length() - start);
        content.builder().truncate(start);
        flush();
        if (VarBlock.fits(options, 1, VarBlock.HEADER_BYTES, VarBlock.HEADER_BYTES + tuple.length())) {
            content.builder().append(tuple.view());
            accept(VarBlock.HEADER_BYTES);
        } else {
            writeBare(tuple.view());
        }
        overflow.reset();
    }
}

package rubus.storage.appendoptimized.block;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import rubus.storage.table.ScanColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Decodes blocks of one column, in either encoding.
final class ColumnBlockReader extends BlockReader {
    private final List<ScanColumn> wanted;

    /// The places in [#wanted] that tell about this column.
    private final int[] targets;

    private final ValueCodec codec;
    /// Reused for each block that is not shared.
    private final ColumnEntries own;
    private ColumnEntries entries;
    private int[] positions = new int[1];

    ColumnBlockReader(ColumnFormat format, List<ScanColumn> wanted) {
        super(format.options());
        this.wanted = wanted;
        targets = IntStream.range(0, wanted.size())
                .filter(position -> format.holds(wanted.get(position).source()))
                .toArray();
        codec = new ValueCodec(format.column());
        own = new ColumnEntries(codec);
        entries = own;
    }

    @Override
    void open(Bytes content, int rowCount, int columnCount) {
        entries = fill(own, content, rowCount);
    }

    @Override
    Opened index(Bytes content, int rowCount) {
        return fill(new ColumnEntries(codec), content, rowCount);
    }

    @Override
    void use(Opened opened, int columnCount) {
        entries = (ColumnEntries) opened;
    }

    private ColumnEntries fill(ColumnEntries target, Bytes content, int rowCount) {
        if (codec.column.dropped()) {
            return target;
        }
        if (frames.isBare()) {
            target.openBare(content);
        } else {
            target.open(content, rowCount);
        }
        return target;
    }

    @Override
    int decode(int from, int count, Batch out, int outRow) {
        if (positions.length < count) {
            positions = new int[Math.max(count, 2 * positions.length)];
        }
        for (int target : targets) {
            if (codec.column.dropped()) {
                MissingValues.fill(codec.column, wanted.get(target), out.column(target), outRow, count);
            } else {
                entries.locate(from, count, positions);
                codec.read(wanted.get(target), entries.values(), positions, count, null, out.column(target), outRow);
            }
        }
        return count;
    }

    /// Columns are never toasted.
    @Override
    void findToastValues(int row, IntConsumer valueIds) {}
}

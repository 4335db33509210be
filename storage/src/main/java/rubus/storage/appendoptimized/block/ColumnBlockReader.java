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
    private final ColumnEntries entries;
    private int[] positions = new int[1];

    ColumnBlockReader(ColumnFormat format, List<ScanColumn> wanted) {
        super(format.options());
        this.wanted = wanted;
        targets = IntStream.range(0, wanted.size())
                .filter(position -> format.holds(wanted.get(position).source()))
                .toArray();
        codec = new ValueCodec(format.column());
        entries = new ColumnEntries(codec);
    }

    @Override
    void open(Bytes content, int rowCount, int columnCount) {
        if (codec.column.dropped()) {
            return;
        }
        if (frames.isBare()) {
            entries.openBare(content);
        } else {
            entries.open(content, rowCount);
        }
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

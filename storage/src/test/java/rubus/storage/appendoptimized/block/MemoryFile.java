package rubus.storage.appendoptimized.block;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import rubus.storage.table.ScanColumn;
import rubus.storage.value.Samples;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A file of blocks in memory.
final class MemoryFile implements BlockFile, BlockSink {
    final BytesBuilder bytes = new BytesBuilder();
    final List<Block> blocks = new ArrayList<>();
    long uncompressedSize;

    /// A file with the rows of one statement, numbered from 1.
    static MemoryFile of(BlockFormat format, Batch rows) {
        MemoryFile file = new MemoryFile();
        BlockWriter writer = format.writer(file);
        writer.append(null, rows, Selection.firstRows(rows.size()), 1);
        writer.flush();
        return file;
    }

    static Batch batch(int size, Vector... columns) {
        Batch batch = new Batch(columns);
        batch.setSize(size);
        return batch;
    }

    static BlockOptions options(String... namesAndValues) {
        return BlockOptions.of(map(namesAndValues));
    }

    static Map<String, String> map(String... namesAndValues) {
        Map<String, String> map = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            map.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return map;
    }

    static List<ScanColumn> valueColumns(int columnCount) {
        return IntStream.range(0, columnCount)
                .<ScanColumn>mapToObj(ScanColumn.Value::new)
                .toList();
    }

    static void assertSameRows(Batch actual, Batch expected) {
        assertThat(actual.size()).isEqualTo(expected.size());
        for (int column = 0; column < expected.width(); column++) {
            assertThat(Samples.boxed(actual.column(column), actual.size()))
                    .isEqualTo(Samples.boxed(expected.column(column), expected.size()));
        }
    }

    /// Appends every row to `out`, reading at most `step` at a time.
    Batch readAll(BlockReader reader, int columnCount, int step, Batch out) {
        for (long offset = 0; offset < bytes.length(); ) {
            Block block = reader.header(this, offset, bytes.length());
            reader.load(this, block, columnCount);
            for (int from = 0; from < block.rowCount(); ) {
                int count = Math.min(step, block.rowCount() - from);
                out.reserve(out.size() + count);
                count = reader.read(from, count, out, out.size());
                out.setSize(out.size() + count);
                from += count;
            }
            offset = block.end();
        }
        return out;
    }

    @Override
    public void accept(Bytes block, long firstRow, int rowCount, long size) {
        blocks.add(new Block(bytes.length(), (long) bytes.length() + block.length(), firstRow, rowCount));
        bytes.append(block);
        uncompressedSize += size;
    }

    @Override
    public String name() {
        return "base/5/16384.1";
    }

    @Override
    public int read(long position, byte[] into, int offset, int length) {
        int count = Math.clamp(bytes.length() - position, 0, length);
        System.arraycopy(bytes.array(), (int) position, into, offset, count);
        return count;
    }
}

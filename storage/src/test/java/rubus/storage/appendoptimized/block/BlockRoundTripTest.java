package rubus.storage.appendoptimized.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static rubus.storage.appendoptimized.block.MemoryFile.assertSameRows;
import static rubus.storage.appendoptimized.block.MemoryFile.batch;
import static rubus.storage.appendoptimized.block.MemoryFile.options;
import static rubus.storage.appendoptimized.block.MemoryFile.valueColumns;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import rubus.storage.compression.ValueCompression;
import rubus.storage.engine.TestEngine;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StorageStrategy;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.ToastStore;
import rubus.storage.transaction.Transaction;
import rubus.storage.value.Samples;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

class BlockRoundTripTest {
    @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF)
    void givesBackWhatWasWrittenHoweverItWasBatched(@ForAll long seed) {
        Random random = new Random(seed);
        Example example = Example.of(random, random.nextBoolean(), random.nextInt(8) == 0 ? 20_000 : 500, 90_000);
        MemoryFile whole = MemoryFile.of(example.format, example.rows);
        assertSameRows(example.read(whole, 1 + random.nextInt(3000)), example.rows);

        MemoryFile pieces = new MemoryFile();
        BlockWriter writer = example.format.writer(pieces);
        Selection which = new Selection();
        for (int row = 0; row < example.rows.size(); row += which.size()) {
            int count = Math.min(1 + random.nextInt(700), example.rows.size() - row);
            which.clear(count);
            IntStream.range(row, row + count).forEach(which::add);
            writer.append(null, example.rows, which, row + 1L);
        }
        writer.flush();
        assertThat(pieces.bytes.view()).isEqualTo(whole.bytes.view());
        BlockReader reader = example.format.reader(List.of());
        for (Block block : whole.blocks) {
            assertThat(reader.header(whole, block.offset(), whole.bytes.length()))
                    .isEqualTo(block);
        }
    }

    @Property(tries = 150, seed = "2", shrinking = ShrinkingMode.OFF)
    void checksumsCatchEveryFlippedBit(@ForAll long seed) {
        Random random = new Random(seed);
        Example example = Example.of(random, true, 200, 20_000);
        MemoryFile file = MemoryFile.of(example.format, example.rows);
        int at = random.nextInt(file.bytes.length());
        file.bytes.array()[at] ^= (byte) (1 << random.nextInt(Byte.SIZE));
        Block hit = file.blocks.stream()
                .filter(block -> block.end() > at)
                .findFirst()
                .orElseThrow();
        assertThatThrownBy(() -> example.read(file, 100))
                .hasMessage("invalid block in file \"base/5/16384.1\" at offset " + hit.offset())
                .hasFieldOrPropertyWithValue("state", SqlState.DATA_CORRUPTED);
    }

    @Property(tries = 300, seed = "3", shrinking = ShrinkingMode.OFF)
    void withoutChecksumsDamageRaisesNothingButItsOwnError(@ForAll long seed) {
        Random random = new Random(seed);
        Example example = Example.of(random, false, 30, 200);
        MemoryFile file = MemoryFile.of(example.format, example.rows);
        byte[] bytes = file.bytes.array();
        for (int i = 0; i < 100; i++) {
            int at = random.nextInt(Math.min(file.bytes.length(), random.nextBoolean() ? 80 : Integer.MAX_VALUE));
            byte intact = bytes[at];
            bytes[at] = (byte) (random.nextBoolean() ? random.nextInt() : intact ^ (1 << random.nextInt(Byte.SIZE)));
            try {
                assertThat(example.read(file, 7).size()).isEqualTo(example.rows.size());
            } catch (SqlException error) {
                assertThat(error.state()).isEqualTo(SqlState.DATA_CORRUPTED);
            }
            bytes[at] = intact;
        }
    }

    @Test
    void reportsAFileThatIsCutShort() {
        Example example = Example.of(new Random(1), false, 200, 50);
        MemoryFile file = MemoryFile.of(example.format, example.rows);
        BlockReader reader = example.format.reader(List.of());
        file.bytes.truncate(file.bytes.length() - 1);
        assertThatThrownBy(() -> reader.load(file, file.blocks.getLast(), example.columns.size()))
                .hasFieldOrPropertyWithValue("state", SqlState.DATA_CORRUPTED);
    }

    @Test
    void aGapInRowNumbersEndsTheBlockAndDiscardForgetsIt() {
        MemoryFile file = new MemoryFile();
        Batch rows = batch(3, Samples.column(Samples.INT4, 3, 0, new Random(1)));
        BlockWriter writer = new ColumnFormat(0, StoredColumn.of(Samples.INT4), options()).writer(file);
        for (long firstRow : new long[] {1, 4, 101}) {
            writer.append(null, rows, Selection.firstRows(3), firstRow);
        }
        writer.discard();
        writer.append(null, rows, Selection.firstRows(2), 104);
        writer.flush();
        assertThat(file.blocks)
                .extracting(block -> block.firstRow() + "+" + block.rowCount())
                .containsExactly("1+6", "104+2");
    }

    @Test
    void readsAColumnAddedLaterAsItsDefault() {
        Batch rows = batch(40, Samples.column(Samples.TEXT, 40, 300, new Random(4)));
        StoredColumn text = StoredColumn.of(Samples.TEXT);
        MemoryFile file = MemoryFile.of(new RowFormat(List.of(text), options(), null), rows);
        LongVector answer = new LongVector();
        answer.set(0, 42);
        StoredColumn added = new StoredColumn(
                Samples.INT8, false, StorageStrategy.PLAIN, ValueCompression.PGLZ, StoredColumn.UNBOUNDED, answer);
        List<StoredColumn> columns = List.of(text, added);
        BlockReader reader = new RowFormat(columns, options(), null).reader(valueColumns(2));
        answer.makeConstant();
        assertSameRows(
                file.readAll(reader, 1, 16, ScanColumn.newBatch(valueColumns(2), columns)),
                batch(40, rows.column(0), answer));
    }

    @Test
    void movesLongValuesIntoToastAndListsThem() {
        Random random = new Random(5);
        byte[] noise = new byte[100_000];
        random.nextBytes(noise);
        BytesVector texts = new BytesVector();
        texts.reset(3);
        texts.setString(0, "x".repeat(100_000));
        texts.set(1, Bytes.of(noise));
        texts.setString(2, "short");
        List<StoredColumn> columns = List.of(StoredColumn.of(Samples.TEXT));
        BlockFormat format = new RowFormat(columns, options(), new MemoryToast());
        MemoryFile file = new MemoryFile();
        try (TestEngine engine = new TestEngine()) {
            BlockWriter writer = format.writer(file);
            writer.append(engine.begin(), batch(3, texts), Selection.firstRows(3), 1);
            writer.flush();
        }
        List<ScanColumn> wanted = List.of(new ScanColumn.Value(0), new ScanColumn.StoredSize(0));
        BlockReader reader = format.reader(wanted);
        Batch read = file.readAll(reader, 1, 3, ScanColumn.newBatch(wanted, columns));
        assertSameRows(read, batch(3, texts));
        assertThat(Samples.boxed(read.column(1), 3)).containsExactly(1156L, 100_000L, 6L);
        List<String> listed = new ArrayList<>();
        IntStream.range(0, 3).forEach(row -> reader.toastValues(row, id -> listed.add(row + ":" + id)));
        assertThat(listed).containsExactly("1:0");
    }

    /// Random rows of random columns, and a random format for them.
    private record Example(List<StoredColumn> columns, BlockFormat format, Batch rows) {
        static Example of(Random random, boolean checksum, int mostRows, int longestText) {
            boolean columnar = random.nextBoolean();
            int count = 1 + random.nextInt(mostRows);
            int width = columnar ? 1 : 1 + random.nextInt(count < 100 ? 70 : 6);
            List<StoredColumn> columns = random.ints(width, 0, Samples.TYPES.size())
                    .mapToObj(index -> StoredColumn.of(Samples.TYPES.get(index)))
                    .toList();
            int longest = count < 200 ? longestText : 300;
            Vector[] vectors = columns.stream()
                    .map(column -> Samples.column(column.type(), count, longest, random))
                    .toArray(Vector[]::new);
            List<CompressType> types = List.of(
                    CompressType.NONE,
                    CompressType.NONE,
                    CompressType.ZLIB,
                    CompressType.ZSTD,
                    CompressType.RLE_TYPE,
                    CompressType.RLE_TYPE,
                    CompressType.RLE_TYPE);
            CompressType type = types.get(random.nextInt(columnar ? 7 : 4));
            int blockSize = List.of(8192, 32_768, 131_072).get(random.nextInt(3));
            BlockOptions options = new BlockOptions(blockSize, type, 1 + random.nextInt(2), checksum);
            BlockFormat format =
                    columnar ? new ColumnFormat(0, columns.getFirst(), options) : new RowFormat(columns, options, null);
            return new Example(columns, format, batch(count, vectors));
        }

        Batch read(MemoryFile file, int step) {
            List<ScanColumn> wanted = valueColumns(columns.size());
            return file.readAll(format.reader(wanted), columns.size(), step, ScanColumn.newBatch(wanted, columns));
        }
    }

    private static final class MemoryToast implements ToastStore {
        private final List<byte[]> saved = new ArrayList<>();

        @Override
        public int oid() {
            return 1;
        }

        @Override
        public int save(Transaction transaction, Bytes value) {
            saved.add(value.toArray());
            return saved.size() - 1;
        }

        @Override
        public boolean read(int valueId, byte[] into, int offset) {
            System.arraycopy(saved.get(valueId), 0, into, offset, into.length - offset);
            return true;
        }

        @Override
        public void delete(Transaction transaction, int valueId) {
            saved.set(valueId, null);
        }
    }
}

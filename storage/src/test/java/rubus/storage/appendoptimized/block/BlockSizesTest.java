package rubus.storage.appendoptimized.block;

import static org.assertj.core.api.Assertions.assertThat;
import static rubus.storage.appendoptimized.block.MemoryFile.batch;
import static rubus.storage.appendoptimized.block.MemoryFile.options;
import static rubus.storage.value.Samples.BOOL;
import static rubus.storage.value.Samples.INT4;
import static rubus.storage.value.Samples.INT8;
import static rubus.storage.value.Samples.NUMERIC;
import static rubus.storage.value.Samples.TEXT;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.storage.relation.Distribution;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.PostgresHash;
import rubus.storage.value.ValueType;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The sizes and bytes that Cloudberry gives for the same rows, on one of three segments.
class BlockSizesTest {
    private static final int OVERHEAD = 24;

    @Test
    void laysOutTuples() {
        int[] ids = {2};
        assertThat(content(rows(options(), ids, texts(ids, _ -> "row_2"), amounts(ids))))
                .isEqualTo("18000080" + "02000000" + "0c001200" + "0d726f775f32" + "0b80800300" + "00");
        assertThat(content(rows(options(), ids, texts(ids, _ -> null), amounts(ids))))
                .isEqualTo("19000080" + "02000000" + "02000000" + "0a00" + "0b80800300" + "0000000000");
    }

    @Test
    void keepsTheBitmapInTheSpareBytes() {
        int[] ids = {7};
        BlockFormat format = format(options(), TEXT, INT4, INT8);
        MemoryFile file =
                MemoryFile.of(format, batch(1, texts(ids, _ -> null), longs(ids, id -> id), longs(ids, _ -> 9)));
        assertThat(content(file)).isEqualTo("19000080" + "04000000" + "0900000000000000" + "07000000" + "00000000");
    }

    @Test
    void sizesNarrowRows() {
        int[] ids = idsOn(0, 1000);
        assertThat(rows(options(), ids, texts(ids, id -> "row_" + id), amounts(ids))
                        .bytes
                        .length())
                .isEqualTo(11_384);
    }

    @ParameterizedTest
    @CsvSource({"1000, true, 18040", "1000, false, 18032", "2000, true, 44080"})
    void sizesReplicatedRows(int count, String checksum, int size) {
        int[] ids = IntStream.rangeClosed(1, count).toArray();
        assertThat(rows(options("checksum", checksum), ids, texts(ids, id -> "A-" + id))
                        .bytes
                        .length())
                .isEqualTo(size);
    }

    @ParameterizedTest
    @CsvSource({"none, 0, 13672344", "zstd, 5, 130288"})
    void sizesWideRows(String type, String level, int size) {
        int[] ids = idsOn(0, 50_000);
        String payload = "abcdefghijklmnopqrst".repeat(40);
        MemoryFile file = rows(options("compresstype", type, "compresslevel", level), ids, texts(ids, _ -> payload));
        assertThat(file.bytes.length()).isEqualTo(size);
        assertThat(file.uncompressedSize).isEqualTo(13_672_344);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 174704, 267008, 53832, 66744, 85080, 921096, 529272",
        "1, 174648, 266936, 53968, 66732, 85440, 920840, 529648",
        "2, 174984, 267240, 54096, 66815, 85208, 921856, 529944"
    })
    void sizesColumns(int segment, long id, long rawId, long flag, long rawFlag, long text, long rawText, long amount) {
        int[] ids = idsOn(segment, 200_000);
        assertThat(sizes(INT4, longs(ids, g -> g), ids, "compresstype", "zstd", "compresslevel", "3"))
                .containsExactly(id, rawId);
        assertThat(sizes(BOOL, longs(ids, g -> g % 3 == 0 ? 1 : 0), ids, "compresstype", "rle_type"))
                .containsExactly(flag, rawFlag);
        assertThat(sizes(TEXT, texts(ids, g -> "row number " + g % 50), ids, "compresstype", "zstd"))
                .containsExactly(text, rawText);
        assertThat(sizes(NUMERIC, amounts(ids), ids)).containsExactly(amount, amount);
    }

    @Test
    void storesSmallStepsAsDeltas() {
        int[] ids = {1000, 1001, 1001, 1001, 900};
        BlockFormat format = new ColumnFormat(0, StoredColumn.of(INT4), options("compresstype", "rle_type"));
        assertThat(content(MemoryFile.of(format, batch(5, longs(ids, g -> g)))))
                .isEqualTo("02000600" + "05000000" + "01000000" + "04000000"
                        + "00000000" + "03000000" + "01000000" + "01000000"
                        + "03000000" + "02000000" + "03000000"
                        + "02" + "02" + "06" + "21" + "4065" + "000000000000"
                        + "e8030000" + "00000000");
    }

    @ParameterizedTest
    @CsvSource({"16383, 2, 1", "16384, 1, 3", "16384, 2, 4"})
    void choosesTheHeaderByRowCount(int count, String level, int kind) {
        BlockOptions options = options("compresstype", "rle_type", "compresslevel", level);
        MemoryFile file = MemoryFile.of(
                new ColumnFormat(0, StoredColumn.of(INT4), options), batch(count, longs(new int[count], _ -> 5)));
        assertThat(file.blocks).hasSize(1);
        assertThat(file.bytes.array()[3] >> 4).isEqualTo(kind);
    }

    @Test
    void splitsLargeContentIntoFragments() {
        int[] ids = {1};
        MemoryFile file = MemoryFile.of(
                new ColumnFormat(0, StoredColumn.of(TEXT), options()), batch(1, texts(ids, _ -> "x".repeat(69_996))));
        assertThat(file.bytes.array()[3] >> 4).isEqualTo(2);
        assertThat(file.bytes.length()).isEqualTo(OVERHEAD + 3 * 16 + 70_000);
    }

    private static List<Long> sizes(ValueType type, Vector values, int[] ids, String... options) {
        MemoryFile file =
                MemoryFile.of(new ColumnFormat(0, StoredColumn.of(type), options(options)), batch(ids.length, values));
        return List.of((long) file.bytes.length(), file.uncompressedSize);
    }

    /// Rows of an id, a text and perhaps an amount.
    private static MemoryFile rows(BlockOptions options, int[] ids, Vector... others) {
        Vector[] columns = Stream.concat(Stream.of(longs(ids, id -> id)), Stream.of(others))
                .toArray(Vector[]::new);
        ValueType[] types = Arrays.copyOf(new ValueType[] {INT4, TEXT, NUMERIC}, columns.length);
        return MemoryFile.of(format(options, types), batch(ids.length, columns));
    }

    private static BlockFormat format(BlockOptions options, ValueType... types) {
        return new RowFormat(Stream.of(types).map(StoredColumn::of).toList(), options, null);
    }

    private static String content(MemoryFile file) {
        return HexFormat.of().formatHex(file.bytes.array(), OVERHEAD, file.bytes.length());
    }

    private static int[] idsOn(int segment, int last) {
        return IntStream.rangeClosed(1, last)
                .filter(id -> Distribution.segmentOf(PostgresHash.ofInt(id), 3) == segment)
                .toArray();
    }

    private static Vector longs(int[] ids, IntToLongFunction value) {
        LongVector values = new LongVector();
        values.reset(ids.length);
        Arrays.setAll(values.slots(), row -> row < ids.length ? value.applyAsLong(ids[row]) : 0);
        return values;
    }

    private static Vector texts(int[] ids, IntFunction<String> value) {
        BytesVector values = new BytesVector();
        values.reset(ids.length);
        for (int row = 0; row < ids.length; row++) {
            String text = value.apply(ids[row]);
            if (text == null) {
                values.setNull(row);
            } else {
                values.setString(row, text);
            }
        }
        return values;
    }

    private static Vector amounts(int[] ids) {
        DecimalVector values = new DecimalVector();
        values.reset(ids.length);
        for (int row = 0; row < ids.length; row++) {
            values.set(row, 15L * ids[row], 1);
        }
        return values;
    }
}

package rubus.pax.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import rubus.catalog.type.builtin.Types;
import rubus.pax.encoding.Encoding;
import rubus.storage.relation.Distribution;
import rubus.storage.value.PostgresHash;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Files have the sizes that Apache Cloudberry's have for the same rows on three segments.
class FileSizeTest {
    private static final List<ColumnPlan> BY_DEFAULT = List.of(
            TestFile.plan(Types.INT4, Encoding.NONE, 0),
            TestFile.plan(Types.TEXT, Encoding.ZSTD, 5),
            TestFile.plan(Types.NUMERIC, Encoding.ZSTD, 5));

    @Test
    void threeRegions() {
        TestFile file = amounts(0, 1, id -> List.of("NA", "EU", "APAC").get(id % 3));
        assertThat(file.written.length()).isEqualTo(2706);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, 3067", "1, 1, 2925", "2, 1, 3072", "0, 1001, 3106", "1, 1001, 3119", "2, 1001, 3096"})
    void distinctNames(int segment, int firstId, int length) {
        assertThat(amounts(segment, firstId, id -> "name_" + id).data.content.length())
                .isEqualTo(length);
    }

    @Test
    void endsWithTheMagicWordAndThePostScriptsLength() {
        Bytes file = amounts(2, 1, id -> "name_" + id).data.content.view();
        assertThat(HexFormat.of().formatHex(file.slice(0xbf0, file.length()).toArray()))
                .isEqualTo("82f40304504f52431000000000000000");
    }

    @Test
    void repetitiveRows() {
        assertThat(repetitiveSize(Encoding.NONE, 0)).isEqualTo(7_513_702);
        assertThat(Math.round(repetitiveSize(Encoding.ZSTD, 5) / 1024.0)).isEqualTo(1018);
    }

    private static TestFile amounts(int segment, int firstId, IntFunction<String> text) {
        Batch rows = TestFile.newBatch(BY_DEFAULT);
        for (int id : idsOn(segment, firstId, 1000)) {
            int row = rows.addRow();
            rows.longs(0).set(row, id);
            rows.bytes(1).setString(row, text.apply(id));
            rows.decimals(2).set(row, id * 15L, 1);
        }
        return new TestFile(BY_DEFAULT, StorageFormat.PORC, TestFile.DEFAULT_LIMITS, rows);
    }

    private static int repetitiveSize(Encoding encoding, int level) {
        List<ColumnPlan> plans = Stream.of(Types.INT4, Types.TEXT, Types.TEXT, Types.NUMERIC)
                .map(type -> TestFile.plan(type, encoding, level))
                .toList();
        int size = 0;
        for (int segment = 0; segment < 3; segment++) {
            Batch rows = TestFile.newBatch(plans);
            for (int id : idsOn(segment, 1, 200_000)) {
                int row = rows.addRow();
                rows.longs(0).set(row, id);
                rows.bytes(1)
                        .setString(
                                row,
                                List.of("us-east", "us-west", "eu-central", "ap-south")
                                        .get(id % 4));
                rows.bytes(2).setString(row, id % 4 == 3 ? "CLOSED" : "ACTIVE");
                rows.decimals(3).set(row, id % 100, 0);
            }
            size += new TestFile(plans, StorageFormat.PORC, TestFile.DEFAULT_LIMITS, rows).written.length();
        }
        return size;
    }

    private static int[] idsOn(int segment, int first, int count) {
        return IntStream.range(first, first + count)
                .filter(id -> Distribution.segmentOf(PostgresHash.ofInt(id), 3) == segment)
                .toArray();
    }
}

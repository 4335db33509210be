package rubus.pax.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.pax.encoding.Encoding;
import rubus.storage.compression.ValueCompression;
import rubus.storage.table.StoredColumn;
import rubus.storage.value.StoredValues;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

class RoundTripTest {
    private static final List<DataType> TYPES = List.of(
            Types.BOOL,
            Types.CHAR,
            Types.INT2,
            Types.INT4,
            Types.OID,
            Types.INT8,
            Types.FLOAT4,
            Types.FLOAT8,
            Types.TID,
            Types.NUMERIC,
            Types.TEXT,
            Types.NAME,
            Types.INTERVAL);

    @Property(tries = 150, seed = "6")
    void everyEncodingGivesBackWhatItWasGiven(
            @ForAll Encoding encoding, @ForAll StorageFormat format, @ForAll long seed) {
        Random random = new Random(seed);
        List<ColumnPlan> plans = TYPES.stream()
                .map(type -> new ColumnPlan(
                        StoredColumn.of(type), encoding, encoding.takesLevel() ? random.nextInt(12) : 0, type, type))
                .toList();
        Batch rows = randomRows(plans, 1 + random.nextInt(1500), random);
        WriteLimits limits = new WriteLimits(
                5 + random.nextInt(1200),
                10_000,
                1 << 24,
                random.nextInt(1 << 17),
                1024,
                40,
                80,
                ValueCompression.PGLZ);
        assertThat(describe(new TestFile(plans, format, limits, rows).readAll()))
                .isEqualTo(describe(rows));
    }

    @Test
    void noticesEveryFlippedBit() {
        List<ColumnPlan> plans =
                List.of(TestFile.plan(Types.INT4, Encoding.RLE, 0), TestFile.plan(Types.TEXT, Encoding.ZSTD, 1));
        Batch rows = TestFile.newBatch(plans);
        for (int i = 0; i < 12; i++) {
            rows.longs(0).setNull(rows.addRow());
            rows.bytes(1).setString(i, "ab".repeat(5 * i));
        }
        TestFile file = new TestFile(
                plans,
                StorageFormat.PORC,
                new WriteLimits(5, 100, 1 << 20, 1 << 20, 1024, 40, 80, ValueCompression.PGLZ),
                rows);
        for (MemoryFile part : List.of(file.data, file.toast)) {
            assertThat(part.content.length()).isPositive();
            for (int at = 0; at < part.content.length(); at++) {
                part.content.array()[at] ^= 4;
                assertThatThrownBy(file::readAll).hasMessage("file \"" + part.name() + "\" is damaged");
                part.content.array()[at] ^= 4;
            }
        }
        file.data.content.truncate(file.written.length() - 1);
        assertThatThrownBy(file::readAll).hasMessage("file \"7\" is damaged");
    }

    @Test
    void closesAFileWithTheRowThatFillsIt() {
        List<ColumnPlan> plans = List.of(TestFile.plan(Types.TEXT, Encoding.ZSTD, 1));
        Batch rows = TestFile.newBatch(plans);
        rows.bytes(0).setString(0, "x".repeat(1000));
        rows.bytes(0).makeConstant();
        rows.setSize(100);
        WriteLimits limits = new WriteLimits(100, 100, 9500, 9500, 1024, 1 << 20, 1 << 24, ValueCompression.PGLZ);
        assertThat(new TestFile(plans, StorageFormat.PORC, limits, rows).written.rows())
                .isEqualTo(10);
    }

    private static Batch randomRows(List<ColumnPlan> plans, int count, Random random) {
        Batch rows = TestFile.newBatch(plans);
        rows.reserve(count);
        rows.setSize(count);
        for (int column = 0; column < plans.size(); column++) {
            int nullPercent = List.of(0, 0, 10, 90, 100).get(random.nextInt(5));
            long[] numbers = randomNumbers(count, random);
            for (int row = 0; row < count; row++) {
                if (random.nextInt(100) < nullPercent) {
                    rows.column(column).setNull(row);
                } else {
                    set(plans.get(column).column().type(), numbers[row], rows.column(column), row);
                }
            }
        }
        return rows;
    }

    /// Stretches of repeats, even steps, rises, falls and noise, of every width.
    private static long[] randomNumbers(int count, Random random) {
        long[] numbers = new long[count];
        for (int at = 0; at < count; ) {
            int shape = random.nextInt(5);
            int shift = random.nextInt(Long.SIZE);
            long step = random.nextLong() >> shift;
            long value = random.nextInt(8) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(Long.SIZE);
            for (int end = Math.min(count, at + 1 + random.nextInt(1 << random.nextInt(11))); at < end; at++) {
                numbers[at] = value;
                value = switch (shape) {
                    case 0 -> value;
                    case 1 -> value + step;
                    case 2 -> value + (random.nextLong() >>> shift);
                    case 3 -> value - (random.nextLong() >>> shift);
                    default -> random.nextLong() >> shift;
                };
            }
        }
        return numbers;
    }

    private static void set(ValueType type, long number, Vector out, int row) {
        byte[] bytes = new byte[2 * Long.BYTES];
        LittleEndian.setLong(bytes, 0, type == Types.BOOL ? number & 1 : number);
        switch (type.storedForm()) {
            case SIGNED, UNSIGNED, TID, FIXED -> StoredValues.readPayload(type, bytes, 0, type.length(), out, row);
            case FLOAT -> ((LongVector) out).setDouble(row, (float) number);
            case PADDED -> ((BytesVector) out).setString(row, Long.toString(number));
            case VARIABLE ->
                ((BytesVector) out).setString(row, Long.toString(number).repeat((int) (number & 7)));
            case NUMERIC ->
                ((DecimalVector) out).set(row, number == -1 ? Decimal.NAN : Decimal.of(number, (int) (number & 1)));
        }
    }

    private static List<String> describe(Batch rows) {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < rows.width(); column++) {
            for (int row = 0; row < rows.size(); row++) {
                cells.add(
                        rows.column(column).isNull(row)
                                ? "null"
                                : switch (rows.column(column)) {
                                    case LongVector values -> Long.toString(values.get(row));
                                    case BytesVector values ->
                                        Arrays.toString(values.get(row).toArray());
                                    case DecimalVector values -> values.get(row).toString();
                                });
            }
        }
        return cells;
    }
}

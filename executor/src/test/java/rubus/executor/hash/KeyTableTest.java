package rubus.executor.hash;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

class KeyTableTest {
    private static final List<DataType> TYPES =
            List.of(Types.INT8, Types.INT8, Types.TEXT, Types.NUMERIC, Types.FLOAT8);
    private static final long[] STRIDES = {1, 5, 1000, 1L << 32, Long.MAX_VALUE / 977};

    /// Keys grow sparser and denser as they come, so that tables change their form on the way.
    @Property(tries = 150, seed = "1", shrinking = ShrinkingMode.OFF)
    void numbersKeysInOrderOfArrival(@ForAll long seed) {
        Random random = new Random(seed);
        List<DataType> types = random.ints(1 + random.nextInt(3), 0, TYPES.size())
                .mapToObj(TYPES::get)
                .toList();
        KeyTable table = KeyTable.of(types);
        KeyTable.Probe probe = new KeyTable.Probe(types);
        List<KeyColumn> columns = IntStream.range(0, types.size())
                .mapToObj(i -> KeyColumn.ascending(i, types.get(i)))
                .toList();
        Map<Bytes, Integer> model = new HashMap<>();
        for (int round = 0; round < 8; round++) {
            int count = 1 + random.nextInt(Batch.MAX_ROWS);
            Batch keys = new Batch(
                    types.stream().map(type -> column(type, count, random)).toArray(Vector[]::new));
            Selection rows = new Selection();
            rows.clear(count);
            int step = 1 + random.nextInt(2);
            IntStream.range(0, count).filter(row -> row % step == 0).forEach(rows::add);
            rows.setSize(rows.size());
            boolean adds = random.nextInt(3) > 0;
            int[] numbers = adds ? table.add(probe, keys, rows) : table.find(probe, keys, rows);
            int[] expected = numbers.clone();
            for (int row = 0; row < count; row += step) {
                BytesBuilder key = new BytesBuilder();
                KeyColumn.write(columns, keys, row, key);
                if (adds) {
                    model.putIfAbsent(key.view(), model.size());
                }
                expected[row] = model.getOrDefault(key.view(), KeyTable.ABSENT);
            }
            assertThat(numbers).isEqualTo(expected);
            assertThat(table.size()).isEqualTo(model.size());
        }
    }

    /// Enough keys for the tables to grow several times, and to be searched ahead.
    @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
    void keepsNumbersWhileItGrowsLarge(@ForAll long seed) {
        Random random = new Random(seed);
        long stride = STRIDES[2 + random.nextInt(3)];
        List<DataType> types = List.of(Types.INT8, Types.TEXT);
        KeyTable table = KeyTable.of(types);
        KeyTable.Probe probe = new KeyTable.Probe(types);
        Map<List<Object>, Integer> model = new HashMap<>();
        LongVector integers = new LongVector();
        BytesVector strings = new BytesVector();
        for (int round = 0; round < 60; round++) {
            integers.reset(Batch.MAX_ROWS);
            strings.reset(Batch.MAX_ROWS);
            int[] expected = new int[Batch.MAX_ROWS];
            for (int row = 0; row < expected.length; row++) {
                int value = random.nextInt(80_000);
                String text = "-".repeat(value == 7 ? 600_000 : value % 23) + (value + random.nextInt(2));
                integers.set(row, value * stride);
                strings.setString(row, text);
                expected[row] = model.computeIfAbsent(List.of(value * stride, text), _ -> model.size());
            }
            assertThat(table.add(probe, new Batch(integers, strings), Selection.firstRows(expected.length)))
                    .startsWith(expected);
        }
    }

    @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
    void filterPassesEveryKeyAndFewOthers(@ForAll long seed) {
        Random random = new Random(seed);
        long stride = STRIDES[random.nextInt(STRIDES.length)];
        LongVector members = new LongVector();
        LongVector others = new LongVector();
        members.reset(400);
        others.reset(400);
        for (int row = 0; row < 400; row++) {
            members.set(row, (2L * row - 400) * stride);
            others.set(row, (2L * row - 401) * stride);
        }
        KeyTable table = KeyTable.of(List.of(Types.INT8));
        Selection all = Selection.firstRows(1 + random.nextInt(400));
        table.add(new KeyTable.Probe(List.of(Types.INT8)), new Batch(members), all);
        Selection passed = new Selection();
        table.filterOf(0).select(members, all, passed);
        assertThat(passed.size()).isEqualTo(all.size());
        table.filterOf(0).select(others, Selection.firstRows(400), passed);
        assertThat(passed.size()).isLessThan(20);
    }

    private static Vector column(DataType type, int count, Random random) {
        int spread = 1 << random.nextInt(14);
        long stride = STRIDES[random.nextInt(4) == 0 ? random.nextInt(STRIDES.length) : 0];
        boolean hasNulls = random.nextInt(3) == 0;
        Vector values = type.newVector();
        values.reset(count);
        for (int row = 0; row < count; row++) {
            long value = (random.nextInt(spread) - spread / 4) * stride;
            if (hasNulls && random.nextInt(50) == 0) {
                values.setNull(row);
            } else if (values instanceof BytesVector strings) {
                strings.setString(row, Long.toString(value));
            } else if (values instanceof DecimalVector decimals) {
                decimals.set(
                        row,
                        Decimal.of(BigDecimal.valueOf(value, 1).setScale(1 + 9 * random.nextInt(stride > 1 ? 4 : 2))));
            } else {
                ((LongVector) values)
                        .set(
                                row,
                                type == Types.INT8
                                        ? value
                                        : Double.doubleToRawLongBits(value * (random.nextBoolean() ? 1.0 : -1.0)));
            }
        }
        Vector view = type.newVector();
        view.show(values, random.ints(count, 0, count).toArray(), count);
        return random.nextBoolean() ? view : values;
    }
}

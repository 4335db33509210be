package rubus.executor.function.aggregate;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.number.FloatType;
import rubus.executor.hash.KeyTable;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Finds values, none of them NULL, by their place in an order. Numbers are not sorted if only a few are wanted.
final class RankedValues {
    private static final int MOST_SELECTIONS = 4;

    private final DataType type;
    private final Vector values;
    private final int size;
    private final boolean descending;

    /// Longs that order as the values do and give them back; or, if there are none, the values' rows in order.
    private final long[] keys;

    private final boolean holdsRows;
    private final boolean sorted;

    /// About `wanted` of the first `size` values will be asked for.
    RankedValues(DataType type, Vector values, int size, boolean descending, int wanted) {
        this.type = type;
        this.values = values;
        this.size = size;
        this.descending = descending;
        long[] numbers = numbers();
        holdsRows = numbers == null;
        keys = numbers != null ? numbers : rowsInOrder();
        sorted = holdsRows || wanted > MOST_SELECTIONS;
        if (sorted && !holdsRows) {
            Arrays.sort(keys);
        }
    }

    /// The first value has the rank 0.
    AnyValue at(int rank) {
        int place = placeOf(rank);
        long key = sorted ? keys[place] : select(place);
        if (holdsRows) {
            return new AnyValue(type, values, (int) key);
        }
        return AnyValue.of(
                type,
                values instanceof DecimalVector decimals
                        ? Decimal.of(key, decimals.scale())
                        : (Object) (type instanceof FloatType ? ordered(key) : key));
    }

    boolean areEqual(int rank, int otherRank) {
        boolean sameKey = sorted && keys[placeOf(rank)] == keys[placeOf(otherRank)];
        return sameKey || at(rank).compareWith(at(otherRank)) == 0;
    }

    private int placeOf(int rank) {
        return descending ? size - 1 - rank : rank;
    }

    /// Only the distinct values are sorted, and each then stands for all that equal it.
    private long[] rowsInOrder() {
        KeyTable distinct = KeyTable.of(List.of(type));
        Selection all = Selection.firstRows(size);
        int[] numbers = distinct.add(new KeyTable.Probe(List.of(type)), new Batch(values), all);
        Selection firsts = new Selection();
        KeyTable.selectFirsts(numbers, all, 0, distinct.size(), firsts);
        int[] counts = new int[distinct.size()];
        for (int row = 0; row < size; row++) {
            counts[numbers[row]]++;
        }
        long[] rows = new long[size];
        int end = 0;
        for (int first : Arrays.stream(firsts.rows(), 0, firsts.size())
                .boxed()
                .sorted((one, other) -> type.compare(values, one, values, other))
                .toList()) {
            Arrays.fill(rows, end, end + counts[numbers[first]], first);
            end += counts[numbers[first]];
        }
        return rows;
    }

    private long @Nullable [] numbers() {
        if (values instanceof LongVector floats && type instanceof FloatType) {
            long[] numbers = new long[size];
            Arrays.setAll(numbers, row -> ordered(Double.doubleToLongBits(floats.getDouble(row))));
            return numbers;
        }
        if (values instanceof LongVector integers && type.keyForm() == KeyForm.INTEGER) {
            return Arrays.copyOf(integers.slots(), size);
        }
        return values instanceof DecimalVector decimals && decimals.isUniform()
                ? Arrays.copyOf(decimals.slots(), size)
                : null;
    }

    /// Turns the bits of a double into a long of the same order, and back.
    private static long ordered(long bits) {
        return bits ^ ((bits >> (Long.SIZE - 1)) >>> 1);
    }

    /// Hoare's selection, with random pivots so that no input makes it slow.
    private long select(int place) {
        int low = 0;
        int high = size - 1;
        while (low < high) {
            long pivot = keys[ThreadLocalRandom.current().nextInt(low, high + 1)];
            int left = low;
            int right = high;
            while (left <= right) {
                while (keys[left] < pivot) {
                    left++;
                }
                while (keys[right] > pivot) {
                    right--;
                }
                if (left <= right) {
                    long swapped = keys[left];
                    keys[left++] = keys[right];
                    keys[right--] = swapped;
                }
            }
            low = place > right ? left : low;
            high = place < left ? right : high;
        }
        return keys[place];
    }
}

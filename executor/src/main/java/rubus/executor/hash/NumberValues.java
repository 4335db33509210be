package rubus.executor.hash;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import rubus.storage.value.KeyForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Values that can each be made a long which no unequal value has: integers, floats and numerics.
final class NumberValues implements ValueTable {
    /// A numeric's long is its digits, less trailing zeros, above its scale in this many bits.
    private static final int SCALE_BITS = 5;
    /// The scale that says that the rest is a number in [#longNumerics].
    private static final int ELSEWHERE = (1 << SCALE_BITS) - 1;

    private final LongTable table = new LongTable();
    private final boolean integers;
    private final @Nullable BytesTable longNumerics;

    NumberValues(ValueType type) {
        integers = type.keyForm() == KeyForm.INTEGER;
        longNumerics = type.representation() == Representation.DECIMAL ? new BytesTable() : null;
    }

    /// The table whose keys are the values themselves, if they are integers.
    @Nullable
    LongTable integers() {
        return integers ? table : null;
    }

    @Override
    public void look(Reader reader, Vector values, Selection rows, int[] numbers, boolean add) {
        if (values.mayHaveNulls()) {
            lookAmongNulls(reader, values, rows, numbers, add);
            return;
        }
        long[] keys = reader.longs;
        if (integers && values.isFlat() && rows.isDense()) {
            keys = ((LongVector) values).slots();
        } else {
            readKeys(reader, values, rows.rows(), rows.size(), add);
        }
        if (add) {
            table.add(keys, 0, rows.size(), numbers);
        } else {
            table.find(keys, rows.size(), numbers);
        }
    }

    @Override
    public int size() {
        return table.size();
    }

    @Override
    public long retainedBytes() {
        return table.retainedBytes() + (longNumerics == null ? 0 : longNumerics.retainedBytes());
    }

    private void lookAmongNulls(Reader reader, Vector values, Selection rows, int[] numbers, boolean add) {
        int[] present = reader.ints;
        int count = 0;
        int beforeFirstNull = -1;
        for (int i = 0; i < rows.size(); i++) {
            if (!values.isNull(rows.row(i))) {
                present[count++] = rows.row(i);
            } else if (beforeFirstNull < 0) {
                beforeFirstNull = count;
            }
        }
        readKeys(reader, values, present, count, add);
        if (!add) {
            table.find(reader.longs, count, numbers);
        } else if (beforeFirstNull < 0 || table.blank() != KeyTable.ABSENT) {
            table.add(reader.longs, 0, count, numbers);
        } else {
            table.add(reader.longs, 0, beforeFirstNull, numbers);
            table.addBlank();
            table.add(reader.longs, beforeFirstNull, count, numbers);
        }
        for (int i = rows.size() - 1; i >= 0; i--) {
            numbers[i] = values.isNull(rows.row(i)) ? table.blank() : numbers[--count];
        }
    }

    private void readKeys(Reader reader, Vector values, int[] rows, int count, boolean add) {
        long[] keys = reader.longs;
        if (values instanceof DecimalVector decimals) {
            for (int i = 0; i < count; i++) {
                long key = decimals.isCompact() ? pack(decimals.unscaled(rows[i]), decimals.scale(rows[i])) : ELSEWHERE;
                keys[i] = key != ELSEWHERE ? key : keyOfAny(reader, decimals, rows[i], add);
            }
            return;
        }
        LongVector longs = (LongVector) values;
        for (int i = 0; i < count; i++) {
            // Adding zero leaves one zero, and the conversion one NaN.
            keys[i] = integers ? longs.get(rows[i]) : Double.doubleToLongBits(longs.getDouble(rows[i]) + 0.0);
        }
    }

    private long keyOfAny(Reader reader, DecimalVector values, int row, boolean add) {
        Decimal value = values.get(row);
        Decimal shortest = value.isFinite() ? Decimal.of(value.toBigDecimal().stripTrailingZeros()) : value;
        long key = shortest.isCompact() ? pack(shortest.unscaled(), shortest.scale()) : ELSEWHERE;
        if (key != ELSEWHERE) {
            return key;
        }
        Bytes encoded = reader.encode(values, row);
        return (long) requireNonNull(longNumerics).look(encoded, encoded.hash(0), add) << SCALE_BITS | ELSEWHERE;
    }

    /// The long of a numeric, or [#ELSEWHERE] if it has too many digits.
    private static long pack(long unscaled, int scale) {
        long digits = unscaled;
        int places = scale;
        for (; places > 0 && digits % 10 == 0; places--) {
            digits /= 10;
        }
        return places < ELSEWHERE && digits << SCALE_BITS >> SCALE_BITS == digits
                ? digits << SCALE_BITS | places
                : ELSEWHERE;
    }
}

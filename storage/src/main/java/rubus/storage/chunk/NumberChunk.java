package rubus.storage.chunk;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import rubus.storage.filter.Range;
import rubus.storage.value.KeyForm;
import rubus.storage.value.ValueType;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// Values that are held as longs, or numerics that are longs at one scale. A NULL is packed as the least value.
final class NumberChunk extends Chunk {
    private final PackedLongs values;
    private final int scale;

    /// As signed longs, which is the values' own order only if the chunk [#isOrdered].
    private final long least;

    private final long greatest;

    NumberChunk(@Nullable ValueType type, LongVector source, int count) {
        this(type, source, count, source.isFlat() ? source.slots() : flatten(count, source::get), 0);
    }

    NumberChunk(@Nullable ValueType type, DecimalVector source, int count) {
        this(type, source, count, source.isFlat() ? source.slots() : flatten(count, source::unscaled), source.scale());
    }

    private NumberChunk(@Nullable ValueType type, Vector source, int count, long[] longs, int scale) {
        super(type, source, count);
        long low = Long.MAX_VALUE;
        long high = Long.MIN_VALUE;
        for (int row = 0; row < count; row++) {
            if (!source.isNull(row)) {
                low = Math.min(low, longs[row]);
                high = Math.max(high, longs[row]);
            }
        }
        this.scale = scale;
        least = hasValues() ? low : 0;
        greatest = hasValues() ? high : 0;
        long[] packable = hasNulls() ? flatten(count, row -> isNull(row) ? least : longs[row]) : longs;
        values = PackedLongs.of(packable, count, least, greatest);
    }

    PackedLongs values() {
        return values;
    }

    int scale() {
        return scale;
    }

    long least() {
        return least;
    }

    long greatest() {
        return greatest;
    }

    /// Whether the values are in the order of their longs, as floats are not.
    boolean isOrdered() {
        ValueType type = requireNonNull(type());
        return type.keyForm() == KeyForm.INTEGER || type.representation() == Representation.DECIMAL;
    }

    private Vector valueOf(long packed) {
        Vector value = requireNonNull(type()).newVector();
        set(value, 0, packed);
        return value;
    }

    @Override
    void read(Rows rows, ChunkReader reader) {
        Vector out = reader.reset(rows.count());

        rows.read(values, out instanceof DecimalVector decimals ? decimals.slotsAt(scale) : ((LongVector) out).slots());
        markNulls(rows, out);
    }

    @Override
    @Nullable
    Range findRange() {
        return isOrdered() ? new Range(valueOf(least), valueOf(greatest)) : super.findRange();
    }

    @Override
    void copyValue(int row, Vector out, int outRow) {
        set(out, outRow, values.get(row));
    }

    @Override
    long valueBytes() {
        return values.retainedBytes();
    }

    private void set(Vector out, int row, long packed) {
        if (out instanceof DecimalVector decimals) {
            decimals.set(row, packed, scale);
        } else {
            ((LongVector) out).set(row, packed);
        }
    }

    private static long[] flatten(int count, IntToLongFunction value) {
        long[] longs = new long[count];
        Arrays.setAll(longs, value);
        return longs;
    }
}

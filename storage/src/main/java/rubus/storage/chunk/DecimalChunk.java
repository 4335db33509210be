package rubus.storage.chunk;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import rubus.storage.value.ValueType;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.Vector;

/// Numerics that differ in scale, are special, or are too long for a long.
final class DecimalChunk extends Chunk {
    private static final int BYTES_PER_COMPACT = 36;
    private static final int BYTES_PER_BIG = 128;

    private final Decimal[] values;
    private final long valueBytes;

    DecimalChunk(@Nullable ValueType type, DecimalVector source, int count) {
        super(type, source, count);
        values = new Decimal[count];
        Arrays.setAll(values, row -> source.isNull(row) ? Decimal.ZERO : source.get(row));
        long compact = Arrays.stream(values).filter(Decimal::isCompact).count();
        valueBytes = compact * BYTES_PER_COMPACT + (count - compact) * BYTES_PER_BIG + payloadBytes(source, 0, count);
    }

    @Override
    void copyValue(int row, Vector out, int outRow) {
        ((DecimalVector) out).set(outRow, values[row]);
    }

    @Override
    long valueBytes() {
        return valueBytes;
    }
}

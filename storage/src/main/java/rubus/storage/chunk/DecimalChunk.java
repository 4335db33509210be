package rubus.storage.chunk;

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

    DecimalChunk(ValueType type, DecimalVector source, int count) {
        super(type, source, count);
        values = new Decimal[count];
        long bytes = 0;
        for (int row = 0; row < count; row++) {
            Decimal value = source.isNull(row) ? Decimal.ZERO : source.get(row);
            values[row] = value;
            bytes += value.isCompact() || !value.isFinite()
                    ? BYTES_PER_COMPACT
                    : BYTES_PER_BIG + value.toBigDecimal().unscaledValue().bitLength() / Byte.SIZE;
        }
        valueBytes = bytes;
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

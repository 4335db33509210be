package rubus.executor.operator;

import java.math.BigInteger;
import rubus.catalog.type.DataType;
import rubus.storage.value.KeyForm;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LittleEndian;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Gives each value of a type a long, which never contradicts the type's order but may fail to tell values apart.
final class Places {
    /// What one unit is worth at each scale.
    private static final long[] MILLIONTHS = {1_000_000, 100_000, 10_000, 1_000, 100, 10, 1};

    private final DataType type;
    private final BytesBuilder key = new BytesBuilder();

    Places(DataType type) {
        this.type = type;
    }

    /// The row must not be NULL.
    long of(Vector values, int row) {
        return switch (values) {
            case LongVector integers when type.keyForm() == KeyForm.INTEGER -> integers.get(row);
            case DecimalVector decimals -> inMillionths(decimals, row);
            default -> leadingBytes(values, row);
        };
    }

    /// The number cut off after six decimal places, or the least or greatest long if that does not fit.
    private static long inMillionths(DecimalVector decimals, int row) {
        if (decimals.isUniform()
                && decimals.scale() < MILLIONTHS.length
                && Math.abs(decimals.unscaled(row) / 2) < Long.MAX_VALUE / 2 / MILLIONTHS[0]) {
            return decimals.unscaled(row) * MILLIONTHS[decimals.scale()];
        }
        Decimal number = decimals.get(row);
        BigInteger whole = number.isFinite()
                ? number.toBigDecimal().movePointRight(MILLIONTHS.length - 1).toBigInteger()
                : null;
        return whole != null && whole.bitLength() < Long.SIZE
                ? whole.longValue()
                : number.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private long leadingBytes(Vector values, int row) {
        key.clear();
        type.writeKey(values, row, key);
        key.appendLong(0);
        return Long.reverseBytes(LittleEndian.getLong(key.array(), 0)) ^ Long.MIN_VALUE;
    }
}

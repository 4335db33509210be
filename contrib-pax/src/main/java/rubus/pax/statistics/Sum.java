package rubus.pax.statistics;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.pax.proto.ColumnDataStats;
import rubus.storage.vector.Decimal;
import rubus.storage.vector.DecimalVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// The sum of a column of numbers, in the type that SQL's `sum` gives. One of `numeric` values that include NaN or an
/// infinity is not recorded.
final class Sum {
    private final DataType type;
    private BigDecimal exact = BigDecimal.ZERO;
    private double approximate;
    private boolean finite = true;

    /// @param type a result of [#typeFor]
    Sum(DataType type) {
        this.type = type;
    }

    /// The type of a column's sum, or null if it has none.
    static @Nullable DataType typeFor(DataType column) {
        if (column == Types.INT2 || column == Types.INT4) {
            return Types.INT8;
        }
        if (column == Types.INT8 || column == Types.NUMERIC) {
            return Types.NUMERIC;
        }
        return column == Types.FLOAT4 || column == Types.FLOAT8 ? column : null;
    }

    /// Takes in the first `count` of `rows`, none of which is NULL.
    void add(Vector values, int[] rows, int count) {
        if (isApproximate()) {
            for (int i = 0; i < count; i++) {
                approximate += ((LongVector) values).getDouble(rows[i]);
            }
        } else if (values instanceof DecimalVector decimals && !decimals.isUniform()) {
            for (int i = 0; i < count; i++) {
                Decimal value = decimals.get(rows[i]);
                finite &= value.isFinite();
                exact = finite ? exact.add(value.toBigDecimal()) : exact;
            }
        } else if (count > 0) {
            addScaled(values, rows, count);
        }
    }

    void add(Sum other) {
        exact = exact.add(other.exact);
        approximate += other.approximate;
        finite &= other.finite;
    }

    void describe(ColumnDataStats.Builder out) {
        if (!finite || exact.precision() > Figures.LONGEST_BYTES) {
            return;
        }
        Vector value = type.newVector();
        if (value instanceof DecimalVector decimal) {
            decimal.set(0, Decimal.of(exact));
        } else if (isApproximate()) {
            ((LongVector) value).setDouble(0, approximate);
        } else {
            ((LongVector) value).set(0, exact.longValueExact());
        }
        out.setSum(Figures.write(type, value));
    }

    /// Sums the halves of the longs apart, so that neither can overflow.
    private void addScaled(Vector values, int[] rows, int count) {
        long high = 0;
        long low = 0;
        for (int i = 0; i < count; i++) {
            long value = values instanceof DecimalVector decimals
                    ? decimals.unscaled(rows[i])
                    : ((LongVector) values).get(rows[i]);
            high += value >> Integer.SIZE;
            low += Integer.toUnsignedLong((int) value);
        }
        BigInteger total = BigInteger.valueOf(high).shiftLeft(Integer.SIZE).add(BigInteger.valueOf(low));
        exact = exact.add(new BigDecimal(total, values instanceof DecimalVector decimals ? decimals.scale() : 0));
    }

    private boolean isApproximate() {
        return type == Types.FLOAT4 || type == Types.FLOAT8;
    }
}

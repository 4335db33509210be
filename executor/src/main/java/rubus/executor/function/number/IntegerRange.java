package rubus.executor.function.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;

/// Checks that a result fits its integer type.
public final class IntegerRange {
    private IntegerRange() {}

    public static long smallint(long value) {
        if (value != (short) value) {
            throw exceeded(Types.INT2);
        }
        return value;
    }

    public static long integer(long value) {
        if (value != (int) value) {
            throw exceeded(Types.INT4);
        }
        return value;
    }

    static long bigint(long value, boolean fits) {
        if (!fits) {
            throw exceeded(Types.INT8);
        }
        return value;
    }

    static long least(DataType type) {
        return -1L << (Byte.SIZE * type.length() - 1);
    }

    static long negate(long value, DataType type) {
        if (value == least(type)) {
            throw exceeded(type);
        }
        return -value;
    }

    public static SqlException exceeded(DataType type) {
        return new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, type + " out of range");
    }
}

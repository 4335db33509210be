package rubus.executor.function.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.storage.error.SqlException;

/// Checks that a float did not become infinite or zero merely for want of range.
public final class FloatRange {
    private FloatRange() {}

    public static double checked(double result, boolean mayBeInfinite, boolean mayBeZero) {
        if (Double.isInfinite(result) && !mayBeInfinite) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: overflow");
        }
        if (result == 0 && !mayBeZero) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "value out of range: underflow");
        }
        return result;
    }

    /// Rounds to a `float4`.
    public static float real(double value) {
        return (float) checked((float) value, Double.isInfinite(value), value == 0);
    }
}

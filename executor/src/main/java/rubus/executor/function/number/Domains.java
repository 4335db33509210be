package rubus.executor.function.number;

import static rubus.storage.error.SqlState.INVALID_ARGUMENT_FOR_LOG;
import static rubus.storage.error.SqlState.INVALID_ARGUMENT_FOR_POWER_FUNCTION;
import static rubus.storage.error.SqlState.INVALID_ARGUMENT_FOR_WIDTH_BUCKET_FUNCTION;

import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The arguments that mathematical functions refuse, which are the same for floats and `numeric`.
final class Domains {
    private Domains() {}

    static void checkSquareRoot(boolean negative) {
        require(!negative, INVALID_ARGUMENT_FOR_POWER_FUNCTION, "cannot take square root of a negative number");
    }

    static void checkLogarithm(int sign) {
        require(sign != 0, INVALID_ARGUMENT_FOR_LOG, "cannot take logarithm of zero");
        require(sign > 0, INVALID_ARGUMENT_FOR_LOG, "cannot take logarithm of a negative number");
    }

    static void checkPower(int baseSign, boolean negativeExponent, boolean wholeExponent) {
        SqlState state = INVALID_ARGUMENT_FOR_POWER_FUNCTION;
        require(baseSign != 0 || !negativeExponent, state, "zero raised to a negative power is undefined");
        require(
                baseSign >= 0 || wholeExponent,
                state,
                "a negative number raised to a non-integer power yields a complex result");
    }

    static void checkBuckets(int count, boolean anyNan, boolean finiteBounds, boolean equalBounds) {
        SqlState state = INVALID_ARGUMENT_FOR_WIDTH_BUCKET_FUNCTION;
        require(count > 0, state, "count must be greater than zero");
        require(!anyNan, state, "operand, lower bound, and upper bound cannot be NaN");
        require(finiteBounds, state, "lower and upper bounds must be finite");
        require(!equalBounds, state, "lower bound cannot equal upper bound");
    }

    private static void require(boolean condition, SqlState state, String message) {
        if (!condition) {
            throw new SqlException(state, message);
        }
    }
}

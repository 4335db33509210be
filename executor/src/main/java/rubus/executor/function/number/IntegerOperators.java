package rubus.executor.function.number;

import static rubus.storage.error.SqlState.DIVISION_BY_ZERO;

import rubus.catalog.function.CallSite;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.builtin.Types;
import rubus.storage.error.SqlException;

/// Arithmetic on integers. Mixed widths give the wider, and a result that does not fit is an error.
public final class IntegerOperators {
    private IntegerOperators() {}

    @ScalarFunction(
            name = "int2pl",
            operator = "+",
            arguments = {"int2", "int2"},
            returns = "int2")
    static long addSmallint(long left, long right) {
        return IntegerRange.smallint(left + right);
    }

    @ScalarFunction(
            name = "int24pl",
            operator = "+",
            arguments = {"int2", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int42pl",
            operator = "+",
            arguments = {"int4", "int2"},
            returns = "int4")
    @ScalarFunction(
            name = "int4pl",
            operator = "+",
            arguments = {"int4", "int4"},
            returns = "int4")
    static long addInteger(long left, long right) {
        return IntegerRange.integer(left + right);
    }

    @ScalarFunction(
            name = "int28pl",
            operator = "+",
            arguments = {"int2", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int48pl",
            operator = "+",
            arguments = {"int4", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int82pl",
            operator = "+",
            arguments = {"int8", "int2"},
            returns = "int8")
    @ScalarFunction(
            name = "int84pl",
            operator = "+",
            arguments = {"int8", "int4"},
            returns = "int8")
    @ScalarFunction(
            name = "int8pl",
            operator = "+",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long addBigint(long left, long right) {
        long sum = left + right;
        return IntegerRange.bigint(sum, ((left ^ sum) & (right ^ sum)) >= 0);
    }

    @ScalarFunction(
            name = "int2mi",
            operator = "-",
            arguments = {"int2", "int2"},
            returns = "int2")
    static long subtractSmallint(long left, long right) {
        return IntegerRange.smallint(left - right);
    }

    @ScalarFunction(
            name = "int24mi",
            operator = "-",
            arguments = {"int2", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int42mi",
            operator = "-",
            arguments = {"int4", "int2"},
            returns = "int4")
    @ScalarFunction(
            name = "int4mi",
            operator = "-",
            arguments = {"int4", "int4"},
            returns = "int4")
    static long subtractInteger(long left, long right) {
        return IntegerRange.integer(left - right);
    }

    @ScalarFunction(
            name = "int28mi",
            operator = "-",
            arguments = {"int2", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int48mi",
            operator = "-",
            arguments = {"int4", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int82mi",
            operator = "-",
            arguments = {"int8", "int2"},
            returns = "int8")
    @ScalarFunction(
            name = "int84mi",
            operator = "-",
            arguments = {"int8", "int4"},
            returns = "int8")
    @ScalarFunction(
            name = "int8mi",
            operator = "-",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long subtractBigint(long left, long right) {
        long difference = left - right;
        return IntegerRange.bigint(difference, ((left ^ right) & (left ^ difference)) >= 0);
    }

    @ScalarFunction(
            name = "int2mul",
            operator = "*",
            arguments = {"int2", "int2"},
            returns = "int2")
    static long multiplySmallint(long left, long right) {
        return IntegerRange.smallint(left * right);
    }

    @ScalarFunction(
            name = "int24mul",
            operator = "*",
            arguments = {"int2", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int42mul",
            operator = "*",
            arguments = {"int4", "int2"},
            returns = "int4")
    @ScalarFunction(
            name = "int4mul",
            operator = "*",
            arguments = {"int4", "int4"},
            returns = "int4")
    static long multiplyInteger(long left, long right) {
        return IntegerRange.integer(left * right);
    }

    @ScalarFunction(
            name = "int28mul",
            operator = "*",
            arguments = {"int2", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int48mul",
            operator = "*",
            arguments = {"int4", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int82mul",
            operator = "*",
            arguments = {"int8", "int2"},
            returns = "int8")
    @ScalarFunction(
            name = "int84mul",
            operator = "*",
            arguments = {"int8", "int4"},
            returns = "int8")
    @ScalarFunction(
            name = "int8mul",
            operator = "*",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long multiplyBigint(long left, long right) {
        long product = left * right;
        return IntegerRange.bigint(product, Math.multiplyHigh(left, right) == product >> (Long.SIZE - 1));
    }

    @ScalarFunction(
            name = "int2div",
            operator = "/",
            arguments = {"int2", "int2"},
            returns = "int2")
    static long divideSmallint(long left, long right) {
        return IntegerRange.smallint(left / divisor(right));
    }

    @ScalarFunction(
            name = "int24div",
            operator = "/",
            arguments = {"int2", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int42div",
            operator = "/",
            arguments = {"int4", "int2"},
            returns = "int4")
    @ScalarFunction(
            name = "int4div",
            operator = "/",
            arguments = {"int4", "int4"},
            returns = "int4")
    static long divideInteger(long left, long right) {
        return IntegerRange.integer(left / divisor(right));
    }

    @ScalarFunction(
            name = "int28div",
            operator = "/",
            arguments = {"int2", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int48div",
            operator = "/",
            arguments = {"int4", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "int82div",
            operator = "/",
            arguments = {"int8", "int2"},
            returns = "int8")
    @ScalarFunction(
            name = "int84div",
            operator = "/",
            arguments = {"int8", "int4"},
            returns = "int8")
    @ScalarFunction(
            name = "int8div",
            operator = "/",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long divideBigint(long left, long right) {
        return IntegerRange.bigint(left / divisor(right), left != Long.MIN_VALUE || right != -1);
    }

    @ScalarFunction(
            name = "int2mod",
            operator = "%",
            arguments = {"int2", "int2"},
            returns = "int2")
    @ScalarFunction(
            name = "int4mod",
            operator = "%",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "int8mod",
            operator = "%",
            arguments = {"int8", "int8"},
            returns = "int8")
    @ScalarFunction(
            name = "mod",
            arguments = {"int2", "int2"},
            returns = "int2")
    @ScalarFunction(
            name = "mod",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "mod",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long remainder(long left, long right) {
        return left % divisor(right);
    }

    @ScalarFunction(name = "int2up", operator = "+", arguments = "int2", returns = "int2")
    @ScalarFunction(name = "int4up", operator = "+", arguments = "int4", returns = "int4")
    @ScalarFunction(name = "int8up", operator = "+", arguments = "int8", returns = "int8")
    static long identity(long value) {
        return value;
    }

    @ScalarFunction(name = "int2um", operator = "-", arguments = "int2", returns = "int2")
    @ScalarFunction(name = "int4um", operator = "-", arguments = "int4", returns = "int4")
    @ScalarFunction(name = "int8um", operator = "-", arguments = "int8", returns = "int8")
    static long negate(long value, CallSite site) {
        return IntegerRange.negate(value, site.resultType());
    }

    @ScalarFunction(name = "int2abs", operator = "@", arguments = "int2", returns = "int2")
    @ScalarFunction(name = "int4abs", operator = "@", arguments = "int4", returns = "int4")
    @ScalarFunction(name = "int8abs", operator = "@", arguments = "int8", returns = "int8")
    @ScalarFunction(name = "abs", arguments = "int2", returns = "int2")
    @ScalarFunction(name = "abs", arguments = "int4", returns = "int4")
    @ScalarFunction(name = "abs", arguments = "int8", returns = "int8")
    static long absolute(long value, CallSite site) {
        return value < 0 ? negate(value, site) : value;
    }

    @ScalarFunction(
            name = "gcd",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "gcd",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long greatestCommonDivisor(long left, long right, CallSite site) {
        return absolute(greatestCommonDivisorOrItsNegative(left, right), site);
    }

    @ScalarFunction(
            name = "lcm",
            arguments = {"int4", "int4"},
            returns = "int4")
    @ScalarFunction(
            name = "lcm",
            arguments = {"int8", "int8"},
            returns = "int8")
    static long leastCommonMultiple(long left, long right, CallSite site) {
        if (left == 0 || right == 0) {
            return 0;
        }
        long multiple = absolute(multiplyBigint(left / greatestCommonDivisorOrItsNegative(left, right), right), site);
        return site.resultType() == Types.INT4 ? IntegerRange.integer(multiple) : multiple;
    }

    static SqlException divisionByZero() {
        return new SqlException(DIVISION_BY_ZERO, "division by zero");
    }

    private static long greatestCommonDivisorOrItsNegative(long left, long right) {
        return right == 0 ? left : greatestCommonDivisorOrItsNegative(right, left % right);
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw divisionByZero();
        }
        return value;
    }
}

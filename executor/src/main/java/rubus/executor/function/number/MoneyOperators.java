package rubus.executor.function.number;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.DIVISION_BY_ZERO;

import java.math.BigDecimal;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.MoneyType;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Decimal;

/// Arithmetic on `money`, and its casts.
public final class MoneyOperators {
    private MoneyOperators() {}

    @ScalarFunction(
            name = "cash_pl",
            operator = "+",
            arguments = {"money", "money"},
            returns = "money")
    public static long add(long left, long right) {
        return cents(BigDecimal.valueOf(left).add(BigDecimal.valueOf(right)));
    }

    @ScalarFunction(
            name = "cash_mi",
            operator = "-",
            arguments = {"money", "money"},
            returns = "money")
    static long subtract(long left, long right) {
        return cents(BigDecimal.valueOf(left).subtract(BigDecimal.valueOf(right)));
    }

    @ScalarFunction(
            name = "cash_mul_int2",
            operator = "*",
            arguments = {"money", "int2"},
            returns = "money")
    @ScalarFunction(
            name = "cash_mul_int4",
            operator = "*",
            arguments = {"money", "int4"},
            returns = "money")
    @ScalarFunction(
            name = "cash_mul_int8",
            operator = "*",
            arguments = {"money", "int8"},
            returns = "money")
    @ScalarFunction(
            name = "int2_mul_cash",
            operator = "*",
            arguments = {"int2", "money"},
            returns = "money")
    @ScalarFunction(
            name = "int4_mul_cash",
            operator = "*",
            arguments = {"int4", "money"},
            returns = "money")
    @ScalarFunction(
            name = "int8_mul_cash",
            operator = "*",
            arguments = {"int8", "money"},
            returns = "money")
    static long multiply(long left, long right) {
        return cents(BigDecimal.valueOf(left).multiply(BigDecimal.valueOf(right)));
    }

    @ScalarFunction(
            name = "cash_mul_flt4",
            operator = "*",
            arguments = {"money", "float4"},
            returns = "money")
    @ScalarFunction(
            name = "cash_mul_flt8",
            operator = "*",
            arguments = {"money", "float8"},
            returns = "money")
    static long scale(long amount, double factor) {
        return cents(amount * factor);
    }

    @ScalarFunction(
            name = "flt4_mul_cash",
            operator = "*",
            arguments = {"float4", "money"},
            returns = "money")
    @ScalarFunction(
            name = "flt8_mul_cash",
            operator = "*",
            arguments = {"float8", "money"},
            returns = "money")
    static long factorTimes(double factor, long amount) {
        return scale(amount, factor);
    }

    /// Any fraction of a cent is dropped.
    @ScalarFunction(
            name = "cash_div_int2",
            operator = "/",
            arguments = {"money", "int2"},
            returns = "money")
    @ScalarFunction(
            name = "cash_div_int4",
            operator = "/",
            arguments = {"money", "int4"},
            returns = "money")
    @ScalarFunction(
            name = "cash_div_int8",
            operator = "/",
            arguments = {"money", "int8"},
            returns = "money")
    static long share(long amount, long parts) {
        requireDivisor(parts != 0);
        return parts == -1 ? subtract(0, amount) : amount / parts;
    }

    @ScalarFunction(
            name = "cash_div_flt4",
            operator = "/",
            arguments = {"money", "float4"},
            returns = "money")
    @ScalarFunction(
            name = "cash_div_flt8",
            operator = "/",
            arguments = {"money", "float8"},
            returns = "money")
    static long divide(long amount, double divisor) {
        requireDivisor(divisor != 0);
        return cents(amount / divisor);
    }

    @ScalarFunction(
            name = "cash_div_cash",
            operator = "/",
            arguments = {"money", "money"},
            returns = "float8")
    static double ratio(long amount, long other) {
        requireDivisor(other != 0);
        return (double) amount / (double) other;
    }

    @ScalarFunction(name = "money", arguments = "int4", returns = "money", volatility = STABLE, cast = ASSIGNMENT)
    @ScalarFunction(name = "money", arguments = "int8", returns = "money", volatility = STABLE, cast = ASSIGNMENT)
    static long ofInteger(long units) {
        return ofNumeric(Decimal.of(units, 0));
    }

    @ScalarFunction(name = "money", arguments = "numeric", returns = "money", volatility = STABLE, cast = ASSIGNMENT)
    static long ofNumeric(Decimal units) {
        return NumberCasts.toInteger(
                units.isFinite() ? Decimal.of(units.toBigDecimal().movePointRight(MoneyType.SCALE)) : units,
                Types.INT8);
    }

    @ScalarFunction(name = "numeric", arguments = "money", returns = "numeric", volatility = STABLE, cast = ASSIGNMENT)
    static Decimal toNumeric(long amount) {
        return Decimal.of(BigDecimal.valueOf(amount, MoneyType.SCALE));
    }

    private static long cents(double amount) {
        if (!Double.isFinite(amount)) {
            throw IntegerRange.exceeded(Types.MONEY);
        }
        return cents(new BigDecimal(Math.rint(amount)));
    }

    private static long cents(BigDecimal amount) {
        return NumberCasts.toInteger(Decimal.of(amount), Types.MONEY);
    }

    private static void requireDivisor(boolean isNotZero) {
        if (!isNotZero) {
            throw new SqlException(DIVISION_BY_ZERO, "division by zero");
        }
    }
}

package rubus.executor.function.number;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.number.FloatType;
import rubus.storage.error.SqlException;

/// Rounding, roots, powers and logarithms of floats.
public final class FloatFunctions {
    private FloatFunctions() {}

    @ScalarFunction(name = "ceil", arguments = "float8", returns = "float8")
    @ScalarFunction(name = "ceiling", arguments = "float8", returns = "float8")
    static double ceiling(double value) {
        return Math.ceil(value);
    }

    @ScalarFunction(name = "floor", arguments = "float8", returns = "float8")
    static double floor(double value) {
        return Math.floor(value);
    }

    @ScalarFunction(name = "round", arguments = "float8", returns = "float8")
    static double round(double value) {
        return Math.rint(value);
    }

    @ScalarFunction(name = "trunc", arguments = "float8", returns = "float8")
    static double truncate(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    @ScalarFunction(name = "sign", arguments = "float8", returns = "float8")
    static double sign(double value) {
        return value > 0 ? 1 : value < 0 ? -1 : 0;
    }

    @ScalarFunction(name = "sqrt", arguments = "float8", returns = "float8")
    @ScalarFunction(name = "dsqrt", operator = "|/", arguments = "float8", returns = "float8")
    static double squareRoot(double value) {
        Domains.checkSquareRoot(value < 0);
        return Math.sqrt(value);
    }

    @ScalarFunction(name = "cbrt", arguments = "float8", returns = "float8")
    @ScalarFunction(name = "dcbrt", operator = "||/", arguments = "float8", returns = "float8")
    static double cubeRoot(double value) {
        return Math.cbrt(value);
    }

    @ScalarFunction(name = "exp", arguments = "float8", returns = "float8")
    static double exponential(double value) {
        return FloatRange.checked(Math.exp(value), Double.isInfinite(value), Double.isInfinite(value));
    }

    @ScalarFunction(name = "ln", arguments = "float8", returns = "float8")
    static double naturalLogarithm(double value) {
        Domains.checkLogarithm(FloatType.compare(value, 0));
        return Math.log(value);
    }

    @ScalarFunction(name = "log", arguments = "float8", returns = "float8")
    @ScalarFunction(name = "log10", arguments = "float8", returns = "float8")
    static double commonLogarithm(double value) {
        Domains.checkLogarithm(FloatType.compare(value, 0));
        return Math.log10(value);
    }

    @ScalarFunction(
            name = "dpow",
            operator = "^",
            arguments = {"float8", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "pow",
            arguments = {"float8", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "power",
            arguments = {"float8", "float8"},
            returns = "float8")
    static double power(double base, double exponent) {
        if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
            return 1;
        }
        if (!Double.isNaN(exponent)) {
            Domains.checkPower(FloatType.compare(base, 0), exponent < 0, exponent == Math.rint(exponent));
        }
        boolean infinite = Double.isInfinite(base) || Double.isInfinite(exponent);
        return FloatRange.checked(Math.pow(base, exponent), infinite, infinite || base == 0);
    }

    @ScalarFunction(
            name = "width_bucket",
            arguments = {"float8", "float8", "float8", "int4"},
            returns = "int4")
    static long widthBucket(double value, double first, double last, int count) {
        boolean anyNan = Double.isNaN(value) || Double.isNaN(first) || Double.isNaN(last);
        Domains.checkBuckets(count, anyNan, Double.isFinite(first) && Double.isFinite(last), first == last);
        if (first < last ? value < first : value > first) {
            return 0;
        }
        if (first < last ? value >= last : value <= last) {
            return IntegerRange.integer(count + 1L);
        }
        // Halving keeps the differences from overflowing.
        return Math.min((long) (count * ((value / 2 - first / 2) / (last / 2 - first / 2))), count - 1) + 1;
    }

    @ScalarFunction(name = "random", returns = "float8", volatility = Volatility.VOLATILE)
    static double random(FunctionContext context) {
        return context.random().nextDouble();
    }

    @ScalarFunction(name = "setseed", arguments = "float8", returns = "void", volatility = Volatility.VOLATILE)
    static void setSeed(double seed, FunctionContext context) {
        if (Double.isNaN(seed) || Math.abs(seed) > 1) {
            String shown = AnyValue.of(Types.FLOAT8, seed).format(context);
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "setseed parameter " + shown + " is out of allowed range [-1,1]");
        }
        context.seedRandom(Double.doubleToLongBits(seed));
    }
}

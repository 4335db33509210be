package rubus.executor.function.number;

import rubus.catalog.function.ScalarFunction;

/// Arithmetic on floats. Infinities and NaN carry through, but finite operands must not overflow or underflow.
///
/// A `float4` result is computed as a double and then rounded, which for these operators gives the same answer.
public final class FloatOperators {
    private FloatOperators() {}

    @ScalarFunction(
            name = "float8pl",
            operator = "+",
            arguments = {"float8", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float48pl",
            operator = "+",
            arguments = {"float4", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float84pl",
            operator = "+",
            arguments = {"float8", "float4"},
            returns = "float8")
    public static double add(double left, double right) {
        return FloatRange.checked(left + right, Double.isInfinite(left) || Double.isInfinite(right), true);
    }

    @ScalarFunction(
            name = "float4pl",
            operator = "+",
            arguments = {"float4", "float4"},
            returns = "float4")
    static float addReal(double left, double right) {
        return FloatRange.real(add(left, right));
    }

    @ScalarFunction(
            name = "float8mi",
            operator = "-",
            arguments = {"float8", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float48mi",
            operator = "-",
            arguments = {"float4", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float84mi",
            operator = "-",
            arguments = {"float8", "float4"},
            returns = "float8")
    static double subtract(double left, double right) {
        return add(left, -right);
    }

    @ScalarFunction(
            name = "float4mi",
            operator = "-",
            arguments = {"float4", "float4"},
            returns = "float4")
    static float subtractReal(double left, double right) {
        return FloatRange.real(subtract(left, right));
    }

    @ScalarFunction(
            name = "float8mul",
            operator = "*",
            arguments = {"float8", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float48mul",
            operator = "*",
            arguments = {"float4", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float84mul",
            operator = "*",
            arguments = {"float8", "float4"},
            returns = "float8")
    static double multiply(double left, double right) {
        return FloatRange.checked(
                left * right, Double.isInfinite(left) || Double.isInfinite(right), left == 0 || right == 0);
    }

    @ScalarFunction(
            name = "float4mul",
            operator = "*",
            arguments = {"float4", "float4"},
            returns = "float4")
    static float multiplyReal(double left, double right) {
        return FloatRange.real(multiply(left, right));
    }

    @ScalarFunction(
            name = "float8div",
            operator = "/",
            arguments = {"float8", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float48div",
            operator = "/",
            arguments = {"float4", "float8"},
            returns = "float8")
    @ScalarFunction(
            name = "float84div",
            operator = "/",
            arguments = {"float8", "float4"},
            returns = "float8")
    static double divide(double left, double right) {
        if (right == 0 && !Double.isNaN(left)) {
            throw IntegerOperators.divisionByZero();
        }
        return FloatRange.checked(left / right, Double.isInfinite(left), left == 0 || Double.isInfinite(right));
    }

    @ScalarFunction(
            name = "float4div",
            operator = "/",
            arguments = {"float4", "float4"},
            returns = "float4")
    static float divideReal(double left, double right) {
        return FloatRange.real(divide(left, right));
    }

    @ScalarFunction(name = "float4up", operator = "+", arguments = "float4", returns = "float4")
    @ScalarFunction(name = "float8up", operator = "+", arguments = "float8", returns = "float8")
    static double identity(double value) {
        return value;
    }

    @ScalarFunction(name = "float4um", operator = "-", arguments = "float4", returns = "float4")
    @ScalarFunction(name = "float8um", operator = "-", arguments = "float8", returns = "float8")
    static double negate(double value) {
        return -value;
    }

    @ScalarFunction(name = "float4abs", operator = "@", arguments = "float4", returns = "float4")
    @ScalarFunction(name = "float8abs", operator = "@", arguments = "float8", returns = "float8")
    @ScalarFunction(name = "abs", arguments = "float4", returns = "float4")
    @ScalarFunction(name = "abs", arguments = "float8", returns = "float8")
    static double absolute(double value) {
        return Math.abs(value);
    }
}

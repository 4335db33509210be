package rubus.executor.function.number;

import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.catalog.function.ScalarFunction;
import rubus.storage.error.SqlException;

/// Circular and hyperbolic functions.
///
/// Those in degrees are exact at the familiar angles: each is computed in the first quadrant and scaled by its own
/// value at 30, 45 or 60 degrees.
public final class Trigonometry {
    private static final double RADIANS_PER_DEGREE = Math.PI / 180;
    /// Beyond this, the 1 in x² ± 1 makes no difference.
    private static final double HUGE = 0x1p28;

    private Trigonometry() {}

    @ScalarFunction(name = "pi", returns = "float8")
    static double pi() {
        return Math.PI;
    }

    @ScalarFunction(name = "degrees", arguments = "float8", returns = "float8")
    static double degrees(double value) {
        return FloatOperators.divide(value, RADIANS_PER_DEGREE);
    }

    @ScalarFunction(name = "radians", arguments = "float8", returns = "float8")
    static double radians(double value) {
        return FloatOperators.multiply(value, RADIANS_PER_DEGREE);
    }

    @ScalarFunction(name = "sin", arguments = "float8", returns = "float8")
    static double sine(double value) {
        return Math.sin(angle(value));
    }

    @ScalarFunction(name = "cos", arguments = "float8", returns = "float8")
    static double cosine(double value) {
        return Math.cos(angle(value));
    }

    @ScalarFunction(name = "tan", arguments = "float8", returns = "float8")
    static double tangent(double value) {
        return Math.tan(angle(value));
    }

    @ScalarFunction(name = "cot", arguments = "float8", returns = "float8")
    static double cotangent(double value) {
        return 1 / tangent(value);
    }

    @ScalarFunction(name = "asin", arguments = "float8", returns = "float8")
    static double arcSine(double value) {
        return Math.asin(ratio(value));
    }

    @ScalarFunction(name = "acos", arguments = "float8", returns = "float8")
    static double arcCosine(double value) {
        return Math.acos(ratio(value));
    }

    @ScalarFunction(name = "atan", arguments = "float8", returns = "float8")
    static double arcTangent(double value) {
        return Math.atan(value);
    }

    @ScalarFunction(
            name = "atan2",
            arguments = {"float8", "float8"},
            returns = "float8")
    static double arcTangent(double rise, double run) {
        return Math.atan2(rise, run);
    }

    @ScalarFunction(
            name = "atan2d",
            arguments = {"float8", "float8"},
            returns = "float8")
    static double arcTangentInDegrees(double rise, double run) {
        return Math.atan2(rise, run) / Math.atan(1) * 45;
    }

    @ScalarFunction(name = "sind", arguments = "float8", returns = "float8")
    static double sineOfDegrees(double value) {
        double turn = Math.abs(angle(value) % 360);
        double half = turn > 180 ? 360 - turn : turn;
        double sine = quadrantSine(half > 90 ? 180 - half : half);
        return Math.copySign(sine, turn > 180 ? -value : value);
    }

    @ScalarFunction(name = "cosd", arguments = "float8", returns = "float8")
    static double cosineOfDegrees(double value) {
        double turn = Math.abs(angle(value) % 360);
        double half = turn > 180 ? 360 - turn : turn;
        return half > 90 ? -quadrantCosine(180 - half) : quadrantCosine(half);
    }

    @ScalarFunction(name = "tand", arguments = "float8", returns = "float8")
    static double tangentOfDegrees(double value) {
        return sineOfDegrees(value) / cosineOfDegrees(value) / (quadrantSine(45) / quadrantCosine(45)) + 0.0;
    }

    @ScalarFunction(name = "cotd", arguments = "float8", returns = "float8")
    static double cotangentOfDegrees(double value) {
        return cosineOfDegrees(value) / sineOfDegrees(value) / (quadrantCosine(45) / quadrantSine(45)) + 0.0;
    }

    @ScalarFunction(name = "asind", arguments = "float8", returns = "float8")
    static double arcSineInDegrees(double value) {
        double size = Math.abs(ratio(value));
        return Math.copySign(size <= 0.5 ? smallArcSine(size) : 90 - smallArcCosine(size), value);
    }

    @ScalarFunction(name = "acosd", arguments = "float8", returns = "float8")
    static double arcCosineInDegrees(double value) {
        return ratio(value) > 0.5 ? smallArcCosine(value) : 90 - arcSineInDegrees(value);
    }

    @ScalarFunction(name = "atand", arguments = "float8", returns = "float8")
    static double arcTangentInDegrees(double value) {
        return Math.atan(value) / Math.atan(1) * 45;
    }

    @ScalarFunction(name = "sinh", arguments = "float8", returns = "float8")
    static double hyperbolicSine(double value) {
        return Math.sinh(value);
    }

    @ScalarFunction(name = "cosh", arguments = "float8", returns = "float8")
    static double hyperbolicCosine(double value) {
        return Math.cosh(value);
    }

    @ScalarFunction(name = "tanh", arguments = "float8", returns = "float8")
    static double hyperbolicTangent(double value) {
        return Math.tanh(value);
    }

    @ScalarFunction(name = "asinh", arguments = "float8", returns = "float8")
    static double inverseHyperbolicSine(double value) {
        double size = Math.abs(value);
        return Math.copySign(
                size > HUGE
                        ? Math.log(size) + Math.log(2)
                        : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size))),
                value);
    }

    @ScalarFunction(name = "acosh", arguments = "float8", returns = "float8")
    static double inverseHyperbolicCosine(double value) {
        double excess = check(value, value < 1) - 1;
        return value > HUGE
                ? Math.log(value) + Math.log(2)
                : Math.log1p(excess + Math.sqrt(2 * excess + excess * excess));
    }

    @ScalarFunction(name = "atanh", arguments = "float8", returns = "float8")
    static double inverseHyperbolicTangent(double value) {
        double size = Math.abs(ratio(value));
        return Math.copySign(Math.log1p(2 * size / (1 - size)) / 2, value);
    }

    private static double quadrantSine(double degrees) {
        return degrees <= 30
                ? Math.sin(degrees * RADIANS_PER_DEGREE) / Math.sin(30 * RADIANS_PER_DEGREE) / 2
                : quadrantCosine(90 - degrees);
    }

    private static double quadrantCosine(double degrees) {
        return degrees > 60
                ? quadrantSine(90 - degrees)
                : 1 - (1 - Math.cos(degrees * RADIANS_PER_DEGREE)) / (1 - Math.cos(60 * RADIANS_PER_DEGREE)) / 2;
    }

    private static double smallArcSine(double value) {
        return Math.asin(value) / Math.asin(0.5) * 30;
    }

    private static double smallArcCosine(double value) {
        return Math.acos(value) / Math.acos(0.5) * 60;
    }

    private static double angle(double value) {
        return check(value, Double.isInfinite(value));
    }

    private static double ratio(double value) {
        return check(value, Math.abs(value) > 1);
    }

    private static double check(double value, boolean outOfRange) {
        if (outOfRange) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "input is out of range");
        }
        return value;
    }
}

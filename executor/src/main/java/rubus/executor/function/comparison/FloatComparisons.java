package rubus.executor.function.comparison;

/// Comparisons of floats, among which NaN equals itself and is the greatest.
final class FloatComparisons {
    private FloatComparisons() {}

    static boolean equal(double left, double right) {
        return left == right || (Double.isNaN(left) && Double.isNaN(right));
    }

    static boolean notEqual(double left, double right) {
        return !equal(left, right);
    }

    static boolean less(double left, double right) {
        return !greaterOrEqual(left, right);
    }

    static boolean lessOrEqual(double left, double right) {
        return left <= right || Double.isNaN(right);
    }

    static boolean greater(double left, double right) {
        return !lessOrEqual(left, right);
    }

    static boolean greaterOrEqual(double left, double right) {
        return left >= right || Double.isNaN(left);
    }
}

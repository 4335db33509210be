package rubus.executor.function.comparison;

/// Comparisons of the types that are ordered as their longs are.
final class LongComparisons {
    private LongComparisons() {}

    static boolean equal(long left, long right) {
        return left == right;
    }

    static boolean notEqual(long left, long right) {
        return left != right;
    }

    static boolean less(long left, long right) {
        return left < right;
    }

    static boolean lessOrEqual(long left, long right) {
        return left <= right;
    }

    static boolean greater(long left, long right) {
        return left > right;
    }

    static boolean greaterOrEqual(long left, long right) {
        return left >= right;
    }
}

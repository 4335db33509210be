package rubus.executor.function.comparison;

import rubus.storage.vector.Bytes;

/// Comparisons of the types that are ordered as their bytes are.
final class BytesComparisons {
    private BytesComparisons() {}

    static boolean equal(Bytes left, Bytes right) {
        return left.equals(right);
    }

    static boolean notEqual(Bytes left, Bytes right) {
        return !left.equals(right);
    }

    static boolean less(Bytes left, Bytes right) {
        return left.compareTo(right) < 0;
    }

    static boolean lessOrEqual(Bytes left, Bytes right) {
        return left.compareTo(right) <= 0;
    }

    static boolean greater(Bytes left, Bytes right) {
        return left.compareTo(right) > 0;
    }

    static boolean greaterOrEqual(Bytes left, Bytes right) {
        return left.compareTo(right) >= 0;
    }
}

package rubus.executor.function.comparison;

import rubus.storage.value.Tid;

/// Equality of row addresses. An address repeats across segments, so those count too if both sides name one.
final class TidComparisons {
    private TidComparisons() {}

    static boolean equal(long left, long right) {
        boolean bothPlaced = Tid.segment(left) >= 0 && Tid.segment(right) >= 0;
        return bothPlaced ? left == right : Tid.withoutSegment(left) == Tid.withoutSegment(right);
    }

    static boolean notEqual(long left, long right) {
        return !equal(left, right);
    }
}

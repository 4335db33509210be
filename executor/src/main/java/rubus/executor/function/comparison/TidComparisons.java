package rubus.executor.function.comparison;

import rubus.storage.value.Tid;

/// Equality of row addresses. An address repeats across segments, so those count too if both sides name one.
final class TidComparisons {
    private TidComparisons() {}

    static boolean equal(long left, long right) {
        return Tid.segment(left) < 0 || Tid.segment(right) < 0
                ? Tid.withoutSegment(left) == Tid.withoutSegment(right)
                : left == right;
    }

    static boolean notEqual(long left, long right) {
        return !equal(left, right);
    }
}

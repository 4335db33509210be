package rubus.executor.function.comparison;

import rubus.catalog.type.string.BpcharType;
import rubus.storage.vector.Bytes;

/// Equality of `char(n)`, which ignores blanks at the end.
final class BpcharComparisons {
    private BpcharComparisons() {}

    static boolean equal(Bytes left, Bytes right) {
        return BpcharType.withoutPadding(left).equals(BpcharType.withoutPadding(right));
    }

    static boolean notEqual(Bytes left, Bytes right) {
        return !equal(left, right);
    }
}

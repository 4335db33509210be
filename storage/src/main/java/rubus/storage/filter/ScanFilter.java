package rubus.storage.filter;

import java.util.BitSet;
import java.util.List;
import rubus.storage.vector.Vector;

/// As much of a scan's condition as can be judged from a [Zone]. `IN` is an [Or] of equalities.
///
/// A condition can be NULL, which is neither true nor false, so each node answers both questions and [Not] swaps them.
public sealed interface ScanFilter {
    /// Whether any row of the zone may satisfy the condition. If not, the zone need not be read.
    boolean mayBeTrue(Zone zone);

    boolean mayBeFalse(Zone zone);

    /// Adds the columns that the condition mentions.
    default void collectColumns(BitSet columns) {
        switch (this) {
            case Unknown _ -> {}
            case And(List<ScanFilter> operands) -> operands.forEach(operand -> operand.collectColumns(columns));
            case Or(List<ScanFilter> operands) -> operands.forEach(operand -> operand.collectColumns(columns));
            case Not(ScanFilter operand) -> operand.collectColumns(columns);
            case IsNull(Term operand) -> operand.collectColumns(columns);
            case Comparison comparison -> {
                comparison.left().collectColumns(columns);
                comparison.right().collectColumns(columns);
            }
        }
    }

    /// A condition of which nothing is known.
    record Unknown() implements ScanFilter {
        @Override
        public boolean mayBeTrue(Zone zone) {
            return true;
        }

        @Override
        public boolean mayBeFalse(Zone zone) {
            return true;
        }
    }

    record And(List<ScanFilter> operands) implements ScanFilter {
        @Override
        public boolean mayBeTrue(Zone zone) {
            return operands.stream().allMatch(operand -> operand.mayBeTrue(zone));
        }

        @Override
        public boolean mayBeFalse(Zone zone) {
            return operands.stream().anyMatch(operand -> operand.mayBeFalse(zone));
        }
    }

    record Or(List<ScanFilter> operands) implements ScanFilter {
        @Override
        public boolean mayBeTrue(Zone zone) {
            return operands.stream().anyMatch(operand -> operand.mayBeTrue(zone));
        }

        @Override
        public boolean mayBeFalse(Zone zone) {
            return operands.stream().allMatch(operand -> operand.mayBeFalse(zone));
        }
    }

    record Not(ScanFilter operand) implements ScanFilter {
        @Override
        public boolean mayBeTrue(Zone zone) {
            return operand.mayBeFalse(zone);
        }

        @Override
        public boolean mayBeFalse(Zone zone) {
            return operand.mayBeTrue(zone);
        }
    }

    record IsNull(Term operand) implements ScanFilter {
        @Override
        public boolean mayBeTrue(Zone zone) {
            return operand.mayBeNull(zone);
        }

        @Override
        public boolean mayBeFalse(Zone zone) {
            return operand.mayHaveValue(zone);
        }
    }

    /// One of the six comparisons, given by its answer when `left` is less than, equal to and greater than `right`.
    ///
    /// @param testsMembership whether `right` is held as the values of `left` are, as [Zone#mayContain] needs
    record Comparison(
            Term left,
            Term right,
            Order order,
            boolean ifLess,
            boolean ifEqual,
            boolean ifGreater,
            boolean testsMembership)
            implements ScanFilter {
        @Override
        public boolean mayBeTrue(Zone zone) {
            return mayBe(zone, ifLess, ifEqual, ifGreater);
        }

        @Override
        public boolean mayBeFalse(Zone zone) {
            return mayBe(zone, !ifLess, !ifEqual, !ifGreater);
        }

        private boolean mayBe(Zone zone, boolean less, boolean equal, boolean greater) {
            if (!left.mayHaveValue(zone) || !right.mayHaveValue(zone)) {
                return false;
            }
            Range lefts = left.range(zone);
            Range rights = right.range(zone);
            int lowest = -1;
            int highest = 1;
            if (lefts != null && rights != null) {
                lowest = order.compare(lefts.minimum(), rights.maximum());
                highest = order.compare(lefts.maximum(), rights.minimum());
            }
            return (less && lowest < 0)
                    || (greater && highest > 0)
                    || (equal && lowest <= 0 && highest >= 0 && mayBeMember(zone));
        }

        private boolean mayBeMember(Zone zone) {
            return !(testsMembership
                            && left instanceof Term.Column(int column)
                            && right instanceof Term.Constant(Vector value))
                    || zone.mayContain(column, value);
        }
    }
}

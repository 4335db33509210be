package rubus.executor.function.aggregate;

import rubus.catalog.function.Accumulator;
import rubus.catalog.type.number.FloatType;
import rubus.executor.function.number.FloatOperators;
import rubus.executor.function.number.FloatRange;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An aggregate whose state is one long, or the bits of one double, into which each value is folded.
final class LongFold extends ArrayAccumulator {
    enum Operation {
        MINIMUM(Long.MAX_VALUE),
        MAXIMUM(Long.MIN_VALUE),
        AND(-1),
        OR(0),
        XOR(0),
        FLOAT_MINIMUM(bits(Double.NaN)),
        FLOAT_MAXIMUM(bits(Double.NEGATIVE_INFINITY)),
        REAL_SUM(bits(-0.0)),
        DOUBLE_SUM(bits(-0.0)),
        /// A sum that is divided by the count at the end.
        DOUBLE_AVERAGE(bits(0));

        /// The state that leaves the first value as it is.
        private final long identity;

        Operation(long identity) {
            this.identity = identity;
        }
    }

    private final Operation operation;

    LongFold(Operation operation) {
        super(operation.identity);
        this.operation = operation;
    }

    @Override
    void addAll(int group, Vector[] arguments, Selection selection) {
        LongVector values = (LongVector) arguments[0];
        int[] rows = selection.rows();
        long state = value(group);
        if (values.isFlat() && (operation == Operation.MINIMUM || operation == Operation.MAXIMUM)) {
            update(group, extreme(state, values.slots(), selection), selection.size());
            return;
        }
        for (int i = 0; i < selection.size(); i++) {
            state = fold(state, values.get(rows[i]));
        }
        update(group, state, selection.size());
    }

    @Override
    void addEach(int[] groups, Vector[] arguments, Selection selection) {
        LongVector values = (LongVector) arguments[0];
        int[] rows = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            update(groups[rows[i]], fold(value(groups[rows[i]]), values.get(rows[i])), 1);
        }
    }

    /// The greatest is the complement of the least of the complements, so one loop finds either.
    private long extreme(long state, long[] values, Selection selection) {
        long flip = operation == Operation.MINIMUM ? 0 : -1;
        long least = state ^ flip;
        int[] rows = selection.rows();
        for (int i = 0; i < selection.size(); i++) {
            least = Math.min(least, values[rows[i]] ^ flip);
        }
        return least ^ flip;
    }

    private long fold(long state, long value) {
        return switch (operation) {
            case MINIMUM -> Math.min(state, value);
            case MAXIMUM -> Math.max(state, value);
            case AND -> state & value;
            case OR -> state | value;
            case XOR -> state ^ value;
            case FLOAT_MINIMUM -> FloatType.compare(number(state), number(value)) < 0 ? state : value;
            case FLOAT_MAXIMUM -> FloatType.compare(number(state), number(value)) > 0 ? state : value;
            case REAL_SUM -> bits(FloatRange.real(number(state) + number(value)));
            case DOUBLE_SUM, DOUBLE_AVERAGE -> bits(FloatOperators.add(number(state), number(value)));
        };
    }

    @Override
    public void merge(Accumulator other, int[] groups, int count) {
        LongFold folds = (LongFold) other;
        for (int group = 0; group < count; group++) {
            if (groups[group] >= 0) {
                update(groups[group], fold(value(groups[group]), folds.value(group)), folds.count(group));
            }
        }
    }

    @Override
    public void finish(int firstGroup, int count, Vector out) {
        LongVector results = (LongVector) out;
        for (int row = 0; row < count; row++) {
            int group = firstGroup + row;
            if (count(group) == 0) {
                results.setNull(row);
            } else if (operation == Operation.DOUBLE_AVERAGE) {
                results.setDouble(row, number(value(group)) / (double) count(group));
            } else {
                results.set(row, value(group));
            }
        }
    }

    private static double number(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static long bits(double number) {
        return Double.doubleToRawLongBits(number);
    }
}

package rubus.storage.filter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.vector.Vector;

/// A value computed from a row, of which a [Zone] gives bounds.
public sealed interface Term {
    boolean mayBeNull(Zone zone);

    boolean mayHaveValue(Zone zone);

    /// Bounds on the values that are not NULL, or null if none are known.
    @Nullable
    Range range(Zone zone);

    /// Adds the columns that the term mentions.
    default void collectColumns(BitSet columns) {
        switch (this) {
            case Column(int index) -> columns.set(index);
            case Constant _ -> {}
            case Call call -> call.operands().forEach(operand -> operand.collectColumns(columns));
        }
    }

    record Column(int index) implements Term {
        @Override
        public boolean mayBeNull(Zone zone) {
            return zone.mayHaveNulls(index);
        }

        @Override
        public boolean mayHaveValue(Zone zone) {
            return zone.mayHaveValues(index);
        }

        @Override
        public @Nullable Range range(Zone zone) {
            return zone.range(index);
        }
    }

    record Constant(Vector value) implements Term {
        @Override
        public boolean mayBeNull(Zone zone) {
            return value.isNull(0);
        }

        @Override
        public boolean mayHaveValue(Zone zone) {
            return !value.isNull(0);
        }

        @Override
        public Range range(Zone zone) {
            return Range.of(value);
        }
    }

    /// A function that is NULL just when an argument is, and that, with the other arguments fixed, only rises or only
    /// falls with each one. Sums, differences, products and casts between numbers are such.
    @FunctionalInterface
    interface Monotonic {
        /// The result; or null if there is none, as on overflow, or if it says nothing about its neighbours, as NaN.
        @Nullable
        Vector apply(Vector[] arguments);
    }

    /// Arithmetic or a cast. Its extremes are among its results for the extremes of its operands.
    ///
    /// @param order that of the results
    record Call(Monotonic function, List<Term> operands, Order order) implements Term {
        @Override
        public boolean mayBeNull(Zone zone) {
            return operands.stream().anyMatch(operand -> operand.mayBeNull(zone));
        }

        @Override
        public boolean mayHaveValue(Zone zone) {
            return operands.stream().allMatch(operand -> operand.mayHaveValue(zone));
        }

        @Override
        public @Nullable Range range(Zone zone) {
            List<Range> ranges = new ArrayList<>();
            for (Term operand : operands) {
                Range range = operand.range(zone);
                if (range == null) {
                    return null;
                }
                ranges.add(range);
            }
            List<Vector> results = new ArrayList<>();
            for (int corner = 0; corner < 1 << ranges.size(); corner++) {
                Vector[] arguments = new Vector[ranges.size()];
                for (int i = 0; i < arguments.length; i++) {
                    arguments[i] = (corner >>> i & 1) == 0
                            ? ranges.get(i).minimum()
                            : ranges.get(i).maximum();
                }
                Vector result = function.apply(arguments);
                if (result == null) {
                    return null;
                }
                results.add(result);
            }
            return new Range(Collections.min(results, order::compare), Collections.max(results, order::compare));
        }
    }
}

package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.KeyMatch;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// The inequalities of a join without keys, such as `day BETWEEN first AND last`, read as an overlap of an inner row's
/// range with an outer row's. They only narrow down the pairs, on which the whole condition is still tested.
///
/// @param starts an inner value that is at most an outer one
/// @param ends an inner value that is at least an outer one
record JoinRanges(@Nullable Inequality starts, @Nullable Inequality ends) {
    /// Fewer inner rows are as quick to try as to search.
    private static final int FEWEST_INNER_ROWS = 12;

    private record Inequality(Operand outer, Operand inner) {}

    private record Operand(Projection value, Places places) {
        Operand(Expression value, Layout layout, Scope scope) {
            this(
                    new Projection(layout.compiler(scope), List.of(value)),
                    new Places(value.type().type()));
        }

        long[] positions(Batch rows, long ifNull) {
            Vector values = value.apply(rows).column(0);
            long[] positions = new long[rows.size()];
            for (int row = 0; row < positions.length; row++) {
                positions[row] = values.isNull(row) ? ifNull : places.of(values, row);
            }
            return positions;
        }
    }

    /// Null if the join has keys, or no such inequality.
    static @Nullable JoinRanges of(Operation.HashJoin join, Layout outer, Layout inner, Scope scope) {
        Inequality starts = null;
        Inequality ends = null;
        for (Expression condition : join.keys().isEmpty() ? join.filter() : List.<Expression>of()) {
            if (!(condition instanceof Expression.Call call) || !comparesKeys(call)) {
                continue;
            }
            for (int side = 0; side < 2; side++) {
                Expression innerValue = call.arguments().get(side);
                Expression outerValue = call.arguments().get(1 - side);
                if (readsOnly(innerValue, inner, outer) && readsOnly(outerValue, outer, inner)) {
                    Inequality found = new Inequality(
                            new Operand(outerValue, outer, scope), new Operand(innerValue, inner, scope));
                    boolean innerIsLess =
                            requireNonNull(call.function().comparison()).holds(side == 0 ? -1 : 1);
                    starts = innerIsLess && starts == null ? found : starts;
                    ends = !innerIsLess && ends == null ? found : ends;
                }
            }
        }
        return starts == null && ends == null ? null : new JoinRanges(starts, ends);
    }

    /// Null if the inner rows are not worth it, or one's range cannot be computed.
    @Nullable
    RangeIndex index(Batch inner) {
        if (inner.size() < FEWEST_INNER_ROWS) {
            return null;
        }
        long[] lows = positions(starts == null ? null : starts.inner, inner, Long.MIN_VALUE);
        long[] highs = positions(ends == null ? null : ends.inner, inner, Long.MAX_VALUE);
        // Without starts, any order will do, and that of the ends is best.
        return lows == null || highs == null ? null : new RangeIndex(starts == null ? highs : lows, highs);
    }

    /// Does [RangeIndex#find] for the outer rows, unless one's range cannot be computed.
    boolean find(RangeIndex index, Batch outer, int[] firsts, int[] stops) {
        long[] from = positions(ends == null ? null : ends.outer, outer, Long.MIN_VALUE);
        long[] to = positions(starts == null ? null : starts.outer, outer, Long.MAX_VALUE);
        if (from == null || to == null) {
            return false;
        }
        index.find(from, to, firsts, stops);
        return true;
    }

    /// One bound of each row's range, or null after an error: the condition may never get as far as that.
    ///
    /// @param unbounded the position if there is no operand. NULL, which matches nothing, is at the other extreme.
    private static long @Nullable [] positions(@Nullable Operand operand, Batch rows, long unbounded) {
        if (operand == null) {
            long[] positions = new long[rows.size()];
            Arrays.fill(positions, unbounded);
            return positions;
        }
        try {
            return operand.positions(rows, ~unbounded);
        } catch (SqlException failure) {
            if (failure.state().isInterruption()) {
                throw failure;
            }
            return null;
        }
    }

    private static boolean comparesKeys(Expression.Call call) {
        Comparison comparison = call.function().comparison();
        return comparison != null
                && comparison.holds(-1) != comparison.holds(1)
                && call.function().keyMatch() == KeyMatch.EXACT
                && !Expressions.isVolatile(call)
                && !Expressions.hasSubquery(call)
                && !Expressions.callsRoutine(call);
    }

    private static boolean readsOnly(Expression value, Layout side, Layout otherSide) {
        Set<Variable> read = Expressions.variables(value);
        return side.keeping(read).width() > 0 && otherSide.keeping(read).width() == 0;
    }
}

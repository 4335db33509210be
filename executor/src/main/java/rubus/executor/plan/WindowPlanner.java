package rubus.executor.plan;

import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.type.number.IntegerType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.WindowCall;
import rubus.executor.syntax.tree.Window;

/// What the planner knows about windows.
final class WindowPlanner {
    /// Fewer rows are sorted in no time, and then come out by partition as they do in PostgreSQL.
    private static final double FEWEST_HASHED_ROWS = 5000;

    private WindowPlanner() {}

    /// `sort` puts the input in the order of the window's keys.
    static PlanNode plan(LogicalPlan.Window window, PlanNode input, UnaryOperator<PlanNode> sort) {
        double rows = input.rows();
        if (rows >= FEWEST_HASHED_ROWS
                && !window.partition().isEmpty()
                && window.calls().stream().allMatch(call -> isTotal(call, window))) {
            return input.drainingInto(new Operation.PartitionTotals(window), rows, Costs.HASHED_ROW);
        }
        PlanNode sorted = window.lastRank() == null
                ? sort.apply(input)
                : input.streamingInto(
                                new Operation.PartitionLimit(
                                        window.partition(), window.order().getFirst(), window.lastRank()),
                                rows / 2,
                                Costs.HASHED_ROW)
                        .drainingInto(new Operation.Sort(window.keys(), null), rows / 2, Costs.sortedRow(rows / 2));
        return sorted.streamingInto(
                new Operation.Window(window),
                rows,
                Costs.JOINED_ROW * window.calls().size());
    }

    /// The bound that one of the conditions above a window sets on the rank, if its calls do nothing but rank.
    static @Nullable Expression lastRank(LogicalPlan.Window window, List<Expression> conditions) {
        boolean onlyRanks = !window.order().isEmpty()
                && window.calls().stream()
                        .allMatch(call -> call.function() instanceof Function.Window function
                                && (function.kind() == Function.Window.Kind.ROW_NUMBER
                                        || function.kind() == Function.Window.Kind.RANK));
        for (Expression condition : onlyRanks ? conditions : List.<Expression>of()) {
            if (condition instanceof Expression.Call call && call.function().comparison() != null) {
                for (int side = 0; side < 2; side++) {
                    Expression rank = call.arguments().get(side);
                    Expression bound = call.arguments().get(1 - side);
                    if (!call.function().comparison().holds(side == 0 ? 1 : -1)
                            && window.calls().stream()
                                    .anyMatch(each -> each.output().equals(rank))
                            && (bound instanceof Expression.Constant || bound instanceof Expression.Parameter)
                            && bound.type().type() instanceof IntegerType) {
                        return bound;
                    }
                }
            }
        }
        return null;
    }

    /// Whether the call is an aggregate of its whole partition, in any order.
    private static boolean isTotal(WindowCall call, LogicalPlan.Window window) {
        WindowCall.Frame frame = call.frame();
        boolean unbounded = frame.start().kind() == Window.BoundKind.UNBOUNDED_PRECEDING
                && frame.end().kind() == Window.BoundKind.UNBOUNDED_FOLLOWING
                && frame.exclusion() == Window.Exclusion.NO_OTHERS;
        return call.function() instanceof Function.Aggregate function
                && (window.order().isEmpty()
                        ? (unbounded || frame.equals(WindowCall.Frame.DEFAULT))
                        : (unbounded && !function.isOrdered()));
    }

    /// Whether the condition says the same of all rows of a partition, so that it can be tested below the window.
    static boolean keepsWholePartitions(Expression condition, LogicalPlan.Window window) {
        return Expressions.variables(condition).stream()
                .allMatch(variable -> window.partition().contains(variable) || !Plans.defines(window, variable));
    }

    /// Whether a window has left the plan's rows in this order already.
    static boolean isInOrder(PlanNode plan, List<LogicalPlan.SortKey> keys) {
        return switch (plan.operation()) {
            case Operation.Window(LogicalPlan.Window window) -> Collections.indexOfSubList(window.keys(), keys) == 0;
            case Operation.Project _, Operation.Filter _ -> isInOrder(plan.input(), keys);
            default -> keys.isEmpty();
        };
    }
}

package rubus.executor.plan;

import java.util.Collections;
import java.util.List;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;

/// What the planner knows about windows.
final class WindowPlanner {
    private WindowPlanner() {}

    /// @param sorted the window's input, in the order of its keys
    static PlanNode plan(LogicalPlan.Window window, PlanNode sorted) {
        return sorted.streamingInto(
                new Operation.Window(window),
                sorted.rows(),
                Costs.JOINED_ROW * window.calls().size());
    }

    /// Whether the condition says the same of all rows of a partition, so that it can be tested below the window.
    static boolean keepsWholePartitions(Expression condition, LogicalPlan.Window window) {
        return Expressions.variables(condition).stream()
                .allMatch(variable -> window.partition().contains(variable) || !Plans.defines(window, variable));
    }

    /// Whether a window has left the plan's rows in this order already.
    static boolean isInOrder(LogicalPlan plan, List<LogicalPlan.SortKey> keys) {
        return switch (plan) {
            case LogicalPlan.Window window -> Collections.indexOfSubList(window.keys(), keys) == 0;
            case LogicalPlan.Project project -> isInOrder(project.input(), keys);
            case LogicalPlan.Filter filter -> isInOrder(filter.input(), keys);
            default -> keys.isEmpty();
        };
    }
}

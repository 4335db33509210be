package rubus.executor.plan;

import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Settings;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation.JoinType;

/// Plans joins. Inner, semi and anti joins are put in a new [JoinOrder]; most others keep their places.
final class JoinPlanner {
    private final Function<LogicalPlan, PlanNode> inputs;
    private final JoinMethods methods;
    private final Estimator estimator;

    JoinPlanner(Function<LogicalPlan, PlanNode> inputs, ScanPlanner scans, Estimator estimator, Settings settings) {
        this.inputs = inputs;
        this.methods = new JoinMethods(inputs, scans, estimator, settings);
        this.estimator = estimator;
    }

    PlanNode plan(Join join) {
        if (JoinGraph.canTakeApart(join)) {
            return new JoinOrder(new JoinGraph(join), methods, estimator).plan(inputs);
        }
        Side left = new Side(join.left(), inputs.apply(join.left()));
        if (JoinGraph.isLateral(join)) {
            return lateral(join, left);
        }
        Side right = new Side(join.right(), inputs.apply(join.right()));
        List<Expression> on = Expressions.conjuncts(join.condition());
        return methods.join(join.kind(), left, right, on, methods.rows(join.kind(), left, right, on));
    }

    /// Nested loops that keep the order of their first input, or null if the join cannot be made so.
    ///
    /// @param inOrder plans an input so that it gives the wanted order, or gives null
    @Nullable
    PlanNode planInOrder(Join join, Function<LogicalPlan, @Nullable PlanNode> inOrder) {
        if (JoinGraph.canTakeApart(join)) {
            return new JoinOrder(new JoinGraph(join), methods, estimator).planInOrder(inOrder);
        }
        PlanNode first = join.kind() == LogicalPlan.JoinKind.FULL ? null : inOrder.apply(join.left());
        if (first == null) {
            return null;
        }
        Side left = new Side(join.left(), first);
        return JoinGraph.isLateral(join)
                ? lateral(join, left)
                : methods.lookUp(join.kind(), left, join.right(), Expressions.conjuncts(join.condition()));
    }

    private PlanNode lateral(Join join, Side left) {
        Side right = new Side(join.right(), inputs.apply(join.right()));
        List<Expression> on = Expressions.conjuncts(join.condition());
        double rows = methods.rows(join.kind(), left, right, on);
        PlanNode inner = on.isEmpty()
                ? right.node()
                : right.node()
                        .streamingInto(
                                new Operation.Filter(join.condition()),
                                right.node().rows(),
                                Costs.EVALUATED_ROW);
        Set<Variable> read = Plans.outerVariables(new LogicalPlan.Filter(right.logical(), join.condition()));
        return methods.nestedLoop(JoinType.valueOf(join.kind().name()), left, inner, read, rows);
    }
}

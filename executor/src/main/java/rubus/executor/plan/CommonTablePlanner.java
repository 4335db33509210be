package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import rubus.executor.logical.CommonTable;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;

/// Plans WITH queries, and remembers how many rows each has for the plans that read it.
final class CommonTablePlanner {
    /// Nothing tells how far a recursion will go, or how its rounds will grow.
    private static final double ROUNDS = 10;

    private static final double GROWTH = 10;

    private final Function<LogicalPlan, PlanNode> inputs;
    private final Map<CommonTable, Double> sizes = new HashMap<>();

    CommonTablePlanner(Function<LogicalPlan, PlanNode> inputs) {
        this.inputs = inputs;
    }

    PlanNode with(LogicalPlan.With with) {
        LogicalPlan.Branch definition = with.definition();
        PlanNode table = inputs.apply(definition.plan());
        sizes.put(with.table(), table.rows());
        PlanNode body = inputs.apply(with.input());
        return new PlanNode(
                new Operation.With(
                        with.table(), definition.columns(), List.copyOf(Plans.outerVariables(definition.plan()))),
                List.of(body, table),
                body.rows(),
                table.startupCost() + body.startupCost(),
                table.cost() + body.cost());
    }

    PlanNode scan(LogicalPlan.CommonScan scan) {
        double rows = requireNonNull(sizes.get(scan.table()));
        return PlanNode.leaf(new Operation.CommonScan(scan), rows, rows * Costs.JOINED_ROW);
    }

    PlanNode recursion(LogicalPlan.Recursion union) {
        PlanNode seed = inputs.apply(union.seed().plan());
        sizes.put(union.working(), GROWTH * seed.rows());
        PlanNode step = inputs.apply(union.step().plan());
        return new PlanNode(
                new Operation.Recursion(union),
                List.of(seed, step),
                seed.rows() + ROUNDS * step.rows(),
                seed.startupCost(),
                seed.cost() + ROUNDS * step.cost());
    }
}

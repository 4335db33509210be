package rubus.executor.plan;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Vector;

/// Plans a statement and the subqueries in it.
public final class Planner {
    private final NodePlanner nodes;
    private final IdentityHashMap<LogicalPlan, PlanNode> subplans = new IdentityHashMap<>();

    private Planner(NodePlanner nodes) {
        this.nodes = nodes;
    }

    /// `parameters` has the client's parameters, which are not read, and then the values of the lifted literals.
    public static Plan plan(AnalyzedStatement statement, Vector[] parameters, FunctionContext context) {
        KnownValues values = new KnownValues(statement, parameters, context);
        Estimator estimator = new Estimator(values, context);
        Set<Variable> used = usedColumns(statement);
        estimator.considerSampling(used.stream()
                .flatMap(variable ->
                        Stream.ofNullable(variable instanceof Variable.Column column ? column.reference() : null))
                .collect(Collectors.toSet()));
        ScanPlanner scans = new ScanPlanner(estimator, used, context);
        Planner planner = new Planner(new NodePlanner(scans, estimator, context));

        PlanNode root = planner.nodes.plan(PushDown.apply(statement.plan()));
        if (statement.writes() && statement.returnsRows()) {
            // A write runs to its end however few of its rows the client fetches.
            root = materialized(root);
        }
        planner.planSubqueries(root);
        return new Plan(statement, root, planner.subplans, values.pinnedLiterals());
    }

    private void planSubqueries(PlanNode node) {
        Operation.expressions(node.operation()).forEach(this::planSubqueries);
        node.inputs().forEach(this::planSubqueries);
    }

    private void planSubqueries(Expression expression) {
        if (expression instanceof Expression.Subquery subquery && !subplans.containsKey(subquery.plan())) {
            PlanNode subplan = planSubquery(subquery);
            subplans.put(subquery.plan(), subplan);
            planSubqueries(subplan);
        }
        Expressions.children(expression).forEach(this::planSubqueries);
    }

    private PlanNode planSubquery(Expression.Subquery subquery) {
        LogicalPlan logical = PushDown.apply(subquery.plan());
        if (subquery instanceof Expression.Exists) {
            Expression none = Expression.Constant.nullOf(SqlType.of(Types.INT8));
            return nodes.plan(new LogicalPlan.Limit(logical, Expression.Constant.of(Types.INT8, 1), none, List.of()));
        }
        PlanNode subplan = nodes.plan(logical);
        boolean readForEachRow = subquery instanceof Expression.QuantifiedSubquery quantified
                && Plans.outerVariables(logical).isEmpty()
                && HashedSubquery.keyOf(quantified) == null;
        return readForEachRow ? materialized(subplan) : subplan;
    }

    private static PlanNode materialized(PlanNode input) {
        return input.drainingInto(new Operation.Materialize(), input.rows(), Costs.JOINED_ROW);
    }

    private static Set<Variable> usedColumns(AnalyzedStatement statement) {
        Set<Variable> used = new HashSet<>();
        statement.columns().forEach(column -> used.add(column.variable()));
        addUsed(statement.plan(), used);
        return used;
    }

    private static void addUsed(LogicalPlan plan, Set<Variable> used) {
        Plans.expressions(plan).forEach(expression -> addUsed(expression, used));
        Plans.inputs(plan).forEach(input -> addUsed(input, used));
    }

    private static void addUsed(Expression expression, Set<Variable> used) {
        switch (expression) {
            case Variable variable -> used.add(variable);
            case Expression.ScalarSubquery subquery -> {
                used.add(subquery.output());
                addUsed(subquery.plan(), used);
            }
            case Expression.Subquery subquery -> addUsed(subquery.plan(), used);
            default -> {}
        }
        Expressions.children(expression).forEach(child -> addUsed(child, used));
    }
}

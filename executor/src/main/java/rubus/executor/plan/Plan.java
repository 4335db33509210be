package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;

/// How to carry out a statement. It is immutable, so sessions share it.
///
/// @param subplans the plan of each subquery that stayed an expression, by the identity of its logical plan
/// @param pinnedLiterals the ordinals of the lifted literals whose values the estimates relied on
public record Plan(
        AnalyzedStatement statement, PlanNode root, Map<LogicalPlan, PlanNode> subplans, Set<Integer> pinnedLiterals) {
    public PlanNode subplan(Expression.Subquery subquery) {
        return requireNonNull(subplans.get(subquery.plan()));
    }

    /// The types of the client's parameters and then of the lifted literals.
    public List<SqlType> parameterTypes() {
        return Stream.concat(
                        statement.parameterTypes().stream(),
                        statement.liftedLiterals().stream().map(AnalyzedStatement.LiftedLiteral::type))
                .toList();
    }
}

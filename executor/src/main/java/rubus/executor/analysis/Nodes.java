package rubus.executor.analysis;

import java.util.List;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;

/// Makes nodes of the logical tree, leaving out those that would do nothing.
final class Nodes {
    private Nodes() {}

    static LogicalPlan filter(LogicalPlan input, Expression condition) {
        return condition.equals(Expression.Constant.TRUE) ? input : new LogicalPlan.Filter(input, condition);
    }

    static LogicalPlan crossJoin(LogicalPlan left, LogicalPlan right) {
        return left.equals(LogicalPlan.Values.singleRow())
                ? right
                : new LogicalPlan.Join(LogicalPlan.JoinKind.INNER, left, right, Expression.Constant.TRUE);
    }

    static Expression or(List<Expression> operands) {
        return switch (operands.size()) {
            case 0 -> Expression.Constant.FALSE;
            case 1 -> operands.getFirst();
            default -> new Expression.Or(List.copyOf(operands));
        };
    }

    static Expression not(boolean negated, Expression condition) {
        return negated ? new Expression.Not(condition) : condition;
    }

    static Expression coalesce(Expression first, Expression second) {
        return new Expression.Coalesce(List.of(first, second), first.type());
    }

    static Expression ifThenElse(Expression condition, Expression then, Expression otherwise) {
        return new Expression.Case(List.of(new Expression.When(condition, then)), otherwise, otherwise.type());
    }

    /// The value of an expression over a plan's only row.
    static Expression scalarSubquery(LogicalPlan plan, String name, Expression value) {
        Projector projector = new Projector(plan);
        Variable output = projector.variable(name, value);
        return new Expression.ScalarSubquery(projector.plan(), output);
    }
}

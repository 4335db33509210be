package rubus.executor.plan;

import static rubus.executor.logical.Expressions.conjunction;
import static rubus.executor.logical.Expressions.conjuncts;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Exists;
import rubus.executor.logical.Expression.Not;
import rubus.executor.logical.Expression.QuantifiedSubquery;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Filter;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.LogicalPlan.Project;
import rubus.executor.logical.LogicalPlan.Sort;
import rubus.executor.logical.Plans;

/// Turns EXISTS, NOT EXISTS and ANY into semi and anti joins, by lifting the subquery's correlated conditions out of
/// it and into the join. NOT IN stays a subquery, because NULLs make it no anti join.
final class Decorrelation {
    private final LogicalPlan outer;
    private final List<Expression> lifted = new ArrayList<>();

    private Decorrelation(LogicalPlan outer) {
        this.outer = outer;
    }

    /// The join that keeps the rows of `outer` which pass `condition`, or null if there is none.
    static @Nullable Join asJoin(LogicalPlan outer, Expression condition) {
        Decorrelation rewrite = new Decorrelation(outer);
        return switch (condition) {
            case Exists(LogicalPlan subquery) -> rewrite.join(JoinKind.SEMI, subquery);
            case Not(Exists(LogicalPlan subquery)) -> rewrite.join(JoinKind.ANTI, subquery);
            case QuantifiedSubquery(LogicalPlan subquery, Expression test) -> {
                rewrite.lifted.addAll(conjuncts(test));
                yield rewrite.join(JoinKind.SEMI, subquery);
            }
            default -> null;
        };
    }

    /// The plan less the conditions that mention `outer`, as far as they can be taken out. They are added to `lifted`.
    static LogicalPlan lift(LogicalPlan plan, LogicalPlan outer, List<Expression> lifted) {
        Decorrelation rewrite = new Decorrelation(outer);
        LogicalPlan rest = rewrite.lift(plan);
        lifted.addAll(rewrite.lifted);
        return rest;
    }

    private @Nullable Join join(JoinKind kind, LogicalPlan subquery) {
        // A volatile subquery keeps its number of runs only if it is not correlated, and so runs once either way.
        LogicalPlan inner = Plans.isVolatile(subquery) ? subquery : lift(subquery);
        Expression condition = conjunction(lifted);
        boolean joins = Plans.mentions(condition, outer)
                && !Expressions.isVolatile(condition)
                && Plans.outerVariables(inner).stream().noneMatch(variable -> Plans.defines(outer, variable));
        return joins ? new Join(kind, outer, inner, condition) : null;
    }

    private LogicalPlan lift(LogicalPlan plan) {
        return switch (plan) {
            case Filter filter -> new Filter(lift(filter.input()), lift(filter.condition()));
            case Project project -> new Project(lift(project.input()), project.assignments());
            case Sort sort -> lift(sort.input());
            case Join join
            when join.kind() == JoinKind.INNER ->
                new Join(JoinKind.INNER, lift(join.left()), lift(join.right()), lift(join.condition()));
            default -> plan;
        };
    }

    private Expression lift(Expression condition) {
        List<Expression> local = new ArrayList<>(conjuncts(condition));
        lifted.addAll(PushDown.extract(local, conjunct -> Plans.mentions(conjunct, outer)));
        return conjunction(local);
    }
}

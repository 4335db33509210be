package rubus.executor.plan;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Signature;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// Turns a correlated subquery that aggregates into a left join to its groups, so that one pass serves all outer rows.
///
/// That also aggregates rows which no outer row asks about, so only arguments that cannot well fail qualify. A subquery
/// that an index can serve is left alone.
final class ScalarDecorrelation {
    /// The aggregates that are NULL for no rows, as they are for a missing group. `count` gets a default.
    private static final Set<String> NULL_IF_EMPTY =
            Set.of("sum", "avg", "min", "max", "bool_and", "bool_or", "stddev", "variance");

    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*");

    private LogicalPlan outer;

    ScalarDecorrelation(LogicalPlan outer) {
        this.outer = outer;
    }

    /// The outer plan, with the joins for all that has been rewritten.
    LogicalPlan joined() {
        return outer;
    }

    Expression rewrite(Expression expression) {
        if (expression instanceof Expression.ScalarSubquery subquery) {
            return requireNonNullElse(isUnordered(outer) ? join(subquery) : null, subquery);
        }
        return Expressions.hasSubquery(expression) ? Expressions.mapChildren(expression, this::rewrite) : expression;
    }

    private @Nullable Expression join(Expression.ScalarSubquery subquery) {
        LogicalPlan plan = subquery.plan();
        Expression result = subquery.output();
        for (; plan instanceof LogicalPlan.Project project; plan = project.input()) {
            if (project.assignments().stream().map(Assignment::value).anyMatch(Expressions::hasSubquery)) {
                return null;
            }
            result = Expressions.substitute(
                    result, project.assignments().stream().collect(toMap(Assignment::variable, Assignment::value)));
        }
        if (!(plan instanceof LogicalPlan.Aggregate aggregate)
                || !aggregate.keys().isEmpty()
                || !aggregate.calls().stream().allMatch(ScalarDecorrelation::qualifies)
                || Plans.isVolatile(subquery.plan())) {
            return null;
        }
        List<Expression> correlated = new ArrayList<>();
        LogicalPlan input = Decorrelation.lift(aggregate.input(), outer, correlated);
        List<Assignment> keys = new ArrayList<>();
        List<Expression> on = new ArrayList<>();
        for (Expression condition : correlated) {
            Operation.JoinKey key =
                    Conditions.joinKey(condition, this::isOuter, variable -> Plans.defines(input, variable));
            Variable.Column column = key == null ? null : Conditions.column(key.inner());
            if (key == null || column == null || !Conditions.isDecidedByKeys(condition) || leadsAnIndex(column)) {
                return null;
            }
            Variable group = new Variable.Computed(column.name(), key.inner().type());
            keys.add(new Assignment(group, key.inner()));
            on.add(Expressions.mapChildren(condition, side -> side.equals(key.inner()) ? group : side));
        }
        LogicalPlan groups = new LogicalPlan.Aggregate(input, keys, aggregate.calls());
        if (keys.isEmpty() || Plans.outerVariables(groups).stream().anyMatch(this::isOuter)) {
            return null;
        }
        outer = new Join(JoinKind.LEFT, outer, groups, Expressions.conjunction(on));
        return Expressions.substitute(
                result, aggregate.calls().stream().collect(toMap(AggregateCall::output, ScalarDecorrelation::valueOf)));
    }

    private boolean isOuter(Variable variable) {
        return Plans.defines(outer, variable);
    }

    private static Expression valueOf(AggregateCall call) {
        return isCount(call)
                ? new Expression.Coalesce(
                        List.of(call.output(), Expression.Constant.of(Types.INT8, 0)),
                        call.output().type())
                : call.output();
    }

    private static boolean isCount(AggregateCall call) {
        return call.function().name().equals("count");
    }

    private static boolean qualifies(AggregateCall call) {
        return call.function().signature().schema().equals(Signature.SYSTEM_SCHEMA)
                && (isCount(call) || NULL_IF_EMPTY.contains(call.function().name()))
                && Plans.expressions(call).stream().allMatch(ScalarDecorrelation::isTame);
    }

    private static boolean isTame(Expression expression) {
        return Expressions.cannotFail(expression)
                || (expression instanceof Expression.Call call
                        && call.type().type() == Types.NUMERIC
                        && (ARITHMETIC.contains(call.function().operator())
                                || (call.function().name().equals(Types.NUMERIC.name())
                                        && call.arguments().size() == 1))
                        && call.arguments().stream().allMatch(ScalarDecorrelation::isTame));
    }

    private static boolean leadsAnIndex(Variable.Column column) {
        return column.attribute() instanceof Attribute.Value(int position)
                && column.reference().table().usableIndexes().stream()
                        .anyMatch(index -> index.isPlain() && index.columns().getFirst() == position);
    }

    /// Whether nothing above can be relying on the order of the plan's rows, which a join would lose.
    private static boolean isUnordered(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan _, Join _, LogicalPlan.Aggregate _, LogicalPlan.UnionAll _ -> true;
            case LogicalPlan.Filter filter -> isUnordered(filter.input());
            case LogicalPlan.Project project -> isUnordered(project.input());
            default -> false;
        };
    }
}

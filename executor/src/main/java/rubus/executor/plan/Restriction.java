package rubus.executor.plan;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Function;
import rubus.catalog.function.KeyMatch;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;

/// A condition that compares a column with something that does not depend on the column's row.
///
/// @param value a single value, or the array of `= ANY`
/// @param keyMatch whether the keys of the two sides can stand in for the comparison
record Restriction(
        Variable.Column column,
        Comparison comparison,
        Expression value,
        boolean anyElement,
        KeyMatch keyMatch,
        Expression condition) {
    /// @param varying the variables that change from row to row
    static @Nullable Restriction of(Expression condition, Predicate<Variable> varying) {
        return switch (condition) {
            case Call call -> {
                Comparison comparison = call.function().comparison();
                if (comparison == null) {
                    yield null;
                }
                Expression left = call.arguments().getFirst();
                Expression right = call.arguments().getLast();
                Restriction direct = of(left, call.function(), comparison, right, condition, varying);
                yield direct != null
                        ? direct
                        : of(right, call.function(), comparison.commuted(), left, condition, varying);
            }
            case ArrayComparison(Function.Scalar operator, Expression left, Expression array, boolean all)
            when !all && operator.comparison() == Comparison.EQUAL ->
                of(left, operator, Comparison.EQUAL, array, condition, varying);
            default -> null;
        };
    }

    private static @Nullable Restriction of(
            Expression subject,
            Function.Scalar operator,
            Comparison comparison,
            Expression value,
            Expression condition,
            Predicate<Variable> varying) {
        Variable.Column column = Conditions.column(subject);
        if (column == null
                || !varying.test(column)
                || Expressions.variables(value).stream().anyMatch(varying)) {
            return null;
        }
        boolean anyElement = condition instanceof ArrayComparison;
        return new Restriction(column, comparison, value, anyElement, operator.keyMatch(), condition);
    }

    boolean isLowerBound() {
        return comparison == Comparison.GREATER || comparison == Comparison.GREATER_OR_EQUAL;
    }

    boolean isUpperBound() {
        return comparison == Comparison.LESS || comparison == Comparison.LESS_OR_EQUAL;
    }

    IndexRange.Bound bound() {
        return new IndexRange.Bound(value, comparison.holds(0));
    }
}

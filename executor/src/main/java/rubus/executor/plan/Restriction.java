package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Function;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// A condition that compares a column, or an expression that is indexed, with something that does not depend on
/// the row.
///
/// @param value a single value, or the array of `= ANY`
/// @param keyMatch whether the keys of the two sides can stand in for the comparison
record Restriction(
        Expression subject,
        Comparison comparison,
        Expression value,
        boolean anyElement,
        KeyMatch keyMatch,
        Expression condition) {
    interface Subjects {
        @Nullable
        Expression of(Expression side);
    }

    /// A restriction of a column.
    ///
    /// @param varying the variables that change from row to row
    static @Nullable Restriction of(Expression condition, Predicate<Variable> varying) {
        return of(
                condition,
                side -> {
                    Variable.Column column = Conditions.column(side);
                    return column != null && varying.test(column) ? column : null;
                },
                varying);
    }

    /// @param subjects gives what one side of a comparison restricts, or null
    static @Nullable Restriction of(Expression condition, Subjects subjects, Predicate<Variable> varying) {
        return switch (condition) {
            case Call call -> {
                Comparison comparison = call.function().comparison();
                if (comparison == null) {
                    yield null;
                }
                Expression left = call.arguments().getFirst();
                Expression right = call.arguments().getLast();
                Restriction direct = of(left, call.function(), comparison, right, condition, subjects, varying);
                yield direct != null
                        ? direct
                        : of(right, call.function(), comparison.commuted(), left, condition, subjects, varying);
            }
            case ArrayComparison(Function.Scalar operator, Expression left, Expression array, boolean all)
            when !all && operator.comparison() == Comparison.EQUAL ->
                of(left, operator, Comparison.EQUAL, array, condition, subjects, varying);
            default -> null;
        };
    }

    private static @Nullable Restriction of(
            Expression side,
            Function.Scalar operator,
            Comparison comparison,
            Expression value,
            Expression condition,
            Subjects subjects,
            Predicate<Variable> varying) {
        Expression subject = Expressions.variables(value).stream().anyMatch(varying) ? null : subjects.of(side);
        if (subject == null) {
            return null;
        }
        boolean anyElement = condition instanceof ArrayComparison;
        return new Restriction(subject, comparison, value, anyElement, operator.keyMatch(), condition);
    }

    /// The keys of what is not NULL in row 0 of `known`, which is what [#value] has come to.
    List<Bytes> keysOf(Vector known) {
        if (known.isNull(0)) {
            return List.of();
        }
        DataType type = value.type().type();
        if (!anyElement) {
            return List.of(ColumnEstimate.key(type, known, 0));
        }
        DataType element = requireNonNull(type.elementType());
        Vector elements = element.newVector();
        int count = new ArrayValue(element, ((BytesVector) known).get(0)).readElements(elements);
        return IntStream.range(0, count)
                .filter(i -> !elements.isNull(i))
                .mapToObj(i -> ColumnEstimate.key(element, elements, i))
                .toList();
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

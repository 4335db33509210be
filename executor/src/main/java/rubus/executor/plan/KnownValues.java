package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.Vector;

/// Works out the values of expressions that are known while planning.
///
/// Looking at a lifted literal pins it, so that the plan is reused only for the same value.
final class KnownValues {
    private final AnalyzedStatement statement;
    private final Vector[] parameters;
    private final FunctionContext context;
    private final Set<Integer> pinned = new HashSet<>();

    KnownValues(AnalyzedStatement statement, Vector[] parameters, FunctionContext context) {
        this.statement = statement;
        this.parameters = parameters;
        this.context = context;
    }

    /// The value in row 0, or null if it is not known.
    @Nullable
    Vector of(Expression expression) {
        if (!isKnown(expression, _ -> false)) {
            return null;
        }
        try {
            return new SingleRow().evaluate(ExpressionCompiler.standalone(withLiterals(expression), context));
        } catch (SqlException failure) {
            // The error is the statement's only if some row reaches the expression.
            return null;
        }
    }

    /// Whether part of the statement is the same as an expression from the catalog. Its literals are looked at only if
    /// all else is.
    boolean isSame(Expression part, Expression stored) {
        return withoutValues(part).equals(withoutValues(stored))
                && withLiterals(part).equals(stored);
    }

    /// The keys of the values that a column is compared with; none unless they will be the same whenever the plan runs.
    List<Bytes> keys(Restriction restriction) {
        Vector value = restriction.keyMatch() == KeyMatch.EXACT && Expressions.isImmutable(restriction.value())
                ? of(restriction.value())
                : null;
        if (value == null || value.isNull(0)) {
            return List.of();
        }
        DataType type = restriction.value().type().type();
        if (!restriction.anyElement()) {
            return List.of(ColumnEstimate.key(type, value, 0));
        }
        DataType element = requireNonNull(type.elementType());
        Vector elements = element.newVector();
        int count = new ArrayValue(element, ((BytesVector) value).get(0)).readElements(elements);
        return IntStream.range(0, count)
                .filter(i -> !elements.isNull(i))
                .mapToObj(i -> ColumnEstimate.key(element, elements, i))
                .toList();
    }

    Set<Integer> pinnedLiterals() {
        return Set.copyOf(pinned);
    }

    /// Whether the expression can be evaluated now, given the values of some variables.
    boolean isKnown(Expression expression, Predicate<Variable> given) {
        return !Expressions.isVolatile(expression)
                && !Expressions.callsRoutine(expression)
                && !Expressions.contains(expression, part -> switch (part) {
                    case Variable variable -> !given.test(variable);
                    case Expression.Subquery _ -> true;
                    case Expression.Parameter parameter ->
                        parameter.index() < statement.parameterTypes().size();
                    default -> false;
                });
    }

    private Expression withoutValues(Expression expression) {
        boolean isValue = expression instanceof Expression.Constant
                || (expression instanceof Expression.Parameter && isKnown(expression, _ -> false));
        return isValue
                ? Expression.Constant.nullOf(expression.type())
                : Expressions.mapChildren(expression, this::withoutValues);
    }

    /// The expression, which must be [known][#isKnown], with constants for its lifted literals.
    Expression withLiterals(Expression expression) {
        if (!(expression instanceof Expression.Parameter(int index, SqlType type))) {
            return Expressions.mapChildren(expression, this::withLiterals);
        }
        pinned.add(statement
                .liftedLiterals()
                .get(index - statement.parameterTypes().size())
                .ordinal());
        Vector value = type.type().newVector();
        value.copy(0, parameters[index], 0);
        return new Expression.Constant(type, value);
    }
}

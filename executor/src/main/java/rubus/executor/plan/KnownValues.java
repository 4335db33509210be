package rubus.executor.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.SqlType;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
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

    /// Whether part of the statement has the keys of a column or an expression from the catalog.
    boolean isKey(Expression expression, Expression key) {
        if (key instanceof Variable) {
            return key.equals(Conditions.column(expression));
        }
        return isSame(expression, key)
                || (expression instanceof Expression.Relabel relabel
                        && Conditions.keepsKey(relabel)
                        && isKey(relabel.operand(), key));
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
        return value == null ? List.of() : restriction.keysOf(value);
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

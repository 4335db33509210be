package rubus.executor.plan;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.SqlType;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Vector;

/// Works out, for estimates, the values of expressions that are known while planning.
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
        if (Expressions.isVolatile(expression)
                || Expressions.callsRoutine(expression)
                || Expressions.contains(expression, this::isUnknown)) {
            return null;
        }
        try {
            return new SingleRow().evaluate(ExpressionCompiler.standalone(withLiterals(expression), context));
        } catch (SqlException failure) {
            // The error is the statement's only if some row reaches the expression.
            return null;
        }
    }

    Set<Integer> pinnedLiterals() {
        return Set.copyOf(pinned);
    }

    private boolean isUnknown(Expression part) {
        return part instanceof Variable
                || part instanceof Expression.Subquery
                || (part instanceof Expression.Parameter parameter
                        && parameter.index() < statement.parameterTypes().size());
    }

    private Expression withLiterals(Expression expression) {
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

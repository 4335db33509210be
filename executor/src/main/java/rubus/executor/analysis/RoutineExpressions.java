package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DATATYPE_MISMATCH;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.CastContext;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Routine;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Expression;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes what routines need beside whole statements.
public final class RoutineExpressions {
    /// A CALL.
    ///
    /// @param arguments one for each of the procedure's parameters
    public record ProcedureCall(Routine procedure, List<Expression> arguments, List<SqlType> parameterTypes) {}

    private RoutineExpressions() {}

    /// Finds the procedure that a CALL means.
    ///
    /// @param variables null outside a routine
    public static ProcedureCall call(
            ValueExpression.Call call,
            List<SqlType> parameterTypes,
            @Nullable RoutineVariables variables,
            FunctionContext context) {
        Analysis analysis = new Analysis(context, parameterTypes);
        Resolver.Invocation invocation = new CallAnalyzer(
                        analysis.expressions(Scope.ofStatement(false, variables).in(Clause.CALL)))
                .procedure(call);
        return new ProcedureCall(
                Objects.requireNonNull(invocation.function().routine()),
                invocation.arguments(),
                variables == null ? analysis.parameters.types() : variables.parameterTypes());
    }

    /// The value as an assignment casts it to a type; null if there is no such cast.
    public static @Nullable Expression assigned(Expression value, SqlType target, FunctionContext context) {
        Coercion coercion = new Analysis(context, List.of()).coercion;
        return coercion.allows(value.type().type(), target.type(), CastContext.ASSIGNMENT)
                ? coercion.assigned(
                        Operand.of(value, 0), target, () -> new SqlException(DATATYPE_MISMATCH, "no assignment cast"))
                : null;
    }
}

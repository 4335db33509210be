package rubus.executor.routine.frame;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Routine;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.RoutineExpressions;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Vector;

/// A CALL whose procedure has been found, to be run any number of times.
public final class PreparedCall {
    private final Routine procedure;
    private final FunctionContext context;
    private final Scope scope;
    private final Evaluator[] arguments;

    public PreparedCall(RoutineExpressions.ProcedureCall call, FunctionContext context) {
        this.procedure = call.procedure();
        this.context = context;
        this.scope = Scope.withoutSubqueries(context, call.parameterTypes());
        this.arguments = new ExpressionCompiler(List.of(), scope).compile(call.arguments());
    }

    /// Those of the one row that a procedure returns; null if it has no output parameters.
    public static @Nullable List<OutputColumn> columns(Routine procedure) {
        List<OutputColumn> columns = procedure.outputs().stream()
                .map(output -> new OutputColumn(output.name(), SqlType.of(output.type()), 0, 0))
                .toList();
        return columns.isEmpty() ? null : columns;
    }

    /// No snapshot is open while the procedure runs, so it may commit.
    public Result run(Vector[] parameters) {
        Vector[] values = new Vector[arguments.length];
        Transaction transaction = context.transaction();
        transaction.advanceCommand();
        try (Snapshot snapshot = transaction.statementSnapshot()) {
            transaction.setActiveSnapshot(snapshot);
            scope.start(parameters);
            for (int i = 0; i < values.length; i++) {
                values[i] = procedure.arguments().get(i).mode().isInput()
                        ? new SingleRow().evaluate(arguments[i])
                        : Types.VOID.newVector();
            }
        }
        BatchSource row = context.routines().open(procedure, values, 0);
        List<OutputColumn> columns = columns(procedure);
        return columns == null ? Result.done("CALL") : new Result.Finished("CALL", columns, row);
    }
}

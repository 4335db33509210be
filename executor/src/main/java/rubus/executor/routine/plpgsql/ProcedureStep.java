package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.executor.analysis.RoutineExpressions;
import rubus.executor.logical.Expression;
import rubus.executor.routine.frame.Bindings;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Place;
import rubus.executor.routine.frame.PreparedCall;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.tree.Invocation;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;

/// A CALL, which stores the procedure's output parameters in the variables that were passed for them.
final class ProcedureStep implements Step {
    private record Prepared(PreparedCall call, Bindings bindings, List<Place> outputs, long catalogVersion) {}

    private final Sql sql;
    private final Invocation.Call written;
    private final Frame frame;
    private @Nullable Prepared prepared;

    ProcedureStep(Sql sql, Invocation.Call written, Frame frame) {
        this.sql = sql;
        this.written = written;
        this.frame = frame;
    }

    @Override
    public @Nullable Instruction run() {
        if (prepared == null
                || !prepared.bindings.isCurrent()
                || prepared.catalogVersion != frame.context().catalog().version()) {
            prepared = prepare();
        }
        Prepared ready = prepared;
        frame.requireVolatile("CALL");
        try (Result result = frame.callingProcedure(sql, () -> ready.call.run(ready.bindings.values()))) {
            List<OutputColumn> columns = result.columns();
            Batch row = result.next();
            for (int i = 0; columns != null && row != null && i < columns.size(); i++) {
                ready.outputs.get(i).assign(columns.get(i).type(), row.column(i), 0);
            }
        }
        return null;
    }

    private Prepared prepare() {
        long version = frame.context().catalog().version();
        Bindings bindings = new Bindings(sql.symbols(), frame);
        RoutineExpressions.ProcedureCall call =
                frame.blaming(sql, () -> RoutineExpressions.call(written.call(), List.of(), bindings, frame.context()));
        List<Place> outputs = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            Routine.Argument argument = call.procedure().arguments().get(i);
            if (!argument.mode().isOutput()) {
                continue;
            }
            if (!(call.arguments().get(i) instanceof Expression.Parameter variable)) {
                String name = argument.name().isEmpty() ? Integer.toString(i + 1) : "\"" + argument.name() + "\"";
                throw new SqlException(
                        SYNTAX_ERROR,
                        "procedure parameter " + name
                                + " is an output parameter but corresponding argument is not writable");
            }
            outputs.add(bindings.place(variable.index()));
        }
        return new Prepared(new PreparedCall(call, frame.context()), bindings, outputs, version);
    }
}

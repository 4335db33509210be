package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.NO_DATA_FOUND;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.TOO_MANY_ROWS;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import rubus.executor.routine.frame.EmbeddedStatement;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.frame.RowReceiver;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.tree.Invocation;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.Plannable;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Vector;

/// Compiles the instructions that run SQL to its end.
record Statements(Interpreter interpreter, Frame frame) {
    Statements(Interpreter interpreter) {
        this(interpreter, interpreter.frame);
    }

    Step perform(Instruction.Perform perform) {
        EmbeddedStatement query = new EmbeddedStatement(perform.query(), frame);
        return Step.of(() -> {
            interpreter.rowCount = frame.read(perform.query(), query::execute, Result::drain);
            interpreter.setFound(interpreter.rowCount > 0);
        });
    }

    /// EXECUTE may drop the rows of a query, and leaves FOUND alone.
    Step run(Instruction.Run run) {
        RowQuery query = new RowQuery(run.rows(), interpreter);
        RowReceiver receiver = run.into().isEmpty() ? null : interpreter.receiver(run.into());
        boolean isWritten = run.rows() instanceof Instruction.Rows.Written;
        boolean setsFound = run.rows() instanceof Instruction.Rows.Written(Sql sql) && sql.tree() instanceof Plannable;
        boolean allowsOneRow = run.strict()
                || (run.rows() instanceof Instruction.Rows.Written(Sql sql) && sql.tree() instanceof Modification);
        return Step.of(() -> {
            List<RowQuery.Ready> statements = query.statements();
            interpreter.rowCount = 0;
            for (int i = 0; i < statements.size(); i++) {
                RowQuery.Ready statement = statements.get(i);
                boolean isLast = i == statements.size() - 1;
                interpreter.rowCount = frame.read(
                        statement.sql(),
                        statement.start(),
                        result -> receiver != null && isLast
                                ? storeFirst(result, receiver, statement, run.strict(), allowsOneRow)
                                : discard(result, isWritten));
            }
            if (setsFound) {
                interpreter.setFound(interpreter.rowCount > 0);
            }
        });
    }

    Step call(Instruction.Call call) {
        Sql sql = call.statement();
        if (!(sql.tree() instanceof Invocation.Call written)) {
            EmbeddedStatement block = new EmbeddedStatement(sql, frame);
            return Step.of(() -> frame.callingProcedure(sql, block::execute).close());
        }
        return new ProcedureStep(sql, written, frame);
    }

    private long discard(Result result, boolean mustHaveNoRows) {
        if (mustHaveNoRows && result.columns() != null) {
            SqlException error = new SqlException(SYNTAX_ERROR, "query has no destination for result data");
            throw frame.ownError(
                    result.tag(0).startsWith("SELECT")
                            ? error.hint("If you want to discard the results of a SELECT, use PERFORM instead.")
                            : error);
        }
        return result.drain();
    }

    /// Returns how many rows the statement is known to have had.
    private long storeFirst(
            Result result, RowReceiver receiver, RowQuery.Ready statement, boolean needsRow, boolean allowsOneRow) {
        List<OutputColumn> columns = result.columns();
        if (columns == null) {
            throw frame.ownError(new SqlException(SYNTAX_ERROR, "INTO used with a command that cannot return data"));
        }
        Batch rows = result.next();
        if (rows == null && needsRow) {
            throw withParameters(new SqlException(NO_DATA_FOUND, "query returned no rows"), statement);
        }
        if (rows != null && allowsOneRow) {
            Batch first = RowReceiver.newBatch(columns);
            first.append(rows, 0);
            if (rows.size() > 1 || result.next() != null) {
                throw withParameters(
                        new SqlException(TOO_MANY_ROWS, "query returned more than one row")
                                .hint("Make sure the query returns a single row, or use LIMIT 1."),
                        statement);
            }
            rows = first;
        }
        frame.recover();
        receiver.store(columns, rows, 0);
        return rows == null ? 0 : 1;
    }

    private SqlException withParameters(SqlException error, RowQuery.Ready statement) {
        List<? extends Holder> parameters = statement.parameters();
        if (interpreter.program.printsStrictParameters() && !parameters.isEmpty()) {
            error.detail(IntStream.range(0, parameters.size())
                    .mapToObj(i -> describe(parameters.get(i), i + 1))
                    .collect(Collectors.joining(", ", "parameters: ", "")));
        }
        return frame.ownError(error);
    }

    private String describe(Holder parameter, int number) {
        Vector value = parameter.value();
        return (parameter.name().isEmpty() ? "$" + number : parameter.name()) + " = "
                + (value.isNull(0)
                        ? "NULL"
                        : "'"
                                + parameter
                                        .type()
                                        .type()
                                        .format(value, 0, frame.context())
                                        .replace("'", "''") + "'");
    }
}

package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.INVALID_CURSOR_DEFINITION;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;

import java.util.List;
import java.util.function.Supplier;
import rubus.executor.routine.frame.Cell;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.EmbeddedStatement;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.routine.syntax.Symbols;
import rubus.executor.session.statement.Result;
import rubus.storage.error.SqlException;

/// A statement that a program runs: written out, put together by EXECUTE, or that of a bound cursor.
final class RowQuery {
    /// A statement with the values of its parameters, ready to start.
    record Ready(Sql sql, Supplier<Result> start, List<? extends Holder> parameters) {}

    private final Frame frame;
    private final Supplier<List<Ready>> statements;

    private final boolean forCursor;

    RowQuery(Instruction.Rows rows, Interpreter interpreter) {
        this(rows, false, interpreter);
    }

    RowQuery(Instruction.Rows rows, boolean forCursor, Interpreter interpreter) {
        this.forCursor = forCursor;
        this.frame = interpreter.frame;
        this.statements = switch (rows) {
            case Instruction.Rows.Written written -> written(written.statement());
            case Instruction.Rows.Bound bound -> bound(bound);
            case Instruction.Rows.Dynamic dynamic -> dynamic(dynamic);
        };
    }

    /// Evaluates what the statement needs. Only EXECUTE can give several statements, or none.
    List<Ready> statements() {
        return statements.get();
    }

    /// The one statement that a cursor or loop is to read.
    Ready single() {
        List<Ready> all = statements();
        if (all.size() != 1) {
            throw new SqlException(
                    INVALID_CURSOR_DEFINITION,
                    "cannot open " + (all.isEmpty() ? "empty query" : "multi-query plan") + " as cursor");
        }
        return all.getFirst();
    }

    Result openForRows() {
        return openForRows(single());
    }

    /// Starts a statement that has to return rows. The caller closes the result.
    Result openForRows(Ready statement) {
        Result result = frame.start(statement.sql, statement.start);
        if (result.columns() == null) {
            result.close();
            throw new SqlException(
                    INVALID_CURSOR_DEFINITION, "cannot open " + statement.sql.keyword() + " query as cursor");
        }
        return result;
    }

    private Supplier<List<Ready>> written(Sql sql) {
        EmbeddedStatement statement = new EmbeddedStatement(sql, frame);
        if (forCursor) {
            statement.keepAddresses();
        }
        Supplier<Result> start = statement::execute;
        return () -> List.of(new Ready(sql, start, statement.bindings().holders()));
    }

    private Supplier<List<Ready>> bound(Instruction.Rows.Bound bound) {
        List<Computation> arguments = computations(bound.arguments());
        Supplier<List<Ready>> query = written(bound.cursor().query());
        return () -> {
            for (int i = 0; i < arguments.size(); i++) {
                arguments
                        .get(i)
                        .assignTo(frame.variable(bound.cursor().parameters().get(i)));
            }
            return query.get();
        };
    }

    private Supplier<List<Ready>> dynamic(Instruction.Rows.Dynamic dynamic) {
        Computation command = new Computation(dynamic.text(), frame);
        List<Computation> arguments = computations(dynamic.arguments());
        return () -> {
            String text = command.text();
            if (text == null) {
                throw new SqlException(NULL_VALUE_NOT_ALLOWED, "query string argument of EXECUTE is null");
            }
            List<Cell> values = arguments.stream().map(Computation::copy).toList();
            try {
                return Sql.unparsed(text, Symbols.ofRoutine("")).stream()
                        .map(sql -> new Ready(sql, () -> EmbeddedStatement.executeDynamic(sql, values, frame), values))
                        .toList();
            } catch (SqlException e) {
                throw e.inQuery(text);
            }
        };
    }

    private List<Computation> computations(List<Sql> expressions) {
        return expressions.stream().map(sql -> new Computation(sql, frame)).toList();
    }
}

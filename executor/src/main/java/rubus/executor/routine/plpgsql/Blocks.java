package rubus.executor.routine.plpgsql;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Holder;
import rubus.executor.routine.frame.Host;
import rubus.executor.routine.syntax.Conditions;
import rubus.executor.routine.syntax.Declaration;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Symbol;
import rubus.storage.error.Cancellation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Compiles blocks: their variables, and their handlers.
record Blocks(Interpreter interpreter, Frame frame) {
    private record Handler(List<String> conditions, Step body) {}

    Blocks(Interpreter interpreter) {
        this(interpreter, interpreter.frame);
    }

    Step block(Instruction.Block block) {
        Runnable[] declarations =
                block.declarations().stream().map(this::declare).toArray(Runnable[]::new);
        Step plain = interpreter.sequence(block.body());
        Step body = block.exceptions() == null ? plain : guarded(plain, block.exceptions());
        return () -> {
            for (Runnable declaration : declarations) {
                declaration.run();
            }
            Instruction transfer = body.run();
            return transfer instanceof Instruction.Jump jump && jump.label() == block.label() ? null : transfer;
        };
    }

    private Runnable declare(Declaration declaration) {
        Symbol symbol = declaration.symbol();
        Holder variable = frame.define(symbol, typeOf(declaration), declaration.notNull());
        Computation initial = interpreter.optional(declaration.initial());
        AnyValue cursorName = symbol.cursor() == null ? null : AnyValue.of(Types.REFCURSOR, symbol.name());
        boolean isDomain = variable.type().type().baseType() != variable.type().type();
        int point = interpreter.point(declaration.line(), "during statement block local variable initialization");
        return () -> {
            interpreter.reach(point);
            if (initial != null) {
                initial.assignTo(variable);
            } else if (cursorName != null) {
                variable.assign(cursorName);
            } else if (isDomain) {
                variable.assignNull();
            } else {
                variable.clear();
            }
        };
    }

    private SqlType typeOf(Declaration declaration) {
        try {
            SqlType type = switch (declaration.type()) {
                case Declaration.Type.Named named ->
                    Analyzer.type(named.name(), frame.context().catalog());
                case Declaration.Type.Row row -> RoutineTypes.rowType(row.table(), frame.context());
                case Declaration.Type.Copied copied -> {
                    Symbol variable = copied.symbols().find(copied.name());
                    yield variable != null
                            ? frame.variable(variable).type()
                            : RoutineTypes.columnType(copied.name(), frame.context());
                }
            };
            if (type.type().category() == TypeCategory.PSEUDO && type.type() != Types.RECORD) {
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "variable \"" + declaration.symbol().name() + "\" has pseudo-type " + type);
            }
            return type;
        } catch (SqlException e) {
            throw e.inQuery(frame.routine().body())
                    .inContext("compilation of PL/pgSQL function \""
                            + frame.routine().name() + "\" near line " + declaration.line());
        }
    }

    private Step guarded(Step body, Instruction.Exceptions exceptions) {
        Holder state = frame.define(exceptions.state(), Types.TEXT);
        Holder message = frame.define(exceptions.message(), Types.TEXT);
        List<Handler> handlers = exceptions.handlers().stream()
                .map(handler -> new Handler(handler.conditions(), interpreter.sequence(handler.body())))
                .toList();
        return () -> {
            try {
                return inSubtransaction(body);
            } catch (SqlException error) {
                Step handler = handlerFor(error, handlers);
                state.assign(AnyValue.of(Types.TEXT, error.code()));
                message.assign(AnyValue.of(Types.TEXT, error.getMessage()));
                SqlException outer = interpreter.handled;
                interpreter.handled = error;
                try {
                    return handler.run();
                } finally {
                    interpreter.handled = outer;
                }
            }
        };
    }

    private @Nullable Instruction inSubtransaction(Step body) {
        Host.Subtransaction subtransaction = frame.stack().host().beginSubtransaction();
        boolean succeeded = false;
        try {
            Instruction transfer = body.run();
            subtransaction.commit();
            succeeded = true;
            return transfer;
        } catch (SqlException error) {
            throw frame.stack().locate(error);
        } finally {
            if (!succeeded) {
                frame.recover();
                subtransaction.abort();
            }
        }
    }

    /// Throws the error on if no handler takes it. None can keep a session alive that has been told to end.
    private Step handlerFor(SqlException error, List<Handler> handlers) {
        Cancellation cancellation = frame.context().cancellation();
        for (Handler handler : handlers) {
            if (!cancellation.isTerminated()
                    && handler.conditions.stream().anyMatch(condition -> Conditions.covers(condition, error.code()))) {
                if (error.state() == SqlState.QUERY_CANCELED) {
                    cancellation.clear();
                }
                return handler.body;
            }
        }
        throw error;
    }
}

package rubus.executor.routine.plpgsql;

import static rubus.storage.error.SqlState.ASSERT_FAILURE;
import static rubus.storage.error.SqlState.NULL_VALUE_NOT_ALLOWED;
import static rubus.storage.error.SqlState.STACKED_DIAGNOSTICS_ACCESSED_WITHOUT_ACTIVE_HANDLER;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.ClientSettings;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.builtin.Types;
import rubus.executor.routine.frame.Computation;
import rubus.executor.routine.frame.Frame;
import rubus.executor.routine.frame.Place;
import rubus.executor.routine.frame.Places;
import rubus.executor.routine.syntax.Conditions;
import rubus.executor.routine.syntax.Instruction;
import rubus.executor.routine.syntax.Instruction.RaiseOption;
import rubus.storage.error.ErrorField;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Compiles RAISE, ASSERT and GET DIAGNOSTICS.
record Reports(Interpreter interpreter, Frame frame) {
    private static final Map<RaiseOption.Name, ErrorField> FIELDS = Map.of(
            RaiseOption.Name.DETAIL, ErrorField.DETAIL,
            RaiseOption.Name.HINT, ErrorField.HINT,
            RaiseOption.Name.COLUMN, ErrorField.COLUMN,
            RaiseOption.Name.CONSTRAINT, ErrorField.CONSTRAINT,
            RaiseOption.Name.DATATYPE, ErrorField.DATA_TYPE,
            RaiseOption.Name.TABLE, ErrorField.TABLE,
            RaiseOption.Name.SCHEMA, ErrorField.SCHEMA);

    Reports(Interpreter interpreter) {
        this(interpreter, interpreter.frame);
    }

    Step raise(Instruction.Raise raise) {
        List<Computation> arguments =
                raise.arguments().stream().map(interpreter::computation).toList();
        List<Computation> options = raise.options().stream()
                .map(option -> interpreter.computation(option.value()))
                .toList();
        return Step.of(() -> {
            Map<RaiseOption.Name, String> given = new EnumMap<>(RaiseOption.Name.class);
            if (raise.condition() != null) {
                given.put(RaiseOption.Name.ERRCODE, raise.condition());
            }
            if (!raise.format().isEmpty()) {
                given.put(RaiseOption.Name.MESSAGE, format(raise.format(), arguments));
            }
            for (int i = 0; i < options.size(); i++) {
                RaiseOption.Name name = raise.options().get(i).name();
                String value = options.get(i).text();
                if (value == null) {
                    throw new SqlException(NULL_VALUE_NOT_ALLOWED, "RAISE statement option cannot be null");
                }
                if (given.put(name, value) != null) {
                    throw new SqlException(SYNTAX_ERROR, "RAISE option already specified: " + name);
                }
            }
            report(raise.severity(), given);
        });
    }

    Step rethrow() {
        return () -> {
            throw frame.stack().alreadyLocated(handled("RAISE without parameters"));
        };
    }

    Step assertion(Instruction.Assert assertion) {
        Computation condition = interpreter.computation(assertion.condition());
        Computation message = interpreter.optional(assertion.message());
        return Step.of(() -> {
            if (frame.context().settings().get(ClientSettings.CHECK_ASSERTS) && !condition.holds()) {
                throw new SqlException(
                        ASSERT_FAILURE,
                        Objects.requireNonNullElse(message == null ? null : message.text(), "assertion failed"));
            }
        });
    }

    Step diagnose(Instruction.Diagnose diagnose) {
        List<Place> places = diagnose.items().stream()
                .map(item -> Places.of(item.destination(), frame))
                .toList();
        return Step.of(() -> {
            for (int i = 0; i < places.size(); i++) {
                Instruction.Diagnostic.Item item = diagnose.items().get(i).item();
                places.get(i)
                        .assign(
                                item == Instruction.Diagnostic.Item.ROW_COUNT
                                        ? AnyValue.of(Types.INT8, interpreter.rowCount)
                                        : AnyValue.of(Types.TEXT, text(item)));
            }
        });
    }

    private String text(Instruction.Diagnostic.Item item) {
        return switch (item) {
            case ROW_COUNT -> Long.toString(interpreter.rowCount);
            case PG_CONTEXT -> frame.stack().describe();
            case RETURNED_SQLSTATE -> diagnosed().code();
            case MESSAGE_TEXT -> String.valueOf(diagnosed().getMessage());
            case COLUMN_NAME -> field(ErrorField.COLUMN);
            case CONSTRAINT_NAME -> field(ErrorField.CONSTRAINT);
            case PG_DATATYPE_NAME -> field(ErrorField.DATA_TYPE);
            case TABLE_NAME -> field(ErrorField.TABLE);
            case SCHEMA_NAME -> field(ErrorField.SCHEMA);
            case PG_EXCEPTION_DETAIL -> field(ErrorField.DETAIL);
            case PG_EXCEPTION_HINT -> field(ErrorField.HINT);
            case PG_EXCEPTION_CONTEXT -> field(ErrorField.CONTEXT);
        };
    }

    private String field(ErrorField field) {
        return diagnosed().fields().getOrDefault(field, "");
    }

    private SqlException diagnosed() {
        return handled("GET STACKED DIAGNOSTICS");
    }

    private SqlException handled(String statement) {
        SqlException error = interpreter.handled;
        if (error == null) {
            throw new SqlException(
                    STACKED_DIAGNOSTICS_ACCESSED_WITHOUT_ACTIVE_HANDLER,
                    statement + " cannot be used outside an exception handler");
        }
        return error;
    }

    private static String format(List<String> pieces, List<Computation> arguments) {
        StringBuilder message = new StringBuilder(pieces.getFirst());
        for (int i = 0; i < arguments.size(); i++) {
            message.append(Objects.requireNonNullElse(arguments.get(i).text(), "<NULL>"))
                    .append(pieces.get(i + 1));
        }
        return message.toString();
    }

    private void report(Notice.@Nullable Severity severity, Map<RaiseOption.Name, String> given) {
        SqlState usual = severity == null
                ? SqlState.RAISE_EXCEPTION
                : severity == Notice.Severity.WARNING ? SqlState.WARNING : SqlState.SUCCESSFUL_COMPLETION;
        String condition = given.getOrDefault(RaiseOption.Name.ERRCODE, usual.code());
        String code = Conditions.isCode(condition)
                ? condition
                : Conditions.codes(condition).getFirst();
        String message = given.getOrDefault(RaiseOption.Name.MESSAGE, condition);
        Map<ErrorField, String> fields = new EnumMap<>(ErrorField.class);
        given.forEach((name, value) -> {
            if (FIELDS.containsKey(name)) {
                fields.put(FIELDS.get(name), value);
            }
        });
        if (severity == null) {
            SqlException error = SqlException.withCode(
                    code.equals(SqlState.SUCCESSFUL_COMPLETION.code()) ? usual.code() : code, message);
            fields.forEach(error::with);
            throw error;
        }
        fields.put(ErrorField.CONTEXT, frame.stack().describe());
        frame.context().notice(new Notice(severity, code, message, fields));
    }
}

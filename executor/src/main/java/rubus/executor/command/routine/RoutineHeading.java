package rubus.executor.command.routine;

import static rubus.storage.error.SqlState.INVALID_FUNCTION_DEFINITION;
import static rubus.storage.error.SqlState.TOO_MANY_ARGUMENTS;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Routine.Argument;
import rubus.catalog.function.Routine.Mode;
import rubus.catalog.function.RoutineFunctions;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.command.common.CommandContext;
import rubus.executor.deparse.StoredExpressions;
import rubus.executor.syntax.tree.RoutineCommand;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Works out and checks the parameters and the result that CREATE FUNCTION or CREATE PROCEDURE gives a routine.
final class RoutineHeading {
    private static final int MAX_ARGUMENTS = 100;

    private final RoutineCommand.Create statement;
    private final CommandContext context;
    private final boolean isProcedure;
    private final List<Argument> arguments = new ArrayList<>();

    RoutineHeading(RoutineCommand.Create statement, CommandContext context) {
        this.statement = statement;
        this.context = context;
        this.isProcedure = statement.kind() == RoutineCommand.Kind.PROCEDURE;
        statement.parameters().forEach(this::add);
        if (arguments.stream().filter(each -> each.mode().isInput()).count() > MAX_ARGUMENTS) {
            throw new SqlException(
                    TOO_MANY_ARGUMENTS, "functions cannot have more than " + MAX_ARGUMENTS + " arguments");
        }
        arguments.stream().filter(each -> each.mode().isOutput()).forEach(each -> requireDetermined(each.type()));
    }

    static Mode mode(RoutineCommand.Parameter parameter) {
        return parameter.mode().isEmpty()
                ? Mode.IN
                : Mode.valueOf(parameter.mode().toUpperCase(Locale.ROOT));
    }

    static DataType type(RoutineCommand.Type type, CommandContext context) {
        return switch (type) {
            case RoutineCommand.Type.Named named ->
                Analyzer.type(named.name(), context.catalog()).type();
            case RoutineCommand.Type.OfColumn column -> {
                DataType found = RoutineTypes.columnType(column.name(), context).type();
                context.notice(Notice.notice(
                        "type reference " + String.join(".", column.name()) + "%TYPE converted to " + found));
                yield found;
            }
        };
    }

    /// Fails unless a routine may take the place of one with the same name and inputs, which callers rely on.
    static void checkReplacement(Routine old, Routine routine, String signature) {
        if (old.isProcedure() != routine.isProcedure()) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "cannot change routine kind")
                    .detail("\"" + old.name() + "\" is a " + old.noun() + ".");
        }
        SqlException error = incompatibility(old, routine);
        if (error != null) {
            throw error.hint("Use DROP " + old.noun().toUpperCase(Locale.ROOT) + " " + signature + " first.");
        }
    }

    List<Argument> arguments() {
        return List.copyOf(arguments);
    }

    DataType result() {
        List<Argument> outputs =
                arguments.stream().filter(each -> each.mode().isOutput()).toList();
        if (isProcedure) {
            return outputs.isEmpty() ? Types.VOID : Types.RECORD;
        }
        DataType implied = outputs.isEmpty()
                ? null
                : outputs.size() == 1 ? outputs.getFirst().type() : Types.RECORD;
        DataType result = statement.result() == null ? implied : type(statement.result(), context);
        if (result == null) {
            throw invalid("function result type must be specified");
        }
        if (implied != null && result != implied) {
            throw invalid("function result type must be " + implied + " because of OUT parameters");
        }
        requireDetermined(result);
        return result;
    }

    private static @Nullable SqlException incompatibility(Routine old, Routine routine) {
        if (old.result() != routine.result() || old.returnsSet() != routine.returnsSet()) {
            return invalid(
                    old.isProcedure()
                            ? "cannot change whether a procedure has output parameters"
                            : "cannot change return type of existing function");
        }
        if (old.result() == Types.RECORD && !old.outputs().equals(routine.outputs())) {
            return invalid("cannot change return type of existing function")
                    .detail("Row type defined by OUT parameters is different.");
        }
        for (int i = 0; i < old.inputs().size(); i++) {
            Argument before = old.inputs().get(i);
            Argument after = routine.inputs().get(i);
            if (!before.name().isEmpty() && !before.name().equals(after.name())) {
                return invalid("cannot change name of input parameter \"" + before.name() + "\"");
            }
            if (before.defaultValue() != null && after.defaultValue() == null) {
                return invalid("cannot remove parameter defaults from existing function");
            }
        }
        return null;
    }

    private void add(RoutineCommand.Parameter parameter) {
        Mode mode = mode(parameter);
        DataType type = type(parameter.type(), context);
        if (any(earlier -> earlier.mode() == Mode.VARIADIC) && (mode.isInput() || isProcedure)) {
            throw invalid("VARIADIC parameter must be the last " + (mode.isInput() ? "input " : "") + "parameter");
        }
        if (mode == Mode.VARIADIC && RoutineFunctions.variadicElement(type) == null) {
            throw invalid("VARIADIC parameter must be an array");
        }
        if (mode == Mode.TABLE && any(earlier -> earlier.mode() == Mode.OUT || earlier.mode() == Mode.INOUT)) {
            throw new SqlException(SqlState.SYNTAX_ERROR, "OUT and INOUT arguments aren't allowed in TABLE functions");
        }
        if (!parameter.name().isEmpty()
                && any(earlier -> earlier.name().equals(parameter.name())
                        && ((earlier.mode().isInput() && mode.isInput())
                                || (earlier.mode().isOutput() && mode.isOutput())))) {
            throw invalid("parameter name \"" + parameter.name() + "\" used more than once");
        }
        arguments.add(new Argument(parameter.name(), mode, type, defaultOf(parameter.defaultValue(), mode, type)));
    }

    private @Nullable StoredExpression defaultOf(@Nullable ValueExpression value, Mode mode, DataType type) {
        if (value != null) {
            if (!mode.isInput()) {
                throw invalid("only input parameters can have default values");
            }
            return new StoredExpressions(context).ofParameterDefault(value, type);
        }
        if ((mode.isInput() || isProcedure) && any(earlier -> earlier.defaultValue() != null)) {
            throw invalid(
                    mode.isInput()
                            ? "input parameters after one with a default value must also have defaults"
                            : "procedure OUT parameters cannot appear after one with a default value");
        }
        return null;
    }

    private void requireDetermined(DataType result) {
        if (RoutineTypes.isPolymorphic(result)
                && !any(each -> each.mode().isInput() && RoutineTypes.determines(each.type(), result))) {
            throw invalid("cannot determine result data type")
                    .detail("A result of type " + result
                            + " requires at least one input of the same family of polymorphic types.");
        }
    }

    private boolean any(Predicate<Argument> test) {
        return arguments.stream().anyMatch(test);
    }

    static SqlException invalid(String message) {
        return new SqlException(INVALID_FUNCTION_DEFINITION, message);
    }
}

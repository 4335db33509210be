package rubus.executor.deparse;

import static rubus.catalog.function.Volatility.STABLE;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Routine.Argument;
import rubus.catalog.function.Routine.Mode;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.Signature;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.setting.NameList;
import rubus.catalog.setting.Setting;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.function.catalog.FunctionNames;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The functions that show a function's definition, or parts of it, as SQL.
public final class RoutineText {
    /// What users' routines and built-in functions both have.
    private record Heading(List<Argument> arguments, DataType result, boolean returnsSet, boolean isProcedure) {}

    private RoutineText() {}

    @ScalarFunction(name = "pg_get_function_arguments", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String arguments(FunctionContext context, int oid) {
        Heading heading = heading(context, oid);
        return heading == null ? null : arguments(heading, true, context);
    }

    @ScalarFunction(
            name = "pg_get_function_identity_arguments",
            arguments = "oid",
            returns = "text",
            volatility = STABLE)
    static @Nullable String identityArguments(FunctionContext context, int oid) {
        Heading heading = heading(context, oid);
        return heading == null ? null : arguments(heading, false, context);
    }

    @ScalarFunction(name = "pg_get_function_result", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String result(FunctionContext context, int oid) {
        Heading heading = heading(context, oid);
        if (heading == null || heading.isProcedure) {
            return null;
        }
        String columns = heading.arguments.stream()
                .filter(argument -> argument.mode() == Mode.TABLE)
                .map(argument -> nameAndType(argument, context))
                .collect(Collectors.joining(", "));
        return columns.isEmpty()
                ? (heading.returnsSet ? "SETOF " : "") + typeName(heading.result, context)
                : "TABLE(" + columns + ")";
    }

    /// The default of a parameter, which is numbered from 1 among those of every mode.
    @ScalarFunction(
            name = "pg_get_function_arg_default",
            arguments = {"oid", "int4"},
            returns = "text",
            volatility = STABLE)
    static @Nullable String argumentDefault(FunctionContext context, int oid, int number) {
        Heading heading = heading(context, oid);
        return heading == null || number < 1 || number > heading.arguments.size()
                ? null
                : defaultOf(heading.arguments.get(number - 1), context);
    }

    @ScalarFunction(name = "pg_get_function_sqlbody", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String standardBody(FunctionContext context, int oid) {
        Routine routine = context.routines().byOid(oid);
        return routine == null || !routine.hasStandardBody() ? null : routine.body();
    }

    @ScalarFunction(name = "pg_get_functiondef", arguments = "oid", returns = "text", volatility = STABLE)
    static @Nullable String definition(FunctionContext context, int oid) {
        Routine routine = context.routines().byOid(oid);
        Function builtIn = context.functions().byOid(oid);
        if (routine != null) {
            return firstLines(
                            routine.signature(),
                            routine.noun(),
                            routine.language().sqlName(),
                            context) + traits(routine, context) + body(routine) + "\n";
        }
        if (builtIn instanceof Function.Aggregate) {
            throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "\"" + builtIn.name() + "\" is an aggregate function");
        }
        return builtIn == null
                ? null
                : firstLines(builtIn.signature(), "function", "internal", context) + " " + builtIn.volatility()
                        + "\nAS $function$" + builtIn.name() + "$function$\n";
    }

    private static String firstLines(Signature signature, String noun, String language, FunctionContext context) {
        String result = result(context, signature.oid());
        return "CREATE OR REPLACE %s %s.%s(%s)\n%s LANGUAGE %s\n"
                .formatted(
                        noun.toUpperCase(Locale.ROOT),
                        Keywords.quoteIdentifier(signature.schema()),
                        Keywords.quoteIdentifier(signature.name()),
                        arguments(context, signature.oid()),
                        result == null ? "" : " RETURNS " + result + "\n",
                        language);
    }

    private static String traits(Routine routine, FunctionContext context) {
        Routine.Traits traits = routine.traits();
        Routine.Traits usual = Routine.Traits.defaults(routine.returnsSet());
        String words = (traits.volatility() == usual.volatility() ? "" : " " + traits.volatility())
                + (traits.parallel() == usual.parallel()
                        ? ""
                        : traits.parallel() == 's' ? " PARALLEL SAFE" : " PARALLEL RESTRICTED")
                + (traits.isStrict() ? " STRICT" : "")
                + (traits.runsAsOwner() ? " SECURITY DEFINER" : "")
                + (traits.isLeakproof() ? " LEAKPROOF" : "")
                + (traits.cost() == usual.cost()
                        ? ""
                        : " COST " + AnyValue.of(Types.FLOAT4, traits.cost()).format(context))
                + (traits.rows() == usual.rows()
                        ? ""
                        : " ROWS " + AnyValue.of(Types.FLOAT4, traits.rows()).format(context));
        StringBuilder text = new StringBuilder(words.isEmpty() ? "" : words + "\n");
        traits.settings().forEach((name, value) -> {
            Setting<?> setting = context.settings().find(name);
            List<String> items = setting != null && setting.is(Setting.Trait.NAME_LIST) && !value.isEmpty()
                    ? NameList.parse(name, value)
                    : List.of(value);
            text.append(" SET ")
                    .append(Keywords.quoteIdentifier(name))
                    .append(" TO ")
                    .append(items.stream().map(DefinitionText::literal).collect(Collectors.joining(", ")))
                    .append('\n');
        });
        return text.toString();
    }

    private static String body(Routine routine) {
        if (routine.hasStandardBody()) {
            return routine.body();
        }
        String tag = "$" + routine.noun();
        while (routine.body().contains(tag)) {
            tag += "x";
        }
        return "AS " + tag + "$" + routine.body() + tag + "$";
    }

    private static String arguments(Heading heading, boolean withDefaults, FunctionContext context) {
        return heading.arguments.stream()
                .filter(argument -> argument.mode() != Mode.TABLE)
                .map(argument -> (argument.mode() == Mode.IN && !heading.isProcedure ? "" : argument.mode() + " ")
                        + nameAndType(argument, context)
                        + (withDefaults && argument.defaultValue() != null
                                ? " DEFAULT " + defaultOf(argument, context)
                                : ""))
                .collect(Collectors.joining(", "));
    }

    private static String nameAndType(Argument argument, FunctionContext context) {
        return (argument.name().isEmpty() ? "" : Keywords.quoteIdentifier(argument.name()) + " ")
                + typeName(argument.type(), context);
    }

    private static @Nullable String defaultOf(Argument argument, FunctionContext context) {
        return argument.defaultValue() == null
                ? null
                : new StoredExpressions(context).show(argument.defaultValue(), List.of(), false);
    }

    private static String typeName(DataType type, FunctionContext context) {
        return context.catalog().typeName(SqlType.of(type));
    }

    private static @Nullable Heading heading(FunctionContext context, int oid) {
        Function function = context.functions().byOid(oid);
        Routine routine = function == null ? context.routines().byOid(oid) : null;
        if (routine != null) {
            return new Heading(routine.arguments(), routine.result(), routine.returnsSet(), routine.isProcedure());
        }
        return FunctionNames.byOid(context, oid)
                .map(signature -> heading(signature, function))
                .orElse(null);
    }

    private static Heading heading(Signature signature, @Nullable Function function) {
        List<Argument> arguments = new ArrayList<>();
        for (Parameter parameter : signature.parameters()) {
            boolean isVariadic = signature.variadic()
                    && arguments.size() == signature.parameters().size() - 1;
            DataType type = isVariadic
                    ? Objects.requireNonNullElse(parameter.type().arrayType(), parameter.type())
                    : parameter.type();
            String value = parameter.defaultText();
            arguments.add(new Argument(
                    parameter.name(),
                    isVariadic ? Mode.VARIADIC : Mode.IN,
                    type,
                    value == null
                            ? null
                            : new StoredExpression(DefinitionText.literal(value) + "::" + type.displayName())));
        }
        if (function instanceof Function.SetReturning set) {
            set.columns().stream()
                    .filter(column -> !column.name().isEmpty())
                    .forEach(column -> arguments.add(new Argument(column.name(), Mode.OUT, column.type(), null)));
        }
        return new Heading(
                arguments,
                signature.result(),
                function instanceof Function.SetReturning set && set.returnsSet(),
                false);
    }
}

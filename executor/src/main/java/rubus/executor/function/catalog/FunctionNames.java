package rubus.executor.function.catalog;

import static rubus.storage.error.SqlState.AMBIGUOUS_FUNCTION;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Signature;
import rubus.catalog.generated.SupportFunction;
import rubus.catalog.schema.Namespace;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;

/// The text forms of `regproc` and `regprocedure`.
public final class FunctionNames {
    private static final Pattern SIGNATURE =
            Pattern.compile("((?:\"[^\"]*+\"|[^\"(]++)*+)\\((.*)\\)\\s*", Pattern.DOTALL);

    private FunctionNames() {}

    public static Optional<Signature> byOid(FunctionContext context, int oid) {
        Routine routine = context.routines().byOid(oid);
        if (routine != null) {
            return Optional.of(routine.signature());
        }
        Function function = context.functions().byOid(oid);
        return function != null
                ? Optional.of(function.signature())
                : Optional.ofNullable(context.supportFunctions().get(oid));
    }

    static Signature byName(FunctionContext context, String text) {
        List<Signature> found = named(context, Parser.parseQualifiedName(text));
        if (found.size() > 1) {
            throw new SqlException(AMBIGUOUS_FUNCTION, "more than one function named \"" + text + "\"");
        }
        return found.stream().findFirst().orElseThrow(() -> undefined(text));
    }

    /// The name before the parentheses, and then each type name inside them.
    static List<String> partsOf(String text) {
        Matcher parts = SIGNATURE.matcher(text);
        if (!parts.matches()) {
            throw new SqlException(
                    INVALID_TEXT_REPRESENTATION,
                    "expected a " + (text.contains("(") ? "right" : "left") + " parenthesis");
        }
        return Stream.concat(Stream.of(parts.group(1)), typeNames(parts.group(2)).stream())
                .toList();
    }

    static Signature bySignature(FunctionContext context, String text) {
        List<String> parts = partsOf(text);
        List<DataType> types = parts.stream()
                .skip(1)
                .map(name -> ObjectNames.type(context.catalog(), Parser.parseTypeName(name)))
                .toList();
        return named(context, Parser.parseQualifiedName(parts.getFirst())).stream()
                .filter(each -> types(each).equals(types))
                .findFirst()
                .orElseThrow(() -> undefined(text));
    }

    /// The name alone if that finds just this function, and otherwise with its schema.
    static String name(FunctionContext context, Signature function) {
        return qualified(
                function, !named(context, QualifiedName.of(function.name(), 0)).equals(List.of(function)));
    }

    public static String signature(FunctionContext context, Signature function) {
        return function.parameters().stream()
                .map(parameter -> context.catalog().typeName(parameter.type()))
                .collect(Collectors.joining(",", qualified(function, !isVisible(context, function)) + "(", ")"));
    }

    /// Whether the name and the parameter types alone find it.
    public static boolean isVisible(FunctionContext context, Signature function) {
        return named(context, QualifiedName.of(function.name(), 0)).stream()
                .anyMatch(each -> each.oid() == function.oid());
    }

    static List<DataType> types(Signature function) {
        return function.parameters().stream().map(Parameter::type).toList();
    }

    private static List<Signature> named(FunctionContext context, QualifiedName name) {
        context.catalog().checkDatabase(name.database(), name.toString());
        context.catalog().requireUsage(name.schema());
        List<Function> callable = context.functions().functions(name.name());
        Stream<Signature> builtIn = callable.isEmpty()
                ? SupportFunction.all(context).filter(each -> each.name().equals(name.name()))
                : callable.stream().map(Function::signature);
        List<Signature> all = Stream.concat(
                        builtIn, context.routines().named(name.name()).stream().map(Routine::signature))
                .toList();
        List<String> schemas = name.schema() != null
                ? List.of(name.schema())
                : context.catalog().searchPath(true).stream()
                        .map(Namespace::name)
                        .toList();
        Map<List<DataType>, Signature> visible = new LinkedHashMap<>();
        for (String schema : schemas) {
            all.stream()
                    .filter(each -> each.schema().equals(schema))
                    .forEach(each -> visible.putIfAbsent(types(each), each));
        }
        return List.copyOf(visible.values());
    }

    /// Splits at the commas that are not among a type's modifiers.
    private static List<String> typeNames(String list) {
        List<String> names = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i < list.length(); i++) {
            char next = list.charAt(i);
            depth += (next == '(' ? 1 : 0) - (next == ')' ? 1 : 0);
            if (next == ',' && depth == 0) {
                names.add(list.substring(start, i));
                start = i + 1;
            }
        }
        if (!list.isBlank()) {
            names.add(list.substring(start));
        }
        return names;
    }

    private static String qualified(Signature function, boolean withSchema) {
        return (withSchema ? Keywords.quoteIdentifier(function.schema()) + "." : "")
                + Keywords.quoteIdentifier(function.name());
    }

    private static SqlException undefined(String text) {
        return new SqlException(UNDEFINED_FUNCTION, "function \"" + text + "\" does not exist");
    }
}

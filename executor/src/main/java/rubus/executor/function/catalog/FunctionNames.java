package rubus.executor.function.catalog;

import static rubus.storage.error.SqlState.AMBIGUOUS_FUNCTION;
import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Parameter;
import rubus.catalog.function.Signature;
import rubus.catalog.generated.SupportFunction;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;

/// The text forms of `regproc` and `regprocedure`.
final class FunctionNames {
    private static final Pattern SIGNATURE =
            Pattern.compile("((?:\"[^\"]*+\"|[^\"(]++)*+)\\((.*)\\)\\s*", Pattern.DOTALL);

    private FunctionNames() {}

    static Optional<Signature> byOid(FunctionContext context, int oid) {
        Function function = context.functions().byOid(oid);
        return function != null
                ? Optional.of(function.signature())
                : SupportFunction.all(context).filter(each -> each.oid() == oid).findFirst();
    }

    static Signature byName(FunctionContext context, String text) {
        List<Signature> found = named(context, Parser.parseQualifiedName(text));
        if (found.size() > 1) {
            throw new SqlException(AMBIGUOUS_FUNCTION, "more than one function named \"" + text + "\"");
        }
        return found.stream().findFirst().orElseThrow(() -> undefined(text));
    }

    static Signature bySignature(FunctionContext context, String text) {
        Matcher parts = SIGNATURE.matcher(text);
        if (!parts.matches()) {
            throw new SqlException(
                    INVALID_TEXT_REPRESENTATION,
                    "expected a " + (text.contains("(") ? "right" : "left") + " parenthesis");
        }
        List<DataType> types = typeNames(parts.group(2)).stream()
                .map(name -> ObjectNames.type(context.catalog(), Parser.parseTypeName(name)))
                .toList();
        return named(context, Parser.parseQualifiedName(parts.group(1))).stream()
                .filter(each ->
                        each.parameters().stream().map(Parameter::type).toList().equals(types))
                .findFirst()
                .orElseThrow(() -> undefined(text));
    }

    /// The name alone if that finds just this function, and otherwise with its schema.
    static String name(FunctionContext context, Signature function) {
        return qualified(
                function, !named(context, QualifiedName.of(function.name(), 0)).equals(List.of(function)));
    }

    static String signature(FunctionContext context, Signature function) {
        return function.parameters().stream()
                .map(parameter -> parameter.type().displayName())
                .collect(Collectors.joining(",", qualified(function, !isVisible(context, function)) + "(", ")"));
    }

    static boolean isVisible(FunctionContext context, Signature function) {
        return context.catalog().searchPath(true).stream()
                .anyMatch(schema -> schema.name().equals(function.schema()));
    }

    private static List<Signature> named(FunctionContext context, QualifiedName name) {
        context.catalog().checkDatabase(name.database(), name.toString());
        List<Function> callable = context.functions().functions(name.name());
        Stream<Signature> candidates = callable.isEmpty()
                ? SupportFunction.all(context).filter(each -> each.name().equals(name.name()))
                : callable.stream().map(Function::signature);
        return candidates
                .filter(each -> name.schema() == null
                        ? isVisible(context, each)
                        : each.schema().equals(name.schema()))
                .toList();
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

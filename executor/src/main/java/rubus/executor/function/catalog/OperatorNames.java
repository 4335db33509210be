package rubus.executor.function.catalog;

import static rubus.storage.error.SqlState.AMBIGUOUS_FUNCTION;
import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Signature;
import rubus.catalog.type.DataType;
import rubus.executor.syntax.Parser;
import rubus.storage.error.SqlException;

/// The text forms of `regoper` and `regoperator`. Every operator is in `pg_catalog`.
final class OperatorNames {
    private static final String QUALIFIER = Signature.SYSTEM_SCHEMA + ".";

    private OperatorNames() {}

    static Optional<Function.Scalar> byOid(FunctionContext context, int oid) {
        return context.functions().all().stream()
                .filter(function -> function instanceof Function.Scalar scalar
                        && !scalar.operator().isEmpty()
                        && scalar.operatorOid() == oid)
                .map(Function.Scalar.class::cast)
                .findFirst();
    }

    static Function.Scalar byName(FunctionContext context, String text) {
        List<Function.Scalar> found = named(context, text);
        if (found.size() > 1) {
            throw new SqlException(AMBIGUOUS_FUNCTION, "more than one operator named " + text);
        }
        return found.stream().findFirst().orElseThrow(() -> undefined(text));
    }

    /// A prefix operator has NONE for its left operand.
    static Function.Scalar bySignature(FunctionContext context, String text) {
        List<String> parts = FunctionNames.partsOf(text);
        List<DataType> types = parts.stream()
                .skip(1)
                .filter(name -> !name.strip().equalsIgnoreCase("none"))
                .map(name -> ObjectNames.type(context.catalog(), Parser.parseTypeName(name)))
                .toList();
        return named(context, parts.getFirst()).stream()
                .filter(operator -> FunctionNames.types(operator.signature()).equals(types))
                .findFirst()
                .orElseThrow(() -> undefined(text));
    }

    /// The symbol alone if that finds just this operator.
    static String name(FunctionContext context, Function.Scalar operator) {
        return (named(context, operator.operator()).size() == 1 ? "" : QUALIFIER) + operator.operator();
    }

    static String signature(Function.Scalar operator) {
        List<DataType> types = FunctionNames.types(operator.signature());
        return operator.operator() + "("
                + (types.size() == 1 ? "NONE" : types.getFirst().displayName()) + ","
                + types.getLast().displayName() + ")";
    }

    private static List<Function.Scalar> named(FunctionContext context, String text) {
        String name = text.strip();
        String symbol = name.startsWith(QUALIFIER) ? name.substring(QUALIFIER.length()) : name;
        return Stream.of(1, 2)
                .flatMap(operands -> context.functions().operators(symbol, operands).stream())
                .toList();
    }

    private static SqlException undefined(String text) {
        return new SqlException(UNDEFINED_FUNCTION, "operator does not exist: " + text);
    }
}

package rubus.executor.plan;

import java.util.List;
import java.util.function.Predicate;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;

/// Turns `LIKE 'abc%'` into the range of strings that can match, which an index can search.
final class PrefixRanges {
    private PrefixRanges() {}

    /// The conditions that follow from one, if it is a LIKE with a known pattern.
    ///
    /// @param isIndexed whether bounds on an expression would be of use
    static List<Expression> of(
            Expression condition, Predicate<Expression> isIndexed, KnownValues values, FunctionRegistry functions) {
        if (!(condition instanceof Expression.Call like)
                || !like.function().operator().equals("~~")
                || !like.function().equals(operator("~~", functions))) {
            return List.of();
        }
        Expression text = like.arguments().getFirst();
        Expression written = like.arguments().getLast();
        if (!isIndexed.test(text)
                || !Expressions.isImmutable(written)
                || !(values.of(written) instanceof BytesVector pattern)
                || pattern.isNull(0)) {
            return List.of();
        }
        String prefix = prefix(pattern.getString(0));
        if (prefix.isEmpty()) {
            return List.of();
        }
        Expression from = comparison(text, ">=", prefix, functions);
        int last = prefix.codePointBefore(prefix.length());
        if (last == Character.MAX_CODE_POINT) {
            return List.of(from);
        }
        int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
        return List.of(
                from,
                comparison(
                        text,
                        "<",
                        prefix.substring(0, prefix.length() - Character.charCount(last)) + Character.toString(next),
                        functions));
    }

    private static String prefix(String pattern) {
        StringBuilder prefix = new StringBuilder();
        for (int i = 0; i < pattern.length() && pattern.charAt(i) != '%' && pattern.charAt(i) != '_'; i++) {
            if (pattern.charAt(i) != '\\' || ++i < pattern.length()) {
                prefix.append(pattern.charAt(i));
            }
        }
        return prefix.toString();
    }

    private static Expression comparison(Expression text, String symbol, String bound, FunctionRegistry functions) {
        BytesVector value = new BytesVector();
        value.set(0, Bytes.of(bound));
        return new Expression.Call(
                operator(symbol, functions),
                List.of(text, new Expression.Constant(SqlType.of(Types.TEXT), value)),
                SqlType.of(Types.BOOL));
    }

    private static Function.Scalar operator(String symbol, FunctionRegistry functions) {
        return functions.operators(symbol, 2).stream()
                .filter(each -> each.signature().parameterType(0) == Types.TEXT
                        && each.signature().parameterType(1) == Types.TEXT)
                .findFirst()
                .orElseThrow();
    }
}

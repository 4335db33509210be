package rubus.executor.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;

/// Finds ranges that an index can search in conditions that it cannot. Those conditions must still be tested.
final class ImpliedRanges {
    private ImpliedRanges() {}

    /// The comparisons that follow from a condition.
    ///
    /// @param isIndexed whether bounds on an expression would be of use
    static List<Expression> of(
            Expression condition, Predicate<Expression> isIndexed, KnownValues values, FunctionRegistry functions) {
        if (!(condition instanceof Expression.Call call)) {
            return List.of();
        }
        Comparison comparison = call.function().comparison();
        if (comparison != null) {
            Expression left = call.arguments().getFirst();
            Expression right = call.arguments().getLast();
            return isLocalTime(left, isIndexed)
                    ? ofInstant(left, comparison, right, functions)
                    : isLocalTime(right, isIndexed)
                            ? ofInstant(right, comparison.commuted(), left, functions)
                            : List.of();
        }
        return call.function().operator().equals("~~") && call.function().equals(operator("~~", Types.TEXT, functions))
                ? ofPattern(call, isIndexed, values, functions)
                : List.of();
    }

    /// Whether this is the cast of a `timestamp` to `timestamptz`, which a comparison with `now()` brings about.
    private static boolean isLocalTime(Expression side, Predicate<Expression> isIndexed) {
        return side instanceof Expression.Call cast
                && cast.type().type() == Types.TIMESTAMPTZ
                && cast.function().routine() == null
                && cast.function().name().equals(Types.TIMESTAMPTZ.name())
                && cast.arguments().size() == 1
                && cast.arguments().getFirst().type().type() == Types.TIMESTAMP
                && isIndexed.test(cast.arguments().getFirst());
    }

    private static List<Expression> ofInstant(
            Expression cast, Comparison comparison, Expression instant, FunctionRegistry functions) {
        if (instant.type().type() != Types.TIMESTAMPTZ) {
            return List.of();
        }
        Expression local = ((Expression.Call) cast).arguments().getFirst();
        List<Expression> bounds = new ArrayList<>();
        if (!comparison.holds(-1)) {
            bounds.add(comparison(local, ">=", reading(Intrinsic.EARLIEST_READING, instant, functions), functions));
        }
        if (!comparison.holds(1)) {
            bounds.add(comparison(local, "<=", reading(Intrinsic.LATEST_READING, instant, functions), functions));
        }
        return bounds;
    }

    private static Expression reading(Intrinsic which, Expression instant, FunctionRegistry functions) {
        return new Expression.Call(functions.intrinsic(which), List.of(instant), SqlType.of(Types.TIMESTAMP));
    }

    /// The strings that can match `LIKE 'abc%'`, if the pattern is known.
    private static List<Expression> ofPattern(
            Expression.Call like, Predicate<Expression> isIndexed, KnownValues values, FunctionRegistry functions) {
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
        return comparison(text, symbol, new Expression.Constant(SqlType.of(Types.TEXT), value), functions);
    }

    private static Expression comparison(Expression key, String symbol, Expression bound, FunctionRegistry functions) {
        return new Expression.Call(
                operator(symbol, bound.type().type(), functions), List.of(key, bound), SqlType.of(Types.BOOL));
    }

    private static Function.Scalar operator(String symbol, DataType type, FunctionRegistry functions) {
        return functions.operators(symbol, 2).stream()
                .filter(each -> each.signature().parameterType(0) == type
                        && each.signature().parameterType(1) == type)
                .findFirst()
                .orElseThrow();
    }
}

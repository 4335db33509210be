package rubus.executor.analysis;

import java.util.IdentityHashMap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.tree.ValueExpression;

/// Names the output columns that have no alias.
final class OutputNames {
    static final String ANONYMOUS = "?column?";

    /// The name of a scalar subquery is that of its column, which `SELECT *` shows only once it has been analyzed.
    private final IdentityHashMap<ValueExpression, String> subqueries = new IdentityHashMap<>();

    void remember(ValueExpression.Subquery subquery, String name) {
        subqueries.put(subquery, name);
    }

    /// The expression must have been analyzed.
    String of(ValueExpression expression) {
        String name = strong(expression);
        return name != null ? name : weak(expression);
    }

    /// A name that survives a cast or a CASE around it.
    private @Nullable String strong(ValueExpression expression) {
        return switch (expression) {
            case ValueExpression.Column column -> column.names().getLast();
            case ValueExpression.Star star -> star.qualifier().getLast();
            case ValueExpression.Field field -> field.field() != null ? field.field() : strong(field.record());
            case ValueExpression.Subscripted element -> strong(element.array());
            case ValueExpression.Call call -> call.name().name();
            case ValueExpression.Special special -> lowerCase(special.kind());
            case ValueExpression.ValueKeyword keyword -> keyword.keyword();
            case ValueExpression.Cast cast -> strong(cast.operand());
            case ValueExpression.Collate collate -> strong(collate.operand());
            case ValueExpression.Case choice -> choice.otherwise() == null ? null : strong(choice.otherwise());
            case ValueExpression.Subquery subquery -> subqueries.getOrDefault(subquery, lowerCase(subquery.kind()));
            case ValueExpression.ArrayConstructor _ -> "array";
            case ValueExpression.Row _ -> "row";
            default -> null;
        };
    }

    private static String weak(ValueExpression expression) {
        return switch (expression) {
            case ValueExpression.Cast cast -> cast.type().name().name();
            case ValueExpression.Case _ -> "case";
            case ValueExpression.Collate collate -> weak(collate.operand());
            case ValueExpression.Subscripted element -> weak(element.array());
            default -> ANONYMOUS;
        };
    }

    private static String lowerCase(Enum<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}

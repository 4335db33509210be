package rubus.executor.deparse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.catalog.type.Keywords.quoteIdentifier;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.QueryTrace;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.Window;

/// Writes the expressions of a query for a [QueryPrinter]. It supplies the [ExpressionPrinter] with their
/// [leaves][QueryTrace.Leaf].
final class ValuePrinter {
    private final QueryPrinter queries;
    private final QueryTrace trace;
    private final QueryStyle style;

    /// What has been printed of each subquery, so that those in sort keys are not printed again at every level.
    private final IdentityHashMap<Query, String> subqueries = new IdentityHashMap<>();

    ValuePrinter(QueryPrinter queries, QueryStyle style) {
        this.queries = queries;
        this.trace = queries.trace;
        this.style = style;
    }

    static String direction(SortKey key) {
        boolean descending =
                key.using() == null ? key.descending() : key.using().name().equals(">");
        boolean usual = key.nullsFirst() == null || key.nullsFirst() == descending;
        return (descending ? " DESC" : "") + (usual ? "" : descending ? " NULLS LAST" : " NULLS FIRST");
    }

    /// @param showsCasts whether to show those at the top that nobody wrote
    private String print(QueryTrace.Value value, boolean showsCasts) {
        return printer(value, false).fragment(value.expression(), showsCasts);
    }

    /// A value in a select list, a row or VALUES, where a star would stand for several.
    String item(QueryTrace.Value value) {
        return printer(value, true).fragment(value.expression(), true);
    }

    String bare(ValueExpression syntax) {
        return print(trace.values(syntax).getFirst(), false);
    }

    String list(List<ValueExpression> items, String separator) {
        return items.stream()
                .flatMap(item ->
                        trace.has(item) ? trace.values(item).stream().map(this::item) : Stream.of(argument(item)))
                .collect(joining(separator));
    }

    /// The name of the column that a value is; null if it is anything else.
    @Nullable
    String columnName(QueryTrace.Value value) {
        return value.leaves().get(value.expression()) instanceof QueryTrace.ColumnOf column ? nameOf(column) : null;
    }

    /// A call gets parentheses, so that GROUP BY cannot take it for CUBE or ROLLUP.
    String sortKey(QueryTrace.Value value) {
        boolean isPlain = columnName(value) != null || value.expression() instanceof Expression.Constant;
        boolean isCall = value.expression() instanceof Expression.Call
                || value.leaves().get(value.expression()) instanceof QueryTrace.Written;
        return !isPlain && (isCall || style.isPretty()) ? "(" + print(value, true) + ")" : print(value, true);
    }

    /// Whether a second copy of the value, as a sort key, would be taken for the same.
    boolean isRepeatable(QueryTrace.Value value) {
        return !(value.expression() instanceof Expression.Constant)
                && !Expressions.hasSubquery(value.expression())
                && !(value.leaves().get(value.expression()) instanceof QueryTrace.ColumnOf column
                        && column.item() == null);
    }

    boolean readsColumns(ValueExpression syntax) {
        return switch (syntax) {
            case ValueExpression.Call call
            when !trace.has(call) -> call.arguments().stream().anyMatch(this::readsColumns);
            default ->
                trace.has(syntax)
                        && trace.values(syntax).stream()
                                .anyMatch(value -> !Expressions.variables(value.expression())
                                        .isEmpty());
        };
    }

    String call(ValueExpression.Call call) {
        ValueExpression.Aggregation parts = call.aggregation();
        Function function = trace.functionOf(call);
        String name = function == null ? quoteIdentifier(call.name().name()) : style.function(function);
        String order = parts.orderBy().isEmpty() ? "" : "ORDER BY " + sortKeys(parts.orderBy());
        StringBuilder text = new StringBuilder(name).append(parts.distinct() ? "(DISTINCT " : "(");
        text.append(parts.star() ? "*" : arguments(call));
        text.append(parts.withinGroup() ? ") WITHIN GROUP (" : order.isEmpty() ? "" : " ")
                .append(order)
                .append(')');
        if (parts.filter() != null) {
            text.append(" FILTER (WHERE ").append(bare(parts.filter())).append(')');
        }
        Window over = call.over();
        if (over != null) {

            text.append(" OVER ")
                    .append(over.bare() && over.base() != null ? quoteIdentifier(over.base()) : window(over));
        }
        return text.toString();
    }

    String window(Window window) {
        StringJoiner text = new StringJoiner(" ", "(", ")");
        if (window.base() != null) {
            text.add(quoteIdentifier(window.base()));
        }
        if (!window.partitionBy().isEmpty()) {
            text.add("PARTITION BY "
                    + window.partitionBy().stream().map(this::sortKey).collect(joining(", ")));
        }
        if (!window.orderBy().isEmpty()) {
            text.add("ORDER BY " + sortKeys(window.orderBy()));
        }
        Window.Frame frame = window.frame();
        if (frame != null) {
            text.add(frame.unit() + " BETWEEN " + bound(frame.start()) + " AND " + bound(frame.end()));
            if (frame.exclusion() != Window.Exclusion.NO_OTHERS) {
                text.add("EXCLUDE " + words(frame.exclusion()));
            }
        }
        return text.toString();
    }

    private String bound(Window.Bound bound) {
        return (bound.offset() == null ? "" : bare(bound.offset()) + " ") + words(bound.kind());
    }

    private static String words(Enum<?> constant) {
        return constant.name().replace('_', ' ');
    }

    private String sortKeys(List<SortKey> keys) {
        return keys.stream()
                .map(key -> sortKey(key.expression()) + direction(key))
                .collect(joining(", "));
    }

    private String sortKey(ValueExpression key) {
        return sortKey(trace.values(key).getFirst());
    }

    private String arguments(ValueExpression.Call call) {
        List<String> arguments =
                new ArrayList<>(call.arguments().stream().map(this::argument).toList());
        if (call.variadic()) {
            arguments.add("VARIADIC " + arguments.removeLast());
        }
        return String.join(", ", arguments);
    }

    private String argument(ValueExpression syntax) {
        return switch (syntax) {
            case ValueExpression.NamedArgument named ->
                quoteIdentifier(named.name()) + " => " + argument(named.value());
            case ValueExpression.Row row when !trace.has(row) -> "ROW(" + list(row.fields(), ", ") + ")";
            case ValueExpression.ArrayConstructor array
            when !trace.has(array) -> "ARRAY[" + list(array.elements(), ", ") + "]";
            case ValueExpression.Subquery subquery when !trace.has(subquery) -> written(subquery);
            default ->
                trace.values(syntax).stream().map(value -> print(value, true)).collect(joining(", "));
        };
    }

    private ExpressionPrinter printer(QueryTrace.Value value, boolean isItem) {
        Predicate<Expression> isRow = part -> value.leaves().get(part) instanceof QueryTrace.RowOf;
        boolean guardsRows = (isItem && isRow.test(value.expression()))
                || Expressions.contains(
                        value.expression(),
                        part -> part.type().type() == Types.RECORD
                                && Expressions.children(part).stream().anyMatch(isRow));
        return style.printer(trace.spellings(), part -> leaf(value.leaves().get(part), guardsRows));
    }

    /// @param guardsRows whether a whole row must be kept from being expanded into its columns
    private @Nullable String leaf(QueryTrace.@Nullable Leaf leaf, boolean guardsRows) {
        return switch (leaf) {
            case null -> null;
            case QueryTrace.ColumnOf column -> column(column);
            case QueryTrace.RowOf(FromItem item) -> {
                String row = quoteIdentifier(queries.ranges.nameOf(item)) + ".*";
                yield guardsRows ? "COALESCE(" + row + ")" : row;
            }
            case QueryTrace.FieldOf(ValueExpression record, String name) ->
                "(" + bare(record) + ")."
                        + style.field(
                                trace.values(record).getFirst().expression().type(), name);
            case QueryTrace.Written(ValueExpression syntax) -> written(syntax);
        };
    }

    private String column(QueryTrace.ColumnOf column) {
        FromItem item = column.item();
        if (item == null) {
            return quoteIdentifier(column.name());
        }
        TableDescriptor table = trace.rangeOf(item).table();
        if (column.index() >= 0 && table != null) {
            style.uses(table, column.index());
        }
        return quoteIdentifier(queries.ranges.nameOf(item)) + "." + quoteIdentifier(nameOf(column));
    }

    private String nameOf(QueryTrace.ColumnOf column) {
        return column.item() == null || column.index() < 0
                ? column.name()
                : queries.ranges.columnOf(column.item(), column.index());
    }

    private String written(ValueExpression syntax) {
        return switch (syntax) {
            case ValueExpression.Call call -> call(call);
            case ValueExpression.Special grouping -> "GROUPING(" + list(grouping.arguments(), ", ") + ")";
            case ValueExpression.Operator operator ->
                "(" + argument(requireNonNull(operator.left())) + " "
                        + operator.name().name() + " " + argument(operator.right()) + ")";
            case ValueExpression.QuantifiedQuery test -> {
                String operator = test.operator().name();
                String quantifier =
                        !test.all() && operator.equals("=") ? "IN" : operator + (test.all() ? " ALL" : " ANY");
                yield "(" + comparand(test.left()) + " " + quantifier + " " + subquery(test.query()) + ")";
            }
            case ValueExpression.Subquery subquery ->
                switch (subquery.kind()) {
                    case SCALAR -> subquery(subquery.query());
                    case EXISTS -> "(EXISTS " + subquery(subquery.query()) + ")";
                    case ARRAY -> "ARRAY" + subquery(subquery.query());
                };
            default -> throw new IllegalArgumentException(syntax.toString());
        };
    }

    /// In the pretty form an operation has no parentheses of its own.
    private String comparand(ValueExpression left) {
        if (left instanceof ValueExpression.Row row
                && !trace.has(row)
                && row.fields().size() > 1) {
            return "(" + list(row.fields(), ", ") + ")";
        }
        if (!trace.has(left)) {
            return argument(left);
        }
        QueryTrace.Value value = trace.values(left).getFirst();
        return printer(value, false).enclosed(value.expression());
    }

    private String subquery(Query query) {
        String text = subqueries.get(query);
        if (text == null) {
            text = "(" + queries.query(query, List.of(), style.isStored()) + ")";
            subqueries.put(query, text);
        }
        return text;
    }
}

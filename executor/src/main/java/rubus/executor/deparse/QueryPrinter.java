package rubus.executor.deparse;

import static java.util.stream.Collectors.joining;
import static rubus.catalog.type.Keywords.quoteIdentifier;
import static rubus.executor.deparse.ExpressionPrinter.BREAK;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.executor.analysis.QueryTrace;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.GroupingItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.Target;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;

/// Writes the clauses of a query as SQL, in PostgreSQL's layout. Stars are expanded and columns qualified.
final class QueryPrinter {
    private static final String UNNAMED = "?column?";
    private static final String INDENT = " ".repeat(8);

    /// An item of a select list.
    private record Output(String text, boolean isRepeatable) {}

    final QueryTrace trace;
    final RangeNames ranges;
    final ValuePrinter values;
    private final FromPrinter from;
    private final Deque<String> commonTables = new ArrayDeque<>();

    QueryPrinter(QueryTrace trace, QueryStyle style) {
        this.trace = trace;
        this.ranges = new RangeNames(trace, style.isStored());
        this.values = new ValuePrinter(this, style);
        this.from = new FromPrinter(this, style);
    }

    /// Moves all lines but the first to the right, as a part of a clause.
    static String indented(String text) {
        return text.replace(BREAK, BREAK + INDENT);
    }

    /// @param names for the output columns; empty if they are to keep their own
    /// @param namesMatter whether anything refers to those
    String query(Query query, List<String> names, boolean namesMatter) {
        if (query.body() instanceof QueryBody.Values
                && IntStream.range(0, names.size()).anyMatch(i -> !names.get(i).equals("column" + (i + 1)))) {
            // VALUES cannot name its columns.
            return " SELECT *" + BREAK + "   FROM (" + indented(query(query, List.of(), true)) + ") \"*VALUES*\""
                    + RangeNames.list(names);
        }
        int visible = commonTables.size();
        ranges.enter(query.body() instanceof QueryBody.Select select ? select.from() : List.of());
        StringBuilder text = new StringBuilder(with(query.with()));
        switch (query.body()) {
            case QueryBody.Select select -> {
                List<Output> outputs = new ArrayList<>();
                text.append(select(select, names, namesMatter, outputs));
                text.append(orderAndLimit(query, outputs));
                query.locking().forEach(clause -> text.append(locking(clause, select.from())));
            }
            case QueryBody.Values rows -> text.append(valuesList(rows)).append(orderAndLimit(query, List.of()));
            case QueryBody.SetOperation operation ->
                text.append(setOperation(operation, names, namesMatter)).append(orderAndLimit(query, List.of()));
        }
        ranges.leave();
        while (commonTables.size() > visible) {
            commonTables.pop();
        }
        return text.toString();
    }

    /// Whether a name alone would find a WITH query here.
    boolean isCommonTable(String name) {
        return commonTables.contains(name);
    }

    private String with(With with) {
        if (with.tables().isEmpty()) {
            return "";
        }
        with.tables().forEach(table -> commonTables.push(table.name().name()));
        return with.tables().stream()
                .map(this::commonTable)
                .collect(joining(", ", with.recursive() ? " WITH RECURSIVE " : " WITH ", BREAK));
    }

    private String commonTable(With.CommonTable table) {
        String columns = table.columns().isEmpty()
                ? ""
                : RangeNames.list(table.columns().stream().map(Identifier::name).toList());
        String materialized =
                table.materialized() == null ? "" : table.materialized() ? "MATERIALIZED " : "NOT MATERIALIZED ";
        return quoteIdentifier(table.name().name()) + columns + " AS " + materialized
                + indented("(" + BREAK + query((Query) table.statement(), List.of(), true) + BREAK + ")")
                + traversal(table.search(), table.cycle());
    }

    private String traversal(With.@Nullable Search search, With.@Nullable Cycle cycle) {
        StringBuilder text = new StringBuilder();
        if (search != null) {
            text.append(" SEARCH %s FIRST BY %s SET %s"
                    .formatted(
                            search.depthFirst() ? "DEPTH" : "BREADTH",
                            names(search.columns()),
                            quoteIdentifier(search.sequence().name())));
        }
        if (cycle != null) {
            boolean usual = cycle.marked() instanceof ValueExpression.BooleanLiteral marked
                    && marked.value()
                    && cycle.unmarked() instanceof ValueExpression.BooleanLiteral unmarked
                    && !unmarked.value();
            String marks =
                    usual ? "" : " TO " + values.bare(cycle.marked()) + " DEFAULT " + values.bare(cycle.unmarked());
            text.append(" CYCLE %s SET %s%s USING %s"
                    .formatted(
                            names(cycle.columns()),
                            quoteIdentifier(cycle.mark().name()),
                            marks,
                            quoteIdentifier(cycle.path().name())));
        }
        return text.toString();
    }

    private static String names(List<Identifier> columns) {
        return columns.stream().map(column -> quoteIdentifier(column.name())).collect(joining(", "));
    }

    private String select(QueryBody.Select select, List<String> names, boolean namesMatter, List<Output> outputs) {
        StringBuilder targets = new StringBuilder();
        for (Target target : select.targets()) {
            List<QueryTrace.Value> expanded = trace.values(target.expression());
            for (QueryTrace.Value value : expanded) {
                String own = target.alias() == null || isStar(target.expression()) ? value.name() : target.alias();
                String name = outputs.size() < names.size() ? names.get(outputs.size()) : own;
                String text = values.item(value);
                boolean needsName = !name.equals(values.columnName(value)) && (namesMatter || !name.equals(UNNAMED));
                String gap = text.startsWith(BREAK) ? "" : outputs.isEmpty() ? " " : BREAK + "    ";
                targets.append(outputs.isEmpty() ? "" : ",").append(gap).append(indented(text));
                targets.append(needsName ? " AS " + quoteIdentifier(name) : "");
                outputs.add(new Output(values.sortKey(value), values.isRepeatable(value)));
            }
        }
        StringBuilder text = new StringBuilder(select.distinct() ? " SELECT DISTINCT" : " SELECT");
        if (!select.distinctOn().isEmpty()) {
            text.append(
                    select.distinctOn().stream().map(key -> key(key, outputs)).collect(joining(", ", " ON (", ")")));
        }
        text.append(targets).append(from.clause(select.from()));
        text.append(clause("  WHERE ", select.where()));
        if (!select.groupBy().isEmpty()) {
            text.append(BREAK + "  GROUP BY ").append(select.groupDistinct() ? "DISTINCT " : "");
            text.append(groupingItems(select.groupBy(), outputs));
        }
        text.append(clause(" HAVING ", select.having()));
        if (!select.windows().isEmpty()) {
            text.append(select.windows().stream()
                    .map(named -> quoteIdentifier(named.name().name()) + " AS " + values.window(named.window()))
                    .collect(joining(", ", BREAK + "  WINDOW ", "")));
        }
        return text.toString();
    }

    private static boolean isStar(ValueExpression expression) {
        return expression instanceof ValueExpression.Star
                || (expression instanceof ValueExpression.Field field && field.field() == null);
    }

    private String clause(String keyword, @Nullable ValueExpression value) {
        return value == null ? "" : BREAK + keyword + indented(values.bare(value));
    }

    private String groupingItems(List<GroupingItem> items, List<Output> outputs) {
        return items.stream()
                .map(item -> switch (item) {
                    case GroupingItem.Key(ValueExpression key) -> key(key, outputs);
                    case GroupingItem.Sets sets ->
                        (sets.kind() == GroupingItem.Kind.GROUPING_SETS
                                        ? "GROUPING SETS "
                                        : sets.kind().name()) + "(" + groupingItems(sets.items(), outputs) + ")";
                })
                .collect(joining(", "));
    }

    /// An output column is named by its number where repeating its expression would mean something else.
    private String key(ValueExpression key, List<Output> outputs) {
        Integer place = trace.outputOf(key);
        if (place != null) {
            return place < outputs.size() && outputs.get(place).isRepeatable
                    ? indented(outputs.get(place).text)
                    : Integer.toString(place + 1);
        }
        if (key instanceof ValueExpression.Row row && !trace.has(row)) {
            return row.fields().stream().map(field -> key(field, outputs)).collect(joining(", ", "(", ")"));
        }
        return indented(values.sortKey(trace.values(key).getFirst()));
    }

    private String orderAndLimit(Query query, List<Output> outputs) {
        StringJoiner order = new StringJoiner(", ", BREAK + "  ORDER BY ", "").setEmptyValue("");
        query.orderBy().forEach(key -> order.add(key(key.expression(), outputs) + ValuePrinter.direction(key)));
        String limit = query.withTies() && query.limit() != null
                ? BREAK + " FETCH FIRST (" + values.bare(query.limit()) + ") ROWS WITH TIES"
                : clause(" LIMIT ", query.limit());
        return order + clause(" OFFSET ", query.offset()) + limit;
    }

    private String locking(Query.Locking clause, List<FromItem> items) {
        StringJoiner tables = new StringJoiner(", ", " OF ", "").setEmptyValue("");
        clause.tables()
                .forEach(table -> items.stream()
                        .flatMap(QueryPrinter::withoutJoins)
                        .filter(item -> table.name().equals(trace.rangeOf(item).name()))
                        .forEach(item -> tables.add(quoteIdentifier(ranges.nameOf(item)))));
        String waiting = clause.waiting() == Query.Waiting.WAIT
                ? ""
                : " " + clause.waiting().name().replace('_', ' ');
        return BREAK + " " + clause.strength().clause() + tables + waiting;
    }

    private static Stream<FromItem> withoutJoins(FromItem item) {
        return item instanceof FromItem.Join join
                ? Stream.concat(withoutJoins(join.left()), withoutJoins(join.right()))
                : Stream.of(item);
    }

    private String valuesList(QueryBody.Values rows) {
        return indented(rows.rows().stream()
                .map(row -> "(" + values.list(row, ",") + ")")
                .collect(joining(", ", " VALUES ", "")));
    }

    private String setOperation(QueryBody.SetOperation operation, List<String> names, boolean namesMatter) {
        StringJoiner text = new StringJoiner(BREAK + operation.operator() + (operation.all() ? " ALL" : "") + BREAK);
        List<Query> operands = operation.operands();
        for (int i = 0; i < operands.size(); i++) {
            Query operand = operands.get(i);
            boolean isBare = operand.equals(Query.of(operand.body()));
            String printed = query(
                    operand,
                    i > 0 && operand.body() instanceof QueryBody.Values ? List.of() : names,
                    namesMatter && i == 0);
            if (operand.body() instanceof QueryBody.SetOperation) {
                text.add(indented("(" + BREAK + printed) + BREAK + ")");
            } else {
                text.add(isBare ? printed : "(" + printed + ")");
            }
        }
        return text.toString();
    }
}

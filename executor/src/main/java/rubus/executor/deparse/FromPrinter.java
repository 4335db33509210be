package rubus.executor.deparse;

import static java.util.stream.Collectors.joining;
import static rubus.catalog.type.Keywords.quoteIdentifier;
import static rubus.executor.deparse.ExpressionPrinter.BREAK;
import static rubus.executor.deparse.QueryPrinter.indented;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.DefinitionText;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.analysis.QueryTrace;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.ValueExpression;

/// Writes the FROM clause for a [QueryPrinter].
final class FromPrinter {
    private final QueryPrinter queries;
    private final QueryStyle style;

    FromPrinter(QueryPrinter queries, QueryStyle style) {
        this.queries = queries;
        this.style = style;
    }

    String clause(List<FromItem> items) {
        return items.isEmpty()
                ? ""
                : items.stream().map(this::item).collect(joining("," + BREAK + "    ", BREAK + "   FROM ", ""));
    }

    private String item(FromItem item) {
        TableDescriptor relation = queries.trace.rangeOf(item).table();
        return switch (item) {
            case FromItem.Table table ->
                (table.name().only() ? "ONLY " : "")
                        + (relation == null
                                ? quoteIdentifier(table.name().name())
                                : style.relation(relation, queries.isCommonTable(relation.name())))
                        + queries.ranges.alias(item)
                        + sample(table.sample());
            case FromItem.Derived derived ->
                (derived.lateral() ? "LATERAL (" : "(") + indented(queries.query(derived.query(), List.of(), true))
                        + ")" + queries.ranges.alias(item);
            case FromItem.Functions _
            when relation != null ->
                "gp_dist_random(" + DefinitionText.literal(style.relation(relation, false)) + ")"
                        + queries.ranges.alias(item);
            case FromItem.Functions functions -> functions(functions);
            case FromItem.Join join ->
                join.alias() != null
                        ? "(" + join(join) + ")" + queries.ranges.alias(item)
                        : style.isPretty() ? join(join) : "(" + join(join) + ")";
        };
    }

    private String sample(FromItem.@Nullable Sample sample) {
        if (sample == null) {
            return "";
        }
        return " TABLESAMPLE " + sample.method().name() + " ("
                + queries.values.bare(sample.arguments().getFirst()) + ")"
                + (sample.seed() == null ? "" : " REPEATABLE (" + queries.values.bare(sample.seed()) + ")");
    }

    private String functions(FromItem.Functions item) {
        List<FromItem.Function> functions = item.functions();
        String lateral =
                functions.stream().anyMatch(function -> queries.values.readsColumns(function.call())) ? "LATERAL " : "";
        FromItem.Function first = functions.getFirst();
        if (functions.size() == 1 && !first.columns().isEmpty() && !item.ordinality()) {
            List<String> names = IntStream.range(0, first.columns().size())
                    .mapToObj(i -> queries.ranges.columnOf(item, i))
                    .toList();
            return lateral + call(first) + " " + quoteIdentifier(queries.ranges.nameOf(item))
                    + definitions(first, names);
        }
        String calls = functions.size() == 1 && first.columns().isEmpty()
                ? call(first)
                : functions.stream().map(this::defined).collect(joining(", ", "ROWS FROM(", ")"));
        return lateral + calls + (item.ordinality() ? " WITH ORDINALITY" : "") + queries.ranges.alias(item);
    }

    private String defined(FromItem.Function function) {
        List<String> names =
                function.columns().stream().map(column -> column.name().name()).toList();
        return call(function) + (names.isEmpty() ? "" : " AS " + definitions(function, names));
    }

    private String definitions(FromItem.Function function, List<String> names) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> quoteIdentifier(names.get(i)) + " "
                        + style.type(function.columns().get(i).type()))
                .collect(joining(", ", "(", ")"));
    }

    private String call(FromItem.Function function) {
        return indented(
                switch (function.call()) {
                    case ValueExpression.Call call -> queries.values.call(call);
                    case ValueExpression.Cast cast ->
                        "CAST(" + queries.values.bare(cast) + " AS " + style.type(cast.type()) + ")";
                    case ValueExpression other -> queries.values.bare(other);
                });
    }

    private String join(FromItem.Join join) {
        List<String> merged = queries.trace.mergedBy(join);
        merged.forEach(name -> Stream.of(join.left(), join.right()).forEach(side -> noteMerged(side, name)));
        boolean isCross = join.kind() == FromItem.JoinKind.INNER
                && merged.isEmpty()
                && !(join.condition() instanceof FromItem.JoinCondition.On);
        String kind = isCross ? "CROSS " : join.kind() == FromItem.JoinKind.INNER ? "" : join.kind() + " ";
        boolean nests = style.isPretty() && join.right() instanceof FromItem.Join inner && inner.alias() == null;
        String left = item(join.left());
        String right = nests ? "(" + item(join.right()) + ")" : item(join.right());
        return left + BREAK + "     " + kind + "JOIN " + right + (isCross ? "" : condition(join, merged));
    }

    private String condition(FromItem.Join join, List<String> merged) {
        if (join.condition() instanceof FromItem.JoinCondition.On(ValueExpression condition)) {
            String text = indented(queries.values.bare(condition));
            return " ON " + (style.isPretty() ? text : "(" + text + ")");
        }
        String alias = join.condition() instanceof FromItem.JoinCondition.Using using && using.alias() != null
                ? " AS " + quoteIdentifier(using.alias())
                : "";
        return merged.isEmpty() ? " ON TRUE" : " USING " + RangeNames.list(merged) + alias;
    }

    private void noteMerged(FromItem side, String name) {
        QueryTrace.Range range = queries.trace.rangeOf(side);
        if (side instanceof FromItem.Join join) {
            noteMerged(join.left(), name);
            noteMerged(join.right(), name);
        } else if (range.table() != null && range.columns().contains(name)) {
            style.uses(range.table(), range.columns().indexOf(name));
        }
    }
}

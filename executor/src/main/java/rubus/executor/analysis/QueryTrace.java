package rubus.executor.analysis;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Spellings;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.ValueExpression;

/// What the analysis of a query made of each node of its syntax. A view is printed from the two together: its clauses
/// from the syntax, and its expressions from their analyzed form.
///
/// It goes by the identity of nodes, so it holds only for the very tree that was analyzed.
public final class QueryTrace {
    /// A part of an expression whose analyzed form does not tell how to write it.
    public sealed interface Leaf {}

    /// A column of an item of FROM.
    ///
    /// @param item null if no item that has a name offers the column
    /// @param index its place among the item's columns; negative for a system column
    public record ColumnOf(@Nullable FromItem item, int index, String name) implements Leaf {}

    public record RowOf(FromItem item) implements Leaf {}

    public record FieldOf(ValueExpression record, String name) implements Leaf {}

    /// A subquery, an aggregate or the like, to be printed from its syntax.
    public record Written(ValueExpression syntax) implements Leaf {}

    /// An analyzed expression, as its context has cast it.
    ///
    /// @param name that of the output column that it would make
    public record Value(String name, Expression expression, Map<Expression, Leaf> leaves) {}

    /// What an item of FROM offers.
    ///
    /// @param table the relation, if the item is one
    public record Range(
            @Nullable String name,
            List<String> columns,
            @Nullable TableDescriptor table) {}

    private record Analyzed(List<Output> outputs, Map<Expression, Leaf> leaves) {}

    private final Analysis analysis;
    private final IdentityHashMap<ValueExpression, Analyzed> expressions = new IdentityHashMap<>();
    private final IdentityHashMap<ValueExpression, Integer> outputs = new IdentityHashMap<>();
    private final IdentityHashMap<ValueExpression.Call, Function> functions = new IdentityHashMap<>();
    private final IdentityHashMap<FromItem, Range> ranges = new IdentityHashMap<>();
    private final IdentityHashMap<FromItem.Join, List<String>> mergedColumns = new IdentityHashMap<>();
    private final IdentityHashMap<List<Column>, FromItem> itemsByColumns = new IdentityHashMap<>();
    private final Set<String> joinedNames = new HashSet<>();
    private final Set<Integer> constraints = new LinkedHashSet<>();

    /// One variable may go by different names in different places, so the leaves are kept by what is in sight.
    private final IdentityHashMap<QueryLevel, Map<List<Source>, Map<Expression, Leaf>>> leaves =
            new IdentityHashMap<>();

    QueryTrace(Analysis analysis) {
        this.analysis = analysis;
    }

    public Spellings spellings() {
        return analysis.spellings;
    }

    /// Whether the node was analyzed as one expression. A row that is compared field by field is not.
    public boolean has(ValueExpression syntax) {
        return expressions.containsKey(syntax);
    }

    /// One value, or for a star one for each column.
    public List<Value> values(ValueExpression syntax) {
        Analyzed analyzed = requireNonNull(expressions.get(syntax));
        return analyzed.outputs.stream()
                .map(output -> new Value(output.name(), analysis.coercion.lastUseOf(output.operand()), analyzed.leaves))
                .toList();
    }

    /// The place, from 0, of the output column that an item of ORDER BY, GROUP BY or DISTINCT ON stands for.
    public @Nullable Integer outputOf(ValueExpression item) {
        return outputs.get(item);
    }

    /// Null for a call that is really a cast, or several calls.
    public @Nullable Function functionOf(ValueExpression.Call call) {
        return functions.get(call);
    }

    public Range rangeOf(FromItem item) {
        return requireNonNull(ranges.get(item));
    }

    /// The columns of USING, or those that NATURAL stands for.
    public List<String> mergedBy(FromItem.Join join) {
        return requireNonNull(mergedColumns.get(join));
    }

    /// The names by which joins merge or offer columns. The query means the same only while those columns keep them.
    public Set<String> joinedNames() {
        return joinedNames;
    }

    /// The OIDs of the primary keys that let columns stay out of GROUP BY.
    public Set<Integer> groupingKeys() {
        return constraints;
    }

    void analyzed(Scope scope, ValueExpression syntax, Operand operand) {
        expanded(scope, syntax, List.of(new Output("", operand)));
        if (operand instanceof Operand.Value value && needsSyntax(syntax, value.expression())) {
            leavesOf(scope).putIfAbsent(value.expression(), new Written(syntax));
        }
    }

    void expanded(Scope scope, ValueExpression syntax, List<Output> values) {
        expressions.put(syntax, new Analyzed(values, leavesOf(scope)));
        // A field of a row constructor is the very expression that went into it.
        if (syntax instanceof ValueExpression.Field field
                && !isConstructor(values(field.record()).getFirst())) {
            for (Output output : values) {
                leavesOf(scope)
                        .putIfAbsent(
                                analysis.coercion.unchanged(output.operand()),
                                new FieldOf(field.record(), Objects.requireNonNullElse(field.field(), output.name())));
            }
        }
    }

    void standsForOutput(ValueExpression item, int place) {
        outputs.put(item, place);
    }

    void calls(ValueExpression.Call call, Function function) {
        functions.put(call, function);
    }

    void reliesOnKeyOf(TableDescriptor table) {
        constraints.add(requireNonNull(table.definition().constraintOf(requireNonNull(table.primaryKey())))
                .oid());
    }

    void ranges(FromItem item, Source source) {
        List<String> names = source.columns().stream().map(Column::name).toList();
        ranges.put(
                item,
                new Range(
                        source.name(),
                        names,
                        source.table() == null ? null : source.table().table()));
        itemsByColumns.put(source.columns(), item);
        if (item instanceof FromItem.Join join && join.alias() != null) {
            joinedNames.addAll(rangeOf(join.left()).columns);
            joinedNames.addAll(rangeOf(join.right()).columns);
        }
    }

    void merges(FromItem.Join join, List<String> columns) {
        mergedColumns.put(join, columns);
        joinedNames.addAll(columns);
    }

    /// A join without a name passes on the columns of its sides, which are then named instead.
    void mentions(Scope scope, Source found, Column column) {
        Leaf leaf = Stream.concat(
                        Stream.of(found), scope.outwards().stream().flatMap(level -> level.sources().stream()))
                .filter(source -> itemOf(source) != null
                        && (source == found || source.columns().contains(column)))
                .findFirst()
                .map(source -> new ColumnOf(itemOf(source), source.columns().indexOf(column), column.name()))
                .orElseGet(() -> new ColumnOf(null, -1, column.name()));
        leavesOf(scope).putIfAbsent(column.variable(), leaf);
    }

    void mentionsRow(Scope scope, Source source, Expression row) {
        FromItem item = itemOf(source);
        if (item != null) {
            leavesOf(scope).put(row, new RowOf(item));
        }
    }

    private boolean isConstructor(Value record) {
        return !record.leaves.containsKey(record.expression)
                && analysis.coercion.constructorFields(record.expression) != null;
    }

    private @Nullable FromItem itemOf(Source source) {
        FromItem item = itemsByColumns.get(source.columns());
        return item instanceof FromItem.Join join && join.alias() == null ? null : item;
    }

    private boolean needsSyntax(ValueExpression syntax, Expression analyzed) {
        return switch (syntax) {
            case ValueExpression.Subquery _, ValueExpression.QuantifiedQuery _ -> true;
            case ValueExpression.Operator operator -> operator.left() instanceof ValueExpression.Row row && !has(row);
            case ValueExpression.Special special -> special.kind() == ValueExpression.Special.Kind.GROUPING;
            case ValueExpression.Call call ->
                call.aggregation().withinGroup()
                        || (functions.containsKey(call)
                                && !(analyzed instanceof Expression.Call made
                                        && made.function().equals(functions.get(call))));
            default -> false;
        };
    }

    private Map<Expression, Leaf> leavesOf(Scope scope) {
        return leaves.computeIfAbsent(scope.level(), _ -> new IdentityHashMap<>())
                .computeIfAbsent(scope.sources(), _ -> new IdentityHashMap<>());
    }
}

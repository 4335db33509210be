package rubus.executor.analysis;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes a function in FROM, or the several of ROWS FROM.
final class FunctionItem {
    private static final SqlType ORDINALITY = SqlType.of(Types.INT8);

    private final ExpressionAnalyzer expressions;
    private final FromItem.Functions item;
    private final List<FromItem.Function> functions;

    FunctionItem(ExpressionAnalyzer expressions, FromItem.Functions item) {
        this.expressions = expressions;
        this.item = item;
        this.functions =
                item.functions().stream().flatMap(FunctionItem::splitUnnest).toList();
    }

    FromClause analyze() {
        List<LogicalPlan.TableCall> calls = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (FromItem.Function function : functions) {
            CallAnalyzer.Rows rows = function.call() instanceof ValueExpression.Call call
                    ? new CallAnalyzer(expressions).rows(call)
                    : new CallAnalyzer.Rows.Scalar(expressions.analyze(function.call()));
            switch (rows) {
                case CallAnalyzer.Rows.Scalar(Operand value) -> {
                    return singleRow(function, value);
                }
                case CallAnalyzer.Rows.Table(LogicalPlan.TableCall call) -> {
                    calls.add(call);
                    columns.addAll(columns(function, call));
                }
            }
        }
        Variable ordinality = item.ordinality() ? addOrdinality(columns) : null;
        return result(new LogicalPlan.FunctionScan(List.copyOf(calls), ordinality, name()), columns);
    }

    /// `unnest(a, b)` is short for `ROWS FROM (unnest(a), unnest(b))`.
    private static Stream<FromItem.Function> splitUnnest(FromItem.Function function) {
        if (function.call() instanceof ValueExpression.Call call
                && call.name().toString().equals("unnest")
                && call.arguments().size() > 1
                && call.equals(new ValueExpression.Call(call.name(), call.arguments()))) {
            return call.arguments().stream()
                    .map(array -> new FromItem.Function(
                            new ValueExpression.Call(call.name(), List.of(array)), function.columns()));
        }
        return Stream.of(function);
    }

    private FromClause singleRow(FromItem.Function function, Operand operand) {
        if (functions.size() > 1) {
            throw SqlException.notSupported("a function that does not return a set in ROWS FROM")
                    .at(operand.position());
        }
        List<Expression> row = new ArrayList<>(List.of(expressions.analysis.coercion.resolved(operand)));
        List<Column> columns = new ArrayList<>(List.of(loneColumn(
                function, name(), new Variable.Computed(name(), row.getFirst().type()))));
        if (item.ordinality()) {
            addOrdinality(columns);
            row.add(Expression.Constant.of(ORDINALITY.type(), 1));
        }
        return result(new LogicalPlan.Values(Column.variables(columns), List.of(List.copyOf(row))), columns);
    }

    private List<Column> columns(FromItem.Function function, LogicalPlan.TableCall call) {
        if (call.outputs().size() == 1) {
            Variable output = call.outputs().getFirst();
            boolean takesAlias = functions.size() == 1
                    && call.function().columns().getFirst().name().isEmpty();
            return List.of(loneColumn(function, takesAlias ? name() : output.name(), output));
        }
        if (!function.columns().isEmpty()) {
            throw definitionError(function, "is redundant for a function with OUT parameters");
        }
        return call.outputs().stream()
                .map(output -> new Column(output.name(), output))
                .toList();
    }

    private static Column loneColumn(FromItem.Function function, String name, Variable value) {
        if (value.type().type() == Types.RECORD) {
            throw SqlException.notSupported("a function that returns \"record\" in FROM")
                    .at(function.call().position());
        }
        if (!function.columns().isEmpty()) {
            throw definitionError(function, "is only allowed for functions returning \"record\"");
        }
        return new Column(name, value);
    }

    private static SqlException definitionError(FromItem.Function function, String problem) {
        return new SqlException(SYNTAX_ERROR, "a column definition list " + problem)
                .at(function.columns().getFirst().name().position());
    }

    private static Variable addOrdinality(List<Column> columns) {
        Variable ordinality = new Variable.Computed("ordinality", ORDINALITY);
        columns.add(new Column(ordinality.name(), ordinality));
        return ordinality;
    }

    private String name() {
        return item.alias() != null
                ? item.alias().name()
                : expressions.analysis.outputNames.of(functions.getFirst().call());
    }

    private FromClause result(LogicalPlan plan, List<Column> columns) {
        Source.Kind kind = columns.size() == 1 ? Source.Kind.SCALAR_FUNCTION : Source.Kind.FUNCTION;
        return FromClause.of(
                plan, Source.of(kind, name(), Source.aliased(List.copyOf(columns), item.alias())), List.of());
    }
}

package rubus.executor.analysis;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.Routine;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.RowField;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Names;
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
    private boolean hasFields;

    FunctionItem(ExpressionAnalyzer expressions, FromItem.Functions item) {
        this.expressions = expressions;
        this.item = item;
        this.functions =
                item.functions().stream().flatMap(FunctionItem::splitUnnest).toList();
    }

    FromClause analyze() {
        List<LogicalPlan.TableCall> calls = new ArrayList<>();
        for (FromItem.Function function : functions) {
            CallAnalyzer.Rows rows = function.call() instanceof ValueExpression.Call call
                    ? new CallAnalyzer(expressions).rows(call)
                    : new CallAnalyzer.Rows.Scalar(expressions.analyze(function.call()));
            switch (rows) {
                case CallAnalyzer.Rows.Scalar(Operand value) -> {
                    if (functions.size() == 1) {
                        return singleRow(function, value);
                    }
                    calls.add(described(function, asSet(function, value)));
                }
                case CallAnalyzer.Rows.Table(LogicalPlan.TableCall call) -> calls.add(described(function, call));
            }
        }
        Variable ordinality = item.ordinality() ? new Variable.Computed("ordinality", ORDINALITY) : null;
        Projector projector = new Projector(new LogicalPlan.FunctionScan(List.copyOf(calls), ordinality, name()));
        List<Column> columns = new ArrayList<>();
        calls.forEach(call -> columns.addAll(columns(call, projector)));
        return result(projector.plan(), columns, ordinality);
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

    private LogicalPlan.TableCall asSet(FromItem.Function function, Operand operand) {
        Analysis analysis = expressions.analysis;
        Expression value = analysis.coercion.resolved(operand);
        Function.SetReturning oneRow = (Function.SetReturning)
                analysis.context.functions().functions("gp_one_row").getFirst();
        return new LogicalPlan.TableCall(
                oneRow,
                List.of(value),
                List.of(new Variable.Computed(analysis.outputNames.of(function.call()), value.type())));
    }

    private FromClause singleRow(FromItem.Function function, Operand operand) {
        Expression value = expressions.analysis.coercion.resolved(operand);
        SqlType type = resultType(function, value.type());
        List<Expression> row = new ArrayList<>(List.of(
                value instanceof Expression.Call call
                        ? new Expression.Call(call.function(), call.arguments(), type)
                        : value));
        List<Variable> outputs = new ArrayList<>(List.of(new Variable.Computed(name(), type)));
        if (item.ordinality()) {
            outputs.add(new Variable.Computed("ordinality", ORDINALITY));
            row.add(Expression.Constant.of(ORDINALITY.type(), 1));
        }
        Projector projector = new Projector(new LogicalPlan.Values(List.copyOf(outputs), List.of(List.copyOf(row))));
        List<Column> columns =
                loneResult(Objects.requireNonNullElse(outputName(value), name()), outputs.getFirst(), projector);
        return result(projector.plan(), columns, item.ordinality() ? outputs.getLast() : null);
    }

    /// The name of a routine's only output parameter, if the value is a call of one that has such a name.
    private static @Nullable String outputName(Expression value) {
        Routine routine =
                value instanceof Expression.Call call ? call.function().routine() : null;
        String name = routine == null || routine.outputs().isEmpty()
                ? ""
                : routine.outputs().getFirst().name();
        return name.isEmpty() ? null : name;
    }

    /// The call, told of the columns that the query lists for it.
    private LogicalPlan.TableCall described(FromItem.Function function, LogicalPlan.TableCall call) {
        if (call.outputs().size() == 1) {
            Variable output = call.outputs().getFirst();
            return new LogicalPlan.TableCall(
                    call.function(),
                    call.arguments(),
                    List.of(new Variable.Computed(output.name(), resultType(function, output.type()))));
        }
        if (!function.columns().isEmpty()) {
            throw definitionError(function, "is redundant for a function with OUT parameters");
        }
        return call;
    }

    private SqlType resultType(FromItem.Function function, SqlType declared) {
        if (declared.type() != Types.RECORD) {
            if (!function.columns().isEmpty()) {
                throw definitionError(
                        function,
                        declared.type().baseType() instanceof RecordType
                                ? "is redundant for a function returning a named composite type"
                                : "is only allowed for functions returning \"record\"");
            }
            return declared;
        }
        if (function.columns().isEmpty()) {
            throw new SqlException(
                            SYNTAX_ERROR, "a column definition list is required for functions returning \"record\"")
                    .at(function.call().position());
        }
        Map<String, RowField> fields = new LinkedHashMap<>();
        for (var column : function.columns()) {
            String name = column.name().name();
            if (fields.put(name, new RowField(name, Names.type(column.type(), expressions.analysis.context.catalog())))
                    != null) {
                throw new SqlException(DUPLICATE_COLUMN, "column name \"" + name + "\" specified more than once");
            }
        }
        return SqlType.of(((RecordType) Types.RECORD).describedAs(List.copyOf(fields.values())));
    }

    private List<Column> columns(LogicalPlan.TableCall call, Projector projector) {
        if (call.outputs().size() == 1) {
            Variable output = call.outputs().getFirst();
            boolean takesAlias = functions.size() == 1
                    && call.function().columns().getFirst().name().isEmpty();
            return loneResult(takesAlias ? name() : output.name(), output, projector);
        }
        return call.outputs().stream()
                .map(output -> new Column(output.name(), output))
                .toList();
    }

    /// A result that has fields gives a column for each.
    private List<Column> loneResult(String name, Variable value, Projector projector) {
        if (!(value.type().type().baseType() instanceof RecordType)) {
            return List.of(new Column(name, value));
        }
        hasFields = true;
        Records records = new Records(expressions);
        Operand record = Operand.of(value, 0);
        List<Column> columns = new ArrayList<>();
        for (Operand.Field field : records.fieldsOf(record)) {
            Expression selected = expressions.analysis.coercion.unchanged(records.field(record, columns.size()));
            columns.add(new Column(field.name(), projector.variable(field.name(), selected)));
        }
        return columns;
    }

    private static SqlException definitionError(FromItem.Function function, String problem) {
        return new SqlException(SYNTAX_ERROR, "a column definition list " + problem)
                .at(function.columns().getFirst().name().position());
    }

    private String name() {
        return item.alias() != null
                ? item.alias().name()
                : expressions.analysis.outputNames.of(functions.getFirst().call());
    }

    private FromClause result(LogicalPlan plan, List<Column> results, @Nullable Variable ordinality) {
        List<Column> columns = new ArrayList<>(results);
        if (ordinality != null) {
            columns.add(new Column(ordinality.name(), ordinality));
        }
        Source.Kind kind = columns.size() == 1 && !hasFields ? Source.Kind.SCALAR_FUNCTION : Source.Kind.FUNCTION;
        return FromClause.of(
                plan, Source.of(kind, name(), Source.aliased(List.copyOf(columns), item.alias())), List.of());
    }
}

package rubus.executor.expression;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.SqlType;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.And;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Case;
import rubus.executor.logical.Expression.Coalesce;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expression.IsNull;
import rubus.executor.logical.Expression.Let;
import rubus.executor.logical.Expression.Not;
import rubus.executor.logical.Expression.Or;
import rubus.executor.logical.Expression.Parameter;
import rubus.executor.logical.Expression.Relabel;
import rubus.executor.logical.Expression.Subquery;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Turns expressions into evaluators for batches of one layout.
public final class ExpressionCompiler {
    private final List<Variable> layout;
    private final Scope scope;
    /// Whether a volatile function runs between rows, and may change what a stable one returns.
    private final boolean besideSideEffects;

    private final Map<Variable, Evaluator> rowValues = new HashMap<>();
    /// Whether what is being compiled is a part of a [Tabulation].
    private boolean tabulating;

    /// @param layout the variable in each column of the batches; any other variable is a slot of `scope`
    public ExpressionCompiler(List<Variable> layout, Scope scope) {
        this(layout, scope, false);
    }

    private ExpressionCompiler(List<Variable> layout, Scope scope, boolean besideSideEffects) {
        this.besideSideEffects = besideSideEffects;
        this.layout = layout;
        this.scope = scope;
        for (int i = 0; i < layout.size(); i++) {
            int column = i;
            rowValues.put(layout.get(i), (input, _) -> input.column(column));
        }
    }

    /// An evaluator, good for one statement, of an expression that has no variables, parameters or subqueries.
    public static Evaluator standalone(Expression expression, FunctionContext context) {
        return new ExpressionCompiler(List.of(), Scope.withoutSubqueries(context, List.of())).compile(expression);
    }

    /// A compiler for expressions that are evaluated together, row after row.
    public ExpressionCompiler forAllOf(List<? extends Expression> expressions) {
        return expressions.stream().anyMatch(Expressions::isVolatile)
                ? new ExpressionCompiler(layout, scope, true)
                : this;
    }

    public Evaluator compile(Expression expression) {
        if (isLeaf(expression)) {
            return compileForEachRow(expression);
        }
        if (variesByRow(expression)) {
            return tabulating || besideSideEffects ? compileForEachRow(expression) : tabulated(expression);
        }
        return new Invariant(compileForEachRow(expression), scope.version(Expressions.variables(expression)));
    }

    public Evaluator[] compile(List<? extends Expression> expressions) {
        return expressions.stream().map(this::compile).toArray(Evaluator[]::new);
    }

    private Evaluator tabulated(Expression expression) {
        Set<Variable> slots = Expressions.variables(expression);
        List<Variable> columns = slots.stream().filter(rowValues::containsKey).toList();
        if (columns.size() != 1 || !Tabulation.suits(expression)) {
            return compileForEachRow(expression);
        }
        slots.remove(columns.getFirst());
        tabulating = true;
        Evaluator direct = compileForEachRow(expression);
        tabulating = false;
        return new Tabulation(compile(columns.getFirst()), direct, scope.version(slots), expression.type());
    }

    private static boolean isLeaf(Expression expression) {
        return expression instanceof Variable || expression instanceof Constant || expression instanceof Parameter;
    }

    /// As in PostgreSQL, a subquery that is not correlated runs once even if it calls volatile functions.
    private boolean variesByRow(Expression expression) {
        return Expressions.contains(expression, part -> switch (part) {
            case Variable variable -> rowValues.containsKey(variable);
            case Call call ->
                call.function().volatility() == Volatility.VOLATILE
                        || (besideSideEffects && call.function().volatility() == Volatility.STABLE);
            case Subquery subquery -> Expressions.variables(subquery).stream().anyMatch(rowValues::containsKey);
            default -> false;
        });
    }

    private Evaluator compileForEachRow(Expression expression) {
        return switch (expression) {
            case Variable variable -> {
                Evaluator value = rowValues.get(variable);
                yield value != null ? value : scope.slot(variable);
            }
            case Constant(var _, Vector value) -> (_, _) -> value;
            case Parameter parameter -> scope.parameter(parameter.index());
            case Call call -> new CallEvaluator(call, compile(call.arguments()), scope.context());
            case Relabel relabel -> compile(relabel.operand());
            case And and -> new Connective(compile(and.operands()), false);
            case Or or -> new Connective(compile(or.operands()), true);
            case Not not -> negation(compile(not.operand()));
            case IsNull test -> nullTest(compile(test.operand()));
            case ArrayComparison comparison ->
                new ArrayComparisonEvaluator(
                        comparison,
                        compile(comparison.left()),
                        compile(comparison.array()),
                        variesByRow(comparison.array())
                                ? null
                                : scope.version(Expressions.variables(comparison.array())),
                        scope.context());
            case Case(List<Expression.When> branches, Expression otherwise, SqlType type) ->
                new CaseEvaluator(
                        compile(branches.stream()
                                .map(Expression.When::condition)
                                .toList()),
                        compile(branches.stream().map(Expression.When::result).toList()),
                        compile(otherwise),
                        type);
            case Coalesce coalesce -> new CoalesceEvaluator(compile(coalesce.operands()), coalesce.type());
            case Let let -> let(let);
            case Subquery subquery -> scope.subqueries().compile(subquery, layout, scope);
        };
    }

    /// The body sees the batch with the value as one more column.
    private Evaluator let(Let let) {
        Evaluator value = compile(let.value());
        List<Variable> wider = new ArrayList<>(layout);
        wider.add(let.variable());
        ExpressionCompiler inner = new ExpressionCompiler(wider, scope, besideSideEffects);
        inner.tabulating = tabulating;
        Evaluator body = inner.compile(let.body());
        int width = layout.size();
        Batch widened = new Batch(new Vector[width + 1]);
        return (input, rows) -> {
            // A Let that is evaluated just once is given no columns, and reads none.
            for (int i = 0; i < Math.min(width, input.width()); i++) {
                widened.setColumn(i, input.column(i));
            }
            widened.setColumn(width, value.evaluate(input, rows));
            widened.setSize(input.size());
            return body.evaluate(widened, rows);
        };
    }

    private static Evaluator negation(Evaluator operand) {
        LongVector result = new LongVector();
        return (input, rows) -> {
            LongVector truth = (LongVector) operand.evaluate(input, rows);
            result.reset(rows.bound());
            result.copyNulls(truth, rows);
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                result.setBoolean(row, !truth.getBoolean(row));
            }
            return result;
        };
    }

    private static Evaluator nullTest(Evaluator operand) {
        LongVector result = new LongVector();
        return (input, rows) -> {
            Vector values = operand.evaluate(input, rows);
            result.reset(rows.bound());
            for (int i = 0; i < rows.size(); i++) {
                int row = rows.row(i);
                result.setBoolean(row, values.isNull(row));
            }
            return result;
        };
    }
}

package rubus.executor.explain;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expression.IsNull;
import rubus.executor.logical.Expression.Not;
import rubus.executor.logical.Expression.Subquery;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.Plan;
import rubus.executor.plan.PlanNode;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Writes a plan's expressions as SQL, with computed columns shown as what they are computed from.
///
/// @param unqualified the tables whose columns go without a table's name
record ExpressionText(
        FunctionContext context,
        Map<Variable, Expression> computed,
        Map<Variable, AggregateCall> aggregates,
        List<Subquery> subqueries,
        Set<TableReference> unqualified) {

    static ExpressionText of(Plan plan, boolean verbose, FunctionContext context) {
        ExpressionText text =
                new ExpressionText(context, new HashMap<>(), new HashMap<>(), new ArrayList<>(), new HashSet<>());
        text.learn(plan.root());
        plan.subplans().values().forEach(text::learn);
        if (verbose || text.unqualified.size() > 1) {
            text.unqualified.clear();
        }
        return text;
    }

    ExpressionText within(TableReference scanned) {
        return new ExpressionText(context, computed, aggregates, subqueries, Set.of(scanned));
    }

    String nameOf(Subquery subquery) {
        if (!subqueries.contains(subquery)) {
            subqueries.add(subquery);
        }
        String kind = Expressions.variables(subquery).isEmpty() ? "InitPlan " : "SubPlan ";
        return kind + (subqueries.indexOf(subquery) + 1);
    }

    String of(Expression expression) {
        return switch (expression) {
            case Variable variable -> variable(variable);
            case Constant constant -> constant(constant.type(), constant.value());
            case Expression.Parameter parameter -> "$" + (parameter.index() + 1);
            case Call call -> call(call);
            case Expression.Relabel relabel -> cast(relabel.operand(), relabel.type());
            case Expression.And and -> "(" + list(and.operands(), " AND ") + ")";
            case Expression.Or or -> "(" + list(or.operands(), " OR ") + ")";
            case Not(IsNull(Expression operand)) -> "(" + of(operand) + " IS NOT NULL)";
            case Not not -> "(NOT " + of(not.operand()) + ")";
            case IsNull test -> "(" + of(test.operand()) + " IS NULL)";
            case ArrayComparison(Function.Scalar operator, Expression left, Expression array, boolean all) ->
                "(" + of(left) + " " + operator.operator() + (all ? " ALL (" : " ANY (") + of(array) + "))";
            case Expression.Case choice ->
                choice.branches().stream()
                        .map(when -> " WHEN " + of(when.condition()) + " THEN " + of(when.result()))
                        .collect(joining("", "CASE", " ELSE " + of(choice.otherwise()) + " END"));
            case Expression.Coalesce coalesce -> "COALESCE(" + list(coalesce.operands(), ", ") + ")";
            case Expression.Let let -> of(Expressions.substitute(let.body(), Map.of(let.variable(), let.value())));
            case Subquery subquery -> "(" + nameOf(subquery) + ")";
        };
    }

    private void learn(PlanNode node) {
        switch (node.operation()) {
            case Operation.Scan scan -> unqualified.add(scan.reference());
            case Operation.Project project ->
                project.assignments().forEach(each -> computed.put(each.variable(), each.value()));
            case Operation.Aggregate aggregate -> {
                aggregate.keys().forEach(key -> computed.put(key.variable(), key.value()));
                aggregate.calls().forEach(call -> aggregates.put(call.output(), call));
            }
            default -> {}
        }
        node.inputs().forEach(this::learn);
    }

    private String variable(Variable variable) {
        Expression value = computed.get(variable);
        if (value != null) {
            return of(value);
        }
        AggregateCall call = aggregates.get(variable);
        if (call != null) {
            String arguments = call.arguments().isEmpty() ? "*" : list(call.arguments(), ", ");
            return call.function().name() + (call.distinct() ? "(DISTINCT " : "(") + arguments + ")";
        }
        String name = Keywords.quoteIdentifier(variable.name());
        return variable instanceof Variable.Column(TableReference table, var _) && !unqualified.contains(table)
                ? Keywords.quoteIdentifier(table.alias()) + "." + name
                : name;
    }

    private String call(Call call) {
        List<Expression> arguments = call.arguments();
        Function.Scalar function = call.function();
        if (function.equals(context.functions().intrinsic(Intrinsic.ARRAY))) {
            return arguments.stream().allMatch(Constant.class::isInstance)
                    ? constant(call.type(), new SingleRow().evaluate(ExpressionCompiler.standalone(call, context)))
                    : "ARRAY[" + list(arguments, ", ") + "]";
        }
        if (!function.operator().isEmpty()) {
            String left = arguments.size() == 2 ? of(arguments.getFirst()) + " " : "";
            return "(" + left + function.operator() + " " + of(arguments.getLast()) + ")";
        }
        if (arguments.size() == 1 && function.name().equals(call.type().type().name())) {
            return cast(arguments.getFirst(), call.type());
        }
        return function.name() + "(" + list(arguments, ", ") + ")";
    }

    private String cast(Expression operand, SqlType type) {
        return "(" + of(operand) + ")::" + type.displayName();
    }

    private String constant(SqlType type, Vector value) {
        if (value.isNull(0)) {
            return "NULL::" + type.displayName();
        }
        String text = type.type().format(value, 0, context);
        if (type.type().equals(Types.BOOL)) {
            return String.valueOf(((LongVector) value).getBoolean(0));
        }
        boolean readsAsItself = !text.startsWith("-")
                && (type.type().equals(Types.INT4) || (type.type().equals(Types.NUMERIC) && text.contains(".")));
        return readsAsItself ? text : "'" + text.replace("'", "''") + "'::" + type.displayName();
    }

    private String list(List<Expression> expressions, String separator) {
        return expressions.stream().map(this::of).collect(joining(separator));
    }
}

package rubus.executor.explain;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.Keywords;
import rubus.executor.deparse.ExpressionPrinter;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.SingleRow;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expression.Subquery;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.Spellings;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.executor.plan.Plan;
import rubus.executor.plan.PlanNode;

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
        return new ExpressionPrinter(
                        context.functions(), context, Spellings.ignored(), ExpressionPrinter.Layout.FLAT, this::leaf)
                .print(withoutSharing(expression));
    }

    private static Expression withoutSharing(Expression expression) {
        return expression instanceof Expression.Let let
                ? withoutSharing(Expressions.substitute(let.body(), Map.of(let.variable(), let.value())))
                : expression instanceof Subquery
                        ? expression
                        : Expressions.mapChildren(expression, ExpressionText::withoutSharing);
    }

    /// An array of constants is shown as the one constant that PostgreSQL's planner makes of it.
    private @Nullable String leaf(Expression part) {
        return switch (part) {
            case Variable variable -> variable(variable);
            case Subquery subquery -> "(" + nameOf(subquery) + ")";
            case Call call
            when call.function().equals(context.functions().intrinsic(Intrinsic.ARRAY))
                    && call.arguments().stream().allMatch(Constant.class::isInstance) ->
                of(new Constant(call.type(), new SingleRow().evaluate(ExpressionCompiler.standalone(call, context))));
            default -> null;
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
            String arguments = call.arguments().isEmpty()
                    ? "*"
                    : call.arguments().stream().map(this::of).collect(joining(", "));
            return call.function().name() + (call.distinct() ? "(DISTINCT " : "(") + arguments + ")";
        }
        String name = Keywords.quoteIdentifier(variable.name());
        return variable instanceof Variable.Column(TableReference table, var _) && !unqualified.contains(table)
                ? Keywords.quoteIdentifier(table.alias()) + "." + name
                : name;
    }
}

package rubus.executor.logical;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import rubus.catalog.function.Volatility;
import rubus.executor.logical.LogicalPlan.Aggregate;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.Branch;
import rubus.executor.logical.LogicalPlan.Change;
import rubus.executor.logical.LogicalPlan.CommonScan;
import rubus.executor.logical.LogicalPlan.Delete;
import rubus.executor.logical.LogicalPlan.DistinctOn;
import rubus.executor.logical.LogicalPlan.Filter;
import rubus.executor.logical.LogicalPlan.FunctionScan;
import rubus.executor.logical.LogicalPlan.Insert;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.Limit;
import rubus.executor.logical.LogicalPlan.LockRows;
import rubus.executor.logical.LogicalPlan.Project;
import rubus.executor.logical.LogicalPlan.Recursion;
import rubus.executor.logical.LogicalPlan.Scan;
import rubus.executor.logical.LogicalPlan.SetOperation;
import rubus.executor.logical.LogicalPlan.Sort;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.LogicalPlan.Unary;
import rubus.executor.logical.LogicalPlan.UnionAll;
import rubus.executor.logical.LogicalPlan.Update;
import rubus.executor.logical.LogicalPlan.Values;
import rubus.executor.logical.LogicalPlan.With;

/// Walks logical plans.
public final class Plans {
    private Plans() {}

    public static List<LogicalPlan> inputs(LogicalPlan plan) {
        return switch (plan) {
            case Scan _, Values _, FunctionScan _, CommonScan _ -> List.of();
            case LogicalPlan.Feed _ -> List.of();
            case LogicalPlan.Merge merge ->
                Stream.concat(Stream.of(merge.input()), merge.actions().stream())
                        .toList();
            case LogicalPlan.Upsert upsert ->
                Stream.concat(Stream.of(upsert.insert()), Stream.ofNullable(upsert.update()))
                        .toList();
            case With with -> List.of(with.input(), with.definition().plan());
            case Recursion recursion ->
                List.of(recursion.seed().plan(), recursion.step().plan());
            case Unary unary -> List.of(unary.input());
            case Join join -> List.of(join.left(), join.right());
            case UnionAll union -> union.branches().stream().map(Branch::plan).toList();
            case SetOperation set -> List.of(set.left().plan(), set.right().plan());
        };
    }

    /// What the node itself evaluates or reads from its inputs.
    public static List<Expression> expressions(LogicalPlan plan) {
        List<Expression> all = new ArrayList<>();
        switch (plan) {
            case Scan _, LogicalPlan.Feed _ -> {}
            case LogicalPlan.Merge merge ->
                all.addAll(List.of(
                        merge.on(),
                        merge.sourceless(),
                        merge.choice(),
                        merge.target().ctid()));
            case LogicalPlan.Upsert upsert -> all.add(upsert.condition());
            case Values values -> values.rows().forEach(all::addAll);
            case FunctionScan scan -> scan.calls().forEach(call -> all.addAll(call.arguments()));
            case Filter filter -> all.add(filter.condition());
            case Project project -> project.assignments().forEach(assignment -> all.add(assignment.value()));
            case Join join -> all.add(join.condition());
            case Aggregate aggregate -> {
                aggregate.keys().forEach(key -> all.add(key.value()));
                aggregate.calls().forEach(call -> all.addAll(expressions(call)));
            }
            case UnionAll union -> union.branches().forEach(branch -> all.addAll(branch.columns()));
            case SetOperation set -> {
                all.addAll(set.left().columns());
                all.addAll(set.right().columns());
            }
            case LogicalPlan.Window window -> {
                window.keys().forEach(key -> all.add(key.value()));
                window.calls().forEach(call -> all.addAll(call.expressions()));
            }
            case With with -> all.addAll(with.definition().columns());
            case CommonScan scan -> all.addAll(scan.correlation());
            case Recursion recursion -> {
                all.addAll(recursion.seed().columns());
                all.addAll(recursion.step().columns());
            }
            case Sort sort -> sort.keys().forEach(key -> all.add(key.value()));
            case DistinctOn distinct -> all.addAll(distinct.keys());
            case Limit limit -> {
                all.addAll(List.of(limit.count(), limit.offset()));
                all.addAll(limit.ties());
            }
            case LockRows lock ->
                lock.locks().forEach(row -> all.add(row.reference().ctid()));
            case Insert insert -> all.addAll(insert.values());
            case Update update -> {
                all.add(update.target().ctid());
                update.changes().stream().map(Change::value).forEach(all::add);
            }
            case Delete delete -> all.add(delete.target().ctid());
        }
        return all;
    }

    public static List<Expression> expressions(AggregateCall call) {
        List<Expression> all = new ArrayList<>(call.arguments());
        call.order().stream().map(SortKey::value).forEach(all::add);
        all.add(call.filter());
        return all;
    }

    /// Whether the variable comes from this node or one below it.
    public static boolean defines(LogicalPlan plan, Variable variable) {
        boolean here = switch (plan) {
            case Scan scan -> belongsTo(variable, scan.reference());
            case Insert insert -> belongsTo(variable, insert.target());
            case Values values -> values.outputs().contains(variable);
            case FunctionScan scan ->
                variable.equals(scan.ordinality())
                        || scan.calls().stream().anyMatch(call -> call.outputs().contains(variable));
            case Project project -> assigns(project.assignments(), variable);
            case Aggregate aggregate ->
                assigns(aggregate.keys(), variable)
                        || aggregate.calls().stream()
                                .anyMatch(call -> call.output().equals(variable));
            case UnionAll union -> union.outputs().contains(variable);
            case SetOperation set -> set.outputs().contains(variable);
            case LogicalPlan.Window window ->
                window.calls().stream().anyMatch(call -> call.output().equals(variable));
            case LogicalPlan.Feed feed -> defines(feed.origin(), variable);
            case LogicalPlan.Merge _, LogicalPlan.Upsert _ -> false;
            case CommonScan scan -> scan.outputs().contains(variable);
            case Recursion recursion ->
                recursion.outputs().contains(variable) || recursion.round().equals(variable);
            case Filter _, Join _, With _, Sort _, DistinctOn _, Limit _, LockRows _, Update _, Delete _ -> false;
        };
        return here || inputs(plan).stream().anyMatch(input -> defines(input, variable));
    }

    /// Whether the expression needs any variable that the plan defines.
    public static boolean mentions(Expression expression, LogicalPlan plan) {
        return Expressions.variables(expression).stream().anyMatch(variable -> defines(plan, variable));
    }

    /// The variables that the plan mentions and does not define.
    public static Set<Variable> outerVariables(LogicalPlan plan) {
        Set<Variable> variables = new LinkedHashSet<>();
        addMentioned(plan, variables);
        variables.removeIf(variable -> defines(plan, variable));
        return variables;
    }

    /// Whether running the plan twice may give different rows, or have side effects.
    public static boolean isVolatile(LogicalPlan plan) {
        return plan instanceof LockRows
                || (plan instanceof FunctionScan scan
                        && scan.calls().stream()
                                .anyMatch(call -> call.function().volatility() == Volatility.VOLATILE))
                || expressions(plan).stream().anyMatch(Expressions::isVolatile)
                || inputs(plan).stream().anyMatch(Plans::isVolatile);
    }

    public static boolean belongsTo(Variable variable, TableReference reference) {
        return variable instanceof Variable.Column column && column.reference().equals(reference);
    }

    private static void addMentioned(LogicalPlan plan, Set<Variable> variables) {
        expressions(plan).forEach(expression -> Expressions.addVariables(expression, variables));
        inputs(plan).forEach(input -> addMentioned(input, variables));
    }

    private static boolean assigns(List<Assignment> assignments, Variable variable) {
        return assignments.stream().anyMatch(assignment -> assignment.variable().equals(variable));
    }
}

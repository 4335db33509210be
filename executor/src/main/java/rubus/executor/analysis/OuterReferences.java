package rubus.executor.analysis;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Aggregate;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.Branch;
import rubus.executor.logical.LogicalPlan.CommonScan;
import rubus.executor.logical.LogicalPlan.DistinctOn;
import rubus.executor.logical.LogicalPlan.Filter;
import rubus.executor.logical.LogicalPlan.FunctionScan;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.Limit;
import rubus.executor.logical.LogicalPlan.LockRows;
import rubus.executor.logical.LogicalPlan.Modify;
import rubus.executor.logical.LogicalPlan.Project;
import rubus.executor.logical.LogicalPlan.Recursion;
import rubus.executor.logical.LogicalPlan.Scan;
import rubus.executor.logical.LogicalPlan.SetOperation;
import rubus.executor.logical.LogicalPlan.Sort;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.LogicalPlan.TableCall;
import rubus.executor.logical.LogicalPlan.UnionAll;
import rubus.executor.logical.LogicalPlan.Values;
import rubus.executor.logical.LogicalPlan.With;
import rubus.executor.logical.Variable;

/// Points the references that a subquery makes to the query around it at other variables.
///
/// Where a node takes variables rather than expressions they are never outer ones, for [Projector] sees to that.
record OuterReferences(Map<Variable, Variable> replacements) {
    Expression rebind(Expression expression) {
        return switch (Expressions.mapChildren(expression, this::rebind)) {
            case Variable variable -> replacements.getOrDefault(variable, variable);
            case Expression.ScalarSubquery subquery ->
                new Expression.ScalarSubquery(rebind(subquery.plan()), subquery.output());
            case Expression.Exists subquery -> new Expression.Exists(rebind(subquery.plan()));
            case Expression.QuantifiedSubquery subquery ->
                new Expression.QuantifiedSubquery(rebind(subquery.plan()), subquery.test());
            case Expression other -> other;
        };
    }

    private LogicalPlan rebind(LogicalPlan plan) {
        return switch (plan) {
            case Scan _ -> plan;
            case Values values ->
                new Values(values.outputs(), map(values.rows(), row -> map(row, this::rebind)), values.constants());
            case FunctionScan scan ->
                new FunctionScan(map(scan.calls(), this::rebind), scan.ordinality(), scan.alias());
            case Filter filter -> new Filter(rebind(filter.input()), rebind(filter.condition()));
            case Project project -> new Project(rebind(project.input()), map(project.assignments(), this::rebind));
            case Join join ->
                new Join(join.kind(), rebind(join.left()), rebind(join.right()), rebind(join.condition()));
            case Aggregate groups ->
                new Aggregate(
                        rebind(groups.input()), map(groups.keys(), this::rebind), map(groups.calls(), this::rebind));
            case UnionAll union -> new UnionAll(map(union.branches(), this::rebind), union.outputs());
            case SetOperation set ->
                new SetOperation(set.kind(), set.all(), rebind(set.left()), rebind(set.right()), set.outputs());
            case LogicalPlan.Window window ->
                new LogicalPlan.Window(
                        rebind(window.input()),
                        window.partition(),
                        window.order(),
                        map(window.calls(), call -> call.map(this::rebind)),
                        null);
            case With with -> new With(rebind(with.input()), with.table(), rebind(with.definition()));
            case CommonScan scan ->
                new CommonScan(
                        scan.table(),
                        scan.alias(),
                        scan.outputs(),
                        map(scan.correlation(), variable -> replacements.getOrDefault(variable, variable)),
                        scan.working());
            case Recursion union ->
                new Recursion(
                        rebind(union.seed()),
                        rebind(union.step()),
                        union.working(),
                        union.round(),
                        union.all(),
                        union.outputs());
            case Sort sort -> new Sort(rebind(sort.input()), sort.keys());
            case DistinctOn distinct -> new DistinctOn(rebind(distinct.input()), distinct.keys());
            case Limit limit ->
                new Limit(rebind(limit.input()), rebind(limit.count()), rebind(limit.offset()), limit.ties());
            case LockRows lock -> new LockRows(rebind(lock.input()), lock.locks());
            case Modify _, LogicalPlan.Feed _, LogicalPlan.Merge _, LogicalPlan.Upsert _ ->
                throw new IllegalArgumentException("a subquery does not write");
        };
    }

    private TableCall rebind(TableCall call) {
        return new TableCall(call.function(), map(call.arguments(), this::rebind), call.outputs());
    }

    private Assignment rebind(Assignment assignment) {
        return new Assignment(assignment.variable(), rebind(assignment.value()));
    }

    AggregateCall rebind(AggregateCall call) {
        List<SortKey> order =
                map(call.order(), key -> new SortKey(rebind(key.value()), key.descending(), key.nullsFirst()));
        return new AggregateCall(
                call.output(),
                call.function(),
                map(call.arguments(), this::rebind),
                call.distinct(),
                order,
                rebind(call.filter()));
    }

    private Branch rebind(Branch branch) {
        return new Branch(rebind(branch.plan()), branch.columns());
    }

    private static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
        return items.stream().map(change).toList();
    }
}

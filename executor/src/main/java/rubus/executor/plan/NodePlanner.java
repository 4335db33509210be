package rubus.executor.plan;

import static rubus.executor.logical.Expressions.conjuncts;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.AggregateCall;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.Branch;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation.Verb;

/// Picks the operations for a logical plan whose conditions have been pushed down.
final class NodePlanner {
    private static final double ALL_ROWS = Double.POSITIVE_INFINITY;
    private static final double FUNCTION_ROWS = 1000;

    private final ScanPlanner scans;
    private final JoinPlanner joins;
    private final CommonTablePlanner commonTables = new CommonTablePlanner(this::plan);
    private final Estimator estimator;
    private final FunctionContext context;

    NodePlanner(ScanPlanner scans, Estimator estimator, FunctionContext context) {
        this.scans = scans;
        this.joins = new JoinPlanner(this::plan, scans, estimator, context.settings());
        this.estimator = estimator;
        this.context = context;
    }

    PlanNode plan(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> scans.plan(new FilteredScan(scan.reference(), List.of()));
            case LogicalPlan.Values values -> {
                int rows = values.rowCount();
                yield PlanNode.leaf(new Operation.Values(values), rows, rows * Costs.EVALUATED_ROW);
            }
            case LogicalPlan.FunctionScan scan -> {
                double rows =
                        scan.calls().stream().mapToDouble(this::rowsOf).max().orElseThrow();
                yield PlanNode.leaf(new Operation.FunctionScan(scan), rows, rows * Costs.EVALUATED_ROW);
            }
            case LogicalPlan.Filter filter -> filter(filter);
            case LogicalPlan.Project project -> project(plan(project.input()), project.assignments());
            case LogicalPlan.Join join -> joins.plan(join);
            case LogicalPlan.Aggregate aggregate -> aggregate(aggregate);
            case LogicalPlan.UnionAll union -> append(union.branches(), union.outputs());
            case LogicalPlan.SetOperation set -> setOperation(set);
            case LogicalPlan.Sort sort -> ordered(sort.input(), sort.keys(), ALL_ROWS, null);
            case LogicalPlan.DistinctOn distinct -> {
                PlanNode input = plan(distinct.input());
                double rows = estimator.groups(distinct.keys(), input.rows());
                yield input.streamingInto(new Operation.Unique(distinct.keys()), rows, Costs.PROBED_ROW);
            }
            case LogicalPlan.Window window ->
                WindowPlanner.plan(
                        window,
                        plan(window.input()),
                        unsorted -> ordered(window.input(), unsorted, window.keys(), ALL_ROWS, null));
            case LogicalPlan.Feed feed -> PlanNode.leaf(new Operation.Feed(feed.origin()), 1, 0);
            case LogicalPlan.Merge merge ->
                withActions(new Operation.Merge(merge), plan(merge.input()), merge.actions());
            case LogicalPlan.Upsert upsert -> {
                PlanNode insert = plan(upsert.insert());
                yield withActions(
                        new Operation.Upsert(upsert, (Operation.Modify) insert.operation()),
                        insert.input(),
                        Stream.ofNullable(upsert.update()).toList());
            }
            case LogicalPlan.With with -> commonTables.with(with);
            case LogicalPlan.CommonScan scan -> commonTables.scan(scan);
            case LogicalPlan.Recursion union -> commonTables.recursion(union);
            case LogicalPlan.Limit limit -> limit(limit);
            case LogicalPlan.LockRows lock -> lockRows(plan(lock.input()), lock);
            case LogicalPlan.Insert insert -> {
                List<LogicalPlan.Change> values = IntStream.range(
                                0, insert.values().size())
                        .mapToObj(column ->
                                new LogicalPlan.Change(column, insert.values().get(column)))
                        .toList();
                yield modify(Verb.INSERT, insert, values);
            }
            case LogicalPlan.Update update -> modify(Verb.UPDATE, update, update.changes());
            case LogicalPlan.Delete delete -> modify(Verb.DELETE, delete, List.of());
        };
    }

    private double rowsOf(LogicalPlan.TableCall call) {
        return call.function().name().equals("unnest") && call.arguments().size() == 1
                ? estimator.elements(call.arguments().getFirst())
                : FUNCTION_ROWS;
    }

    private PlanNode filter(LogicalPlan.Filter filter) {
        FilteredScan scan = FilteredScan.of(filter);
        if (scan != null) {
            return scans.plan(scan);
        }
        PlanNode input = plan(filter.input());
        double rows = input.rows() * estimator.selectivity(conjuncts(filter.condition()));
        return input.streamingInto(new Operation.Filter(filter.condition()), rows, Costs.EVALUATED_ROW);
    }

    private PlanNode project(PlanNode input, List<Assignment> assignments) {
        estimator.define(assignments);
        return assignments.isEmpty()
                ? input
                : input.streamingInto(new Operation.Project(assignments), input.rows(), Costs.EVALUATED_ROW);
    }

    private PlanNode aggregate(LogicalPlan.Aggregate aggregate) {
        PlanNode input = plan(aggregate.input());
        LogicalPlan deciding = Extremes.decidingRows(aggregate);
        if (deciding != null) {
            PlanNode shortcut = plan(deciding);
            input = shortcut.cost() < input.cost() ? shortcut : input;
        }
        return group(input, aggregate.keys(), aggregate.calls());
    }

    private PlanNode group(PlanNode input, List<Assignment> keys, List<AggregateCall> calls) {
        estimator.define(keys);
        double rows = estimator.groups(keys.stream().map(Assignment::value).toList(), input.rows());
        double cost = keys.isEmpty() ? Costs.EVALUATED_ROW : Costs.HASHED_ROW;
        return input.drainingInto(new Operation.Aggregate(keys, calls), rows, cost);
    }

    private PlanNode append(List<Branch> branches, List<Variable> outputs) {
        List<PlanNode> inputs =
                branches.stream().map(branch -> plan(branch.plan())).toList();
        return new PlanNode(
                new Operation.Append(
                        outputs, branches.stream().map(Branch::columns).toList()),
                inputs,
                inputs.stream().mapToDouble(PlanNode::rows).sum(),
                inputs.getFirst().startupCost(),
                inputs.stream().mapToDouble(PlanNode::cost).sum());
    }

    /// Counts each distinct row's occurrences on either side with an ordinary aggregation, which can spill.
    private PlanNode setOperation(LogicalPlan.SetOperation set) {
        Variable isLeft = new Variable.Computed("is_left", Constant.TRUE.type());
        List<Variable> merged = new ArrayList<>();
        List<Assignment> keys = new ArrayList<>();
        for (Variable output : set.outputs()) {
            merged.add(new Variable.Computed(output.name(), output.type()));
            keys.add(new Assignment(output, merged.getLast()));
        }
        merged.add(isLeft);
        PlanNode both = append(List.of(tagged(set.left(), Constant.TRUE), tagged(set.right(), Constant.FALSE)), merged);
        AggregateCall left = countWhere(isLeft);
        AggregateCall right = countWhere(new Expression.Not(isLeft));
        PlanNode counts = group(both, keys, List.of(left, right));
        Operation operation = new Operation.SetOperation(set.kind(), set.all(), left.output(), right.output());
        return counts.streamingInto(operation, counts.rows() / 2, Costs.EVALUATED_ROW);
    }

    private static Branch tagged(Branch branch, Constant tag) {
        Variable column = new Variable.Computed("is_left", tag.type());
        return new Branch(
                new LogicalPlan.Project(branch.plan(), List.of(new Assignment(column, tag))),
                Stream.concat(branch.columns().stream(), Stream.of(column)).toList());
    }

    private AggregateCall countWhere(Expression filter) {
        Function count = context.functions().functions("count").stream()
                .filter(function -> function.signature().parameters().isEmpty())
                .findFirst()
                .orElseThrow();
        Variable output = new Variable.Computed("count", SqlType.of(Types.INT8));
        return new AggregateCall(output, (Function.Aggregate) count, List.of(), false, List.of(), filter);
    }

    private PlanNode limit(LogicalPlan.Limit limit) {
        Operation.Limit operation = new Operation.Limit(limit.count(), limit.offset(), limit.ties(), false);
        if (limit.ties().isEmpty()
                && limit.input() instanceof LogicalPlan.Project(LogicalPlan input, List<Assignment> assignments)
                && assignments.stream().map(Assignment::value).noneMatch(Expressions::isVolatile)) {
            // Rows past the limit are not computed, so they cannot fail.
            return project(plan(new LogicalPlan.Limit(input, limit.count(), limit.offset(), List.of())), assignments);
        }
        double wanted = estimator.rowsWanted(limit);
        PlanNode input = switch (limit.input()) {
            case LogicalPlan.Sort sort ->
                ordered(sort.input(), sort.keys(), wanted, limit.ties().isEmpty() ? operation : null);
            case LogicalPlan.LockRows lock
            when lock.input() instanceof LogicalPlan.Sort sort ->
                lockRows(ordered(sort.input(), sort.keys(), wanted, null), lock);
            default -> plan(limit.input());
        };
        return limited(input, operation, wanted);
    }

    /// The rows of `input` in order, by a sort or by an index, whichever gives the first `wanted` sooner.
    private PlanNode ordered(LogicalPlan input, List<SortKey> keys, double wanted, Operation.@Nullable Limit bound) {
        return ordered(input, plan(input), keys, wanted, bound);
    }

    private PlanNode ordered(
            LogicalPlan input, PlanNode unsorted, List<SortKey> keys, double wanted, Operation.@Nullable Limit bound) {
        if (WindowPlanner.isInOrder(unsorted, keys)) {
            return unsorted;
        }
        double kept = bound == null ? unsorted.rows() : Math.min(wanted, unsorted.rows());
        PlanNode sorted =
                unsorted.drainingInto(new Operation.Sort(keys, bound), unsorted.rows(), Costs.sortedRow(kept));
        PlanNode indexed = inIndexOrder(input, keys, wanted);
        if (indexed == null && bound != null && wanted < unsorted.rows()) {
            indexed = sortedAfterPrefix(input, keys, wanted, bound);
        }
        return indexed != null && indexed.costOf(wanted) <= sorted.cost() ? indexed : sorted;
    }

    /// Takes the first rows in the order of an index on some leading keys, with all that tie, and sorts just those.
    private @Nullable PlanNode sortedAfterPrefix(
            LogicalPlan input, List<SortKey> keys, double wanted, Operation.Limit bound) {
        List<Variable> leading = keys.stream()
                .map(SortKey::value)
                .takeWhile(Variable.class::isInstance)
                .map(Variable.class::cast)
                .limit(keys.size() - 1)
                .toList();
        boolean isRepeatable = !Expressions.isVolatile(bound.count()) && !Expressions.isVolatile(bound.offset());
        for (int length = leading.size(); length > 0 && isRepeatable; length--) {
            PlanNode indexed = inIndexOrder(input, keys.subList(0, length), wanted);
            if (indexed != null) {
                List<Variable> ties = leading.subList(0, length);
                double rows = wanted + indexed.rows() / estimator.groups(ties, indexed.rows());
                return limited(indexed, new Operation.Limit(bound.count(), bound.offset(), ties, true), rows)
                        .drainingInto(new Operation.Sort(keys, bound), wanted, Costs.sortedRow(wanted));
            }
        }
        return null;
    }

    private static PlanNode limited(PlanNode input, Operation.Limit limit, double wanted) {
        double rows = Math.min(wanted, input.rows());
        return new PlanNode(limit, List.of(input), rows, input.startupCost(), input.costOf(rows));
    }

    private @Nullable PlanNode inIndexOrder(LogicalPlan input, List<SortKey> keys, double wanted) {
        if (input instanceof LogicalPlan.Project project) {
            PlanNode below = inIndexOrder(project.input(), keys, wanted);
            return below == null ? null : project(below, project.assignments());
        }
        if (input instanceof LogicalPlan.Join join) {
            return wanted == ALL_ROWS ? null : joins.planInOrder(join, first -> inIndexOrder(first, keys, wanted));
        }
        FilteredScan scan = FilteredScan.of(input);
        return scan == null ? null : scans.planInOrder(scan, keys, wanted);
    }

    private static PlanNode lockRows(PlanNode input, LogicalPlan.LockRows lock) {
        return input.streamingInto(new Operation.LockRows(lock.locks()), input.rows(), Costs.WRITTEN_ROW);
    }

    private PlanNode withActions(Operation operation, PlanNode input, List<LogicalPlan> actions) {
        List<PlanNode> inputs = Stream.concat(Stream.of(input), actions.stream().map(this::plan))
                .toList();
        return new PlanNode(
                operation, inputs, input.rows(), input.startupCost(), input.cost() + input.rows() * Costs.WRITTEN_ROW);
    }

    private PlanNode modify(Verb verb, LogicalPlan.Modify modify, List<LogicalPlan.Change> changes) {
        SortedMap<Integer, Variable> values = new TreeMap<>();
        List<Assignment> computed = new ArrayList<>();
        for (LogicalPlan.Change change : changes) {
            if (change.value() instanceof Variable variable) {
                values.put(change.column(), variable);
            } else {
                Variable column = modify.target().column(change.column());
                Variable value =
                        new Variable.Computed(column.name(), change.value().type());
                values.put(change.column(), value);
                computed.add(new Assignment(value, change.value()));
            }
        }
        PlanNode input = project(plan(modify.input()), computed);
        Operation operation = new Operation.Modify(verb, modify.target(), values);
        return input.streamingInto(operation, input.rows(), Costs.WRITTEN_ROW);
    }
}

package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Volatility;
import rubus.catalog.schema.RowSource;
import rubus.catalog.setting.PlannerSettings;
import rubus.catalog.type.TypeCategory;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.plan.Operation;
import rubus.executor.plan.OuterKeys;
import rubus.executor.plan.PlanNode;
import rubus.storage.sort.Parallel;

/// Decides which parts of a plan several threads can share.
final class Parallelism {
    /// A scan of less than a millisecond is done before another thread is of any help.
    private static final double LEAST_COST = 1000;

    /// A team gets every partition ready, pruned or not. Past this many, each large one has a team of its own.
    private static final int MOST_PARTITIONS = 256;

    /// A team holds the hash tables of all the branches of a UNION ALL at once.
    private static final int MOST_BRANCHES = 16;

    private Parallelism() {}

    /// A team to produce the node's rows, or null unless they stream from a large scan through steps that depend
    /// neither on the order of rows nor on the session.
    ///
    /// @param more what the team's threads would also evaluate on those rows
    /// @param inAnyOrder whether the rows may be taken in any order, and so may come from several scans
    static @Nullable Team teamFor(PlanNode node, List<Expression> more, boolean inAnyOrder, StatementState state) {
        FunctionContext context = state.context();
        List<Expression> evaluated = new ArrayList<>(more);
        List<PlanNode> sources = new ArrayList<>();
        findSources(node, inAnyOrder, sources, evaluated);
        if (sources.stream().mapToDouble(PlanNode::cost).sum() < LEAST_COST
                || !sources.stream().allMatch(source -> hasMorsels(source, context) && OuterKeys.of(source) == null)) {
            return null;
        }
        int size =
                Math.min(1 + context.settings().get(PlannerSettings.MAX_PARALLEL_WORKERS_PER_GATHER), Parallel.width());
        List<Expression.Subquery> subqueries = new ArrayList<>();
        return size > 1 && evaluated.stream().allMatch(each -> isSafe(each, subqueries))
                ? new Team(size, subqueries, state)
                : null;
    }

    private static void findSources(
            PlanNode node, boolean inAnyOrder, List<PlanNode> sources, List<Expression> evaluated) {
        evaluated.addAll(Operation.expressions(node.operation()));
        if (passesRowsOn(node.operation())) {
            findSources(node.input(), inAnyOrder, sources, evaluated);
        } else if (inAnyOrder
                && node.operation() instanceof Operation.Append
                && node.inputs().size() <= MOST_BRANCHES) {
            node.inputs().forEach(branch -> findSources(branch, true, sources, evaluated));
        } else {
            sources.add(node);
        }
    }

    static boolean isMergeable(LogicalPlan.AggregateCall call) {
        return call.order().isEmpty() && !call.function().isOrdered();
    }

    private static boolean hasMorsels(PlanNode node, FunctionContext context) {
        return switch (node.operation()) {
            case Operation.SequentialScan(TableReference scanned, var _) ->
                !scanned.everySegment() && scanned.table().rowSource(context.segment()) == RowSource.STORED;
            case Operation.PartitionScan scan ->
                node.inputs().size() <= MOST_PARTITIONS
                        && scan.conditions().stream().noneMatch(Expressions::hasSubquery)
                        && node.inputs().stream().allMatch(leaf -> hasMorsels(leaf, context));
            default -> false;
        };
    }

    private static boolean passesRowsOn(Operation operation) {
        return operation instanceof Operation.Gather
                || operation instanceof Operation.Filter
                || operation instanceof Operation.Project
                || operation instanceof Operation.HashJoin;
    }

    private static boolean isSafe(Expression expression, List<Expression.Subquery> shared) {
        return !Expressions.callsRoutine(expression)
                && !Expressions.contains(expression, part -> switch (part) {
                    case Expression.Subquery subquery -> {
                        shared.add(subquery);
                        yield !SharedSubqueries.canShare(subquery);
                    }
                    case Expression.Call call ->
                        call.function().volatility() != Volatility.IMMUTABLE && !onlyReadsSettings(call);
                    default -> false;
                });
    }

    /// Functions of dates and times are stable because of the time zone and the date style.
    private static boolean onlyReadsSettings(Expression.Call call) {
        return call.function().volatility() == Volatility.STABLE
                && call.arguments().stream().anyMatch(each -> each.type().type().category() == TypeCategory.DATETIME);
    }
}

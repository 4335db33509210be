package rubus.executor.operator;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Volatility;
import rubus.catalog.schema.RowSource;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.plan.Operation;
import rubus.executor.plan.PlanNode;
import rubus.storage.table.Table;
import rubus.storage.transaction.Snapshot;

/// What the copies of one parallel pipeline share: the morsels of its scan, and the tables of its joins.
final class Team {
    /// A scan of less than a millisecond is done before another thread is of any help.
    private static final double LEAST_COST = 1000;

    private final Map<Table, Morsels> morsels = new HashMap<>();
    private final Map<PlanNode, HashJoinOperator> joins = new LinkedHashMap<>();

    /// Whether an aggregation is large, and neither it nor its input depends on the order of rows or on the session.
    static boolean suits(PlanNode node, FunctionContext context) {
        if (!Operation.expressions(node.operation()).stream().allMatch(Team::isPure)) {
            return false;
        }
        return switch (node.operation()) {
            case Operation.Aggregate aggregate ->
                aggregate.calls().stream().allMatch(Team::isMergeable)
                        && streams(node.input())
                        && suits(node.input(), context);
            case Operation.SequentialScan(TableReference scanned, var _) ->
                node.cost() >= LEAST_COST
                        && !scanned.everySegment()
                        && scanned.table().rowSource(context.segment()) == RowSource.STORED;
            default -> streams(node) && streams(node.input()) && suits(node.input(), context);
        };
    }

    Morsels morselsOf(Table table) {
        return morsels.computeIfAbsent(table, Morsels::new);
    }

    /// The first copy's operator for a join, which builds the table that all of them probe; null until it is added.
    @Nullable
    HashJoinOperator builderOf(PlanNode join) {
        return joins.get(join);
    }

    void addBuilder(PlanNode join, HashJoinOperator operator) {
        joins.put(join, operator);
    }

    /// Gets everything shared ready, and tells whether more than the first copy can run: not if a join has spilled.
    boolean prepare(Snapshot snapshot) {
        morsels.values().forEach(shard -> shard.begin(snapshot));
        return joins.values().stream().allMatch(HashJoinOperator::buildInMemory);
    }

    void abandon() {
        morsels.values().forEach(Morsels::abandon);
    }

    private static boolean streams(PlanNode node) {
        return switch (node.operation()) {
            case Operation.SequentialScan _, Operation.Gather _, Operation.Filter _, Operation.Project _ -> true;
            case Operation.HashJoin join -> !join.type().keepsUnmatchedInner();
            default -> false;
        };
    }

    private static boolean isMergeable(LogicalPlan.AggregateCall call) {
        return !call.distinct() && call.order().isEmpty() && !call.function().isOrdered();
    }

    private static boolean isPure(Expression expression) {
        return !Expressions.callsRoutine(expression)
                && !Expressions.contains(
                        expression,
                        part -> part instanceof Expression.Subquery
                                || (part instanceof Expression.Call call
                                        && call.function().volatility() != Volatility.IMMUTABLE));
    }
}

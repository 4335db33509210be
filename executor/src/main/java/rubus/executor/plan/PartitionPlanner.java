package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.lock.LockMode;
import rubus.storage.vector.Vector;

/// Plans the scan of a partitioned table as a scan of each leaf that constants do not rule out.
final class PartitionPlanner {
    private record Leaf(int number, FilteredScan scan, ScanPlanner planner) {}

    private final FilteredScan scan;
    private final PartitionTree tree;
    private final Pruning pruning;
    private final Estimator estimator;

    /// The conditions that a leaf cannot test.
    private final List<Expression> remaining;

    private final List<Leaf> leaves = new ArrayList<>();

    PartitionPlanner(FilteredScan scan, Estimator estimator, Set<Variable> usedColumns, FunctionContext context) {
        TableReference table = scan.reference();
        this.scan = scan;
        this.estimator = estimator;
        this.tree = new PartitionTree(table.table(), context.catalog());
        this.pruning = new Pruning(tree.root(), scan, estimator.values(), context);
        this.remaining = scan.conditions().stream()
                .filter(condition -> !suitsLeaves(condition))
                .toList();
        List<Expression> conditions = scan.besides(remaining);
        pruning.survivors(this::constant).stream().forEach(number -> {
            TableDescriptor leaf = tree.lockLeaf(number, LockMode.ACCESS_SHARE);
            TableReference reference = new TableReference(
                    leaf,
                    table.alias().equals(table.table().name()) ? leaf.name() : table.alias(),
                    table.everySegment());
            Set<Variable> used = usedColumns.stream()
                    .filter(scan::defines)
                    .map(column -> table.in(reference, (Variable.Column) column))
                    .collect(Collectors.toSet());
            leaves.add(new Leaf(
                    number,
                    new FilteredScan(reference, moved(conditions, reference)),
                    new ScanPlanner(estimator, used, context)));
        });
    }

    PlanNode plan() {
        return append(
                leaves,
                leaves.stream().map(leaf -> leaf.planner.plan(leaf.scan)).toList());
    }

    /// Null unless some leaf can be searched by one of the `wanted` conditions.
    @Nullable
    PlanNode planLookup(List<Expression> wanted) {
        List<PlanNode> scans = new ArrayList<>();
        boolean searches = false;
        for (Leaf leaf : leaves) {
            PlanNode search = leaf.planner.planLookup(leaf.scan, moved(wanted, leaf.scan.reference()));
            scans.add(search != null ? search : leaf.planner.plan(leaf.scan));
            searches |= search != null;
        }
        return searches ? append(leaves, scans) : null;
    }

    /// Leaves that each give the order can follow one another if it begins with the key of their ranges.
    @Nullable
    PlanNode planInOrder(List<SortKey> order, double wanted) {
        if (leaves.size() > 1 && !areRangesOf(tree.root(), order.getFirst().value())) {
            return null;
        }
        List<Leaf> ordered = order.getFirst().descending() ? leaves.reversed() : leaves;
        List<PlanNode> scans = new ArrayList<>();
        for (Leaf leaf : ordered) {
            List<SortKey> keys = new ArrayList<>();
            for (SortKey key : order) {
                keys.add(new SortKey(moved(key.value(), leaf.scan.reference()), key.descending(), key.nullsFirst()));
            }
            PlanNode node = leaf.planner.planInOrder(leaf.scan, keys, wanted);
            if (node == null) {
                return null;
            }
            scans.add(node);
        }
        return append(ordered, scans);
    }

    private boolean areRangesOf(PartitionTree.Branch branch, Expression value) {
        PartitionKey key = requireNonNull(branch.table().partitioning().key());
        int column = key.parts().getFirst().column();
        return key.strategy() == PartitionKey.Strategy.RANGE
                && key.parts().size() == 1
                && column >= 0
                && branch.table().partitions().fallback() < 0
                && scan.reference()
                        .column(PartitionTree.places(branch.table(), tree.root().table())
                                .applyAsInt(column))
                        .equals(Conditions.column(value))
                && branch.children().stream()
                        .allMatch(child -> !(child instanceof PartitionTree.Branch below) || areRangesOf(below, value));
    }

    private PlanNode append(List<Leaf> read, List<PlanNode> scans) {
        List<PlanNode> inputs = scans.stream()
                .map(node -> node.operation() instanceof Operation.Gather ? node.input() : node)
                .toList();
        DoubleSummaryStatistics rows =
                inputs.stream().mapToDouble(PlanNode::rows).summaryStatistics();
        DoubleSummaryStatistics costs =
                inputs.stream().mapToDouble(PlanNode::cost).summaryStatistics();
        boolean readsOne = pruning.picksOne() && !inputs.isEmpty();
        PlanNode node = new PlanNode(
                new Operation.PartitionScan(
                        scan.reference(),
                        scan.conditions(),
                        remaining,
                        pruning,
                        read.stream().map(Leaf::number).toList()),
                inputs,
                (readsOne ? rows.getMax() : rows.getSum()) * estimator.selectivity(remaining, scan::defines),
                0,
                readsOne ? costs.getMax() : costs.getSum());
        return ScanPlanner.gathered(node, estimator.table(scan.reference()));
    }

    /// A leaf has other addresses than the table. A subquery is repeated for each leaf only if an index may use it.
    private boolean suitsLeaves(Expression condition) {
        return !Expressions.variables(condition).contains(scan.reference().ctid())
                && (!Expressions.hasSubquery(condition) || Restriction.of(condition, scan::defines) != null);
    }

    private @Nullable Vector constant(Expression value) {
        return Expressions.isImmutable(value) && !Expressions.contains(value, Expression.Parameter.class::isInstance)
                ? estimator.values().of(value)
                : null;
    }

    private List<Expression> moved(List<Expression> expressions, TableReference leaf) {
        return expressions.stream().map(expression -> moved(expression, leaf)).toList();
    }

    private Expression moved(Expression expression, TableReference leaf) {
        return expression instanceof Variable.Column column && scan.defines(column)
                ? scan.reference().in(leaf, column)
                : Expressions.mapChildren(expression, child -> moved(child, leaf));
    }
}

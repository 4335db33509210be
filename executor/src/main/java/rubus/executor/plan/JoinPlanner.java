package rubus.executor.plan;

import static rubus.executor.logical.Expressions.conjuncts;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.PlannerSettings;
import rubus.catalog.setting.Settings;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation.JoinKey;
import rubus.executor.plan.Operation.JoinType;

/// Chooses the order and the method of joins.
///
/// A tree of inner joins is taken apart and rebuilt greedily, always joining the cheapest connected pair. Outer, semi,
/// anti and lateral joins keep their places.
final class JoinPlanner {
    /// A logical plan, which says what variables are defined, with the best way found to compute it.
    private record Side(LogicalPlan logical, PlanNode node) {
        boolean defines(Variable variable) {
            return Plans.defines(logical, variable);
        }
    }

    /// A condition of a tree of inner joins, with the leaves that it needs.
    private record Edge(Expression condition, BitSet leaves) {}

    private record Component(Side side, BitSet leaves) {}

    private record Candidate(Component joined, boolean connected) {
        double score() {
            PlanNode node = joined.side.node;
            return node.cost() + node.rows() * Costs.HASHED_ROW + (connected ? 0 : Costs.DISABLED / 2);
        }
    }

    private final Function<LogicalPlan, PlanNode> inputs;
    private final ScanPlanner scans;
    private final Estimator estimator;
    private final double hashPenalty;
    private final double loopPenalty;

    JoinPlanner(Function<LogicalPlan, PlanNode> inputs, ScanPlanner scans, Estimator estimator, Settings settings) {
        this.inputs = inputs;
        this.scans = scans;
        this.estimator = estimator;
        this.hashPenalty = settings.get(PlannerSettings.ENABLE_HASHJOIN) ? 0 : Costs.DISABLED;
        this.loopPenalty = settings.get(PlannerSettings.ENABLE_NESTLOOP) ? 0 : Costs.DISABLED;
    }

    PlanNode plan(Join join) {
        if (isReorderable(join)) {
            return reorder(join);
        }
        Side left = side(join.left());
        Side right = side(join.right());
        List<Expression> on = conjuncts(join.condition());
        if (isLateral(join)) {
            JoinType type = JoinType.valueOf(join.kind().name());
            LogicalPlan matches = new LogicalPlan.Filter(right.logical, join.condition());
            PlanNode inner = on.isEmpty()
                    ? right.node
                    : right.node.streamingInto(
                            new Operation.Filter(join.condition()), right.node.rows(), Costs.EVALUATED_ROW);
            return nestedLoop(type, left, inner, Plans.outerVariables(matches), rows(type, left, right, on));
        }
        return switch (join.kind()) {
            case INNER -> inner(left, right, on);
            case LEFT -> cheaper(best(JoinType.LEFT, left, right, on), best(JoinType.RIGHT, right, left, on));
            case FULL -> cheaper(best(JoinType.FULL, left, right, on), best(JoinType.FULL, right, left, on));
            case SEMI -> cheaper(best(JoinType.SEMI, left, right, on), drivenByDistinct(left, right, on));
            case ANTI -> best(JoinType.ANTI, left, right, on);
        };
    }

    private Side side(LogicalPlan plan) {
        return new Side(plan, inputs.apply(plan));
    }

    private static boolean isLateral(Join join) {
        return Plans.outerVariables(join.right()).stream().anyMatch(variable -> Plans.defines(join.left(), variable));
    }

    private static boolean isReorderable(Join join) {
        return join.kind() == JoinKind.INNER && !isLateral(join);
    }

    private PlanNode reorder(Join tree) {
        List<Side> leaves = new ArrayList<>();
        List<Expression> conditions = new ArrayList<>();
        flatten(tree, leaves, conditions);
        List<Edge> edges = conditions.stream()
                .map(condition -> new Edge(condition, leavesOf(condition, leaves)))
                .toList();
        List<Component> components = new ArrayList<>();
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < leaves.size(); i++) {
            BitSet only = new BitSet();
            only.set(i);
            admit(new Component(leaves.get(i), only), components, candidates, edges);
        }
        while (components.size() > 1) {
            Candidate best = Collections.min(candidates, Comparator.comparingDouble(Candidate::score));
            BitSet taken = best.joined.leaves;
            components.removeIf(component -> component.leaves.intersects(taken));
            candidates.removeIf(candidate -> candidate.joined.leaves.intersects(taken));
            admit(best.joined, components, candidates, edges);
        }
        return components.getFirst().side.node;
    }

    private void flatten(LogicalPlan plan, List<Side> leaves, List<Expression> conditions) {
        if (plan instanceof Join join && isReorderable(join)) {
            flatten(join.left(), leaves, conditions);
            flatten(join.right(), leaves, conditions);
            conditions.addAll(conjuncts(join.condition()));
        } else {
            leaves.add(side(plan));
        }
    }

    private static BitSet leavesOf(Expression condition, List<Side> leaves) {
        BitSet needed = new BitSet();
        for (int i = 0; i < leaves.size(); i++) {
            needed.set(i, Plans.mentions(condition, leaves.get(i).logical));
        }
        return needed;
    }

    /// Adds a component, and a candidate for joining it to each of the others.
    private void admit(Component added, List<Component> components, List<Candidate> candidates, List<Edge> edges) {
        for (Component other : components) {
            BitSet leaves = (BitSet) other.leaves.clone();
            leaves.or(added.leaves);
            List<Expression> on = edges.stream()
                    .filter(edge -> edge.leaves.intersects(other.leaves)
                            && edge.leaves.intersects(added.leaves)
                            && edge.leaves.stream().allMatch(leaves::get))
                    .map(Edge::condition)
                    .toList();
            Join logical =
                    new Join(JoinKind.INNER, other.side.logical, added.side.logical, Expressions.conjunction(on));
            Side joined = new Side(logical, inner(other.side, added.side, on));
            candidates.add(new Candidate(new Component(joined, leaves), !on.isEmpty()));
        }
        components.add(added);
    }

    private PlanNode inner(Side left, Side right, List<Expression> on) {
        return cheaper(best(JoinType.INNER, left, right, on), best(JoinType.INNER, right, left, on));
    }

    /// A semi join as an inner join from the distinct keys of the right side, which can search an index on the left.
    private @Nullable PlanNode drivenByDistinct(Side left, Side right, List<Expression> on) {
        List<Assignment> keys = new ArrayList<>();
        List<Expression> equalities = new ArrayList<>();
        for (Expression condition : on) {
            JoinKey key = Conditions.joinKey(condition, left::defines, right::defines);
            if (key == null || !Conditions.isDecidedByKeys(condition)) {
                return null;
            }
            Variable distinct = new Variable.Computed(
                    key.inner() instanceof Variable variable ? variable.name() : "key",
                    key.inner().type());
            keys.add(new Assignment(distinct, key.inner()));
            equalities.add(Expressions.mapChildren(condition, side -> side.equals(key.inner()) ? distinct : side));
        }
        double rows = estimator.groups(keys.stream().map(Assignment::value).toList(), right.node.rows());
        Side distinctKeys = new Side(
                new LogicalPlan.Aggregate(right.logical, keys, List.of()),
                right.node.drainingInto(new Operation.Aggregate(keys, List.of()), rows, Costs.HASHED_ROW));
        return indexLoop(JoinType.INNER, distinctKeys, left, equalities, Math.min(rows, left.node.rows()));
    }

    private PlanNode best(JoinType type, Side outer, Side inner, List<Expression> on) {
        double rows = rows(type, outer, inner, on);
        PlanNode hash = hashJoin(type, outer, inner, on, rows);
        return type.keepsUnmatchedInner() ? hash : cheaper(hash, indexLoop(type, outer, inner, on, rows));
    }

    private PlanNode hashJoin(JoinType type, Side outer, Side inner, List<Expression> on, double rows) {
        List<JoinKey> keys = new ArrayList<>();
        List<Expression> filter = new ArrayList<>();
        for (Expression condition : on) {
            JoinKey key = Conditions.joinKey(condition, outer::defines, inner::defines);
            if (key != null) {
                keys.add(key);
            }
            if (key == null || !Conditions.isDecidedByKeys(condition)) {
                filter.add(condition);
            }
        }
        double pairs = keys.isEmpty() ? outer.node.rows() * inner.node.rows() : rows;
        double build =
                inner.node.cost() + inner.node.rows() * Costs.HASHED_ROW + (keys.isEmpty() ? loopPenalty : hashPenalty);
        return new PlanNode(
                new Operation.HashJoin(type, keys, filter),
                List.of(outer.node, inner.node),
                rows,
                build + outer.node.startupCost(),
                build + outer.node.cost() + outer.node.rows() * Costs.PROBED_ROW + pairs * Costs.JOINED_ROW);
    }

    /// Searches the inner table once for each outer row, if an index can take some of the conditions.
    private @Nullable PlanNode indexLoop(JoinType type, Side outer, Side inner, List<Expression> on, double rows) {
        FilteredScan table = FilteredScan.of(inner.logical);
        if (table == null || on.stream().anyMatch(Expressions::isVolatile)) {
            return null;
        }
        PlanNode lookup = scans.planLookup(table.and(on), on);
        if (lookup == null) {
            return null;
        }
        return nestedLoop(type, outer, lookup, Expressions.variables(Expressions.conjunction(on)), rows);
    }

    private PlanNode nestedLoop(JoinType type, Side outer, PlanNode inner, Set<Variable> read, double rows) {
        List<Variable> correlation = read.stream().filter(outer::defines).toList();
        return new PlanNode(
                new Operation.NestedLoop(type, correlation),
                List.of(outer.node, inner),
                rows,
                loopPenalty + outer.node.startupCost(),
                loopPenalty + outer.node.cost() + outer.node.rows() * (inner.cost() + Costs.RESTART));
    }

    private double rows(JoinType type, Side outer, Side inner, List<Expression> on) {
        double outerRows = outer.node.rows();
        double innerRows = inner.node.rows();
        double pairs = outerRows
                * innerRows
                * estimator.joinSelectivity(on, outer::defines, outerRows, inner::defines, innerRows);
        return switch (type) {
            case INNER -> pairs;
            case LEFT -> Math.max(pairs, outerRows);
            case RIGHT -> Math.max(pairs, innerRows);
            case FULL -> Math.max(pairs, Math.max(outerRows, innerRows));
            case SEMI -> Math.min(pairs, outerRows);
            case ANTI -> Math.max(outerRows - pairs, outerRows / 10);
        };
    }

    private static PlanNode cheaper(PlanNode first, @Nullable PlanNode second) {
        return second != null && second.cost() < first.cost() ? second : first;
    }
}

package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.Variable;

/// Finds a cheap order for the joins of a [JoinGraph].
///
/// While there are many parts, the cheapest connected pair is joined. The last few are joined in every possible way,
/// by dynamic programming over their subsets, with cross joins only if the graph is not connected.
final class JoinOrder {
    private static final int MOST_PARTS_SEARCHED = 8;

    private record Part(Side side, BitSet leaves) {}

    private record Candidate(Part joined, boolean connected) {
        double score() {
            PlanNode node = joined.side.node();
            return node.cost() + node.rows() * Costs.HASHED_ROW + (connected ? 0 : Costs.DISABLED / 2);
        }
    }

    private final JoinGraph graph;
    private final JoinMethods methods;
    private final Comparator<Variable> byValueCount;
    /// One estimate for each set of leaves, so that no order wins by being misjudged.
    private final Map<BitSet, Double> sizes = new HashMap<>();

    JoinOrder(JoinGraph graph, JoinMethods methods, Estimator estimator) {
        this.graph = graph;
        this.methods = methods;
        this.byValueCount =
                Comparator.comparingDouble(variable -> estimator.groups(List.of(variable), Double.MAX_VALUE));
    }

    PlanNode plan(Function<LogicalPlan, PlanNode> inputs) {
        List<Part> parts = new ArrayList<>();
        for (LogicalPlan leaf : graph.leaves()) {
            parts.add(part(leaf, inputs.apply(leaf), only(parts.size())));
        }
        List<Part> few = parts.size() > MOST_PARTS_SEARCHED ? joinGreedily(parts) : parts;
        Part whole = search(few, false);
        return requireNonNull(whole != null ? whole : search(few, true)).side.node();
    }

    /// Begins with a leaf that can be read in some order, and looks the others up; null if they cannot be.
    @Nullable
    PlanNode planInOrder(Function<LogicalPlan, @Nullable PlanNode> inOrder) {
        List<LogicalPlan> leaves = graph.leaves();
        Part whole = null;
        for (int leaf = 0; leaf < leaves.size() && whole == null; leaf++) {
            PlanNode first = graph.testOf(only(leaf)) == null ? inOrder.apply(leaves.get(leaf)) : null;
            whole = first == null ? null : part(leaves.get(leaf), first, only(leaf));
        }
        while (whole != null && whole.leaves.cardinality() < leaves.size()) {
            whole = withNextLookup(whole);
        }
        return whole == null ? null : whole.side.node();
    }

    /// Of the leaves that can be looked up next, the one that leaves fewest rows.
    private @Nullable Part withNextLookup(Part outer) {
        Part best = null;
        for (int leaf = 0; leaf < graph.leaves().size(); leaf++) {
            JoinGraph.Test test = graph.testOf(only(leaf));
            if (outer.leaves.get(leaf)
                    || (test != null && !test.needs().stream().allMatch(outer.leaves::get))) {
                continue;
            }
            List<Expression> on = test != null ? test.on() : graph.between(outer.leaves, only(leaf), byValueCount);
            JoinKind kind = test != null ? test.kind() : JoinKind.INNER;
            LogicalPlan inner = graph.leaves().get(leaf);
            PlanNode joined = methods.lookUp(kind, outer.side, inner, on);
            if (joined != null
                    && (best == null || joined.rows() < best.side.node().rows())) {
                BitSet leaves = only(leaf);
                leaves.or(outer.leaves);
                best = part(new Join(kind, outer.side.logical(), inner, Expressions.conjunction(on)), joined, leaves);
            }
        }
        return best;
    }

    private static BitSet only(int leaf) {
        BitSet leaves = new BitSet();
        leaves.set(leaf);
        return leaves;
    }

    private Part part(LogicalPlan logical, PlanNode node, BitSet leaves) {
        return new Part(
                new Side(logical, node, variable -> graph.defines(leaves, variable), leaves.cardinality() > 1), leaves);
    }

    private List<Part> joinGreedily(List<Part> leaves) {
        List<Part> parts = new ArrayList<>();
        List<Candidate> candidates = new ArrayList<>();
        leaves.forEach(leaf -> admit(leaf, parts, candidates));
        while (parts.size() > MOST_PARTS_SEARCHED) {
            Part best = Collections.min(candidates, Comparator.comparingDouble(Candidate::score)).joined;
            parts.removeIf(part -> part.leaves.intersects(best.leaves));
            candidates.removeIf(candidate -> candidate.joined.leaves.intersects(best.leaves));
            admit(best, parts, candidates);
        }
        return parts;
    }

    /// Adds a part, and a candidate for joining it to each of the others.
    private void admit(Part added, List<Part> parts, List<Candidate> candidates) {
        for (Part other : parts) {
            Candidate candidate = join(other, added, true);
            if (candidate != null) {
                candidates.add(candidate);
            }
        }
        parts.add(added);
    }

    private @Nullable Part search(List<Part> parts, boolean mayCross) {
        @Nullable Part[] best = new Part[1 << parts.size()];
        for (int subset = 1; subset < best.length; subset++) {
            if (Integer.bitCount(subset) == 1) {
                best[subset] = parts.get(Integer.numberOfTrailingZeros(subset));
            }
            for (int right = (subset - 1) & subset; right > (subset ^ right); right = (right - 1) & subset) {
                Part first = best[subset ^ right];
                Part second = best[right];
                Candidate candidate = first == null || second == null ? null : join(first, second, mayCross);
                Part known = best[subset];
                if (candidate != null
                        && (known == null
                                || candidate.joined.side.node().cost()
                                        < known.side.node().cost())) {
                    best[subset] = candidate.joined;
                }
            }
        }
        return best[best.length - 1];
    }

    /// The best join of two parts, or null if they cannot be joined.
    private @Nullable Candidate join(Part left, Part right, boolean mayCross) {
        JoinGraph.Test test = graph.testOf(right.leaves);
        if (graph.testOf(left.leaves) != null) {
            return test == null ? join(right, left, mayCross) : null;
        }
        List<Expression> on = test != null ? test.on() : graph.between(left.leaves, right.leaves, byValueCount);
        if (test != null ? !test.needs().stream().allMatch(left.leaves::get) : on.isEmpty() && !mayCross) {
            return null;
        }
        JoinKind kind = test != null ? test.kind() : JoinKind.INNER;
        BitSet leaves = (BitSet) left.leaves.clone();
        leaves.or(right.leaves);
        double rows = sizes.computeIfAbsent(leaves, _ -> methods.rows(kind, left.side, right.side, on));
        Join logical = new Join(kind, left.side.logical(), right.side.logical(), Expressions.conjunction(on));
        return new Candidate(part(logical, methods.join(kind, left.side, right.side, on, rows), leaves), !on.isEmpty());
    }
}

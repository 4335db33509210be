package rubus.executor.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Join;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// A tree of inner, semi and anti joins taken apart: its leaves, and the conditions that connect them. Left
/// joins in the tree are taken apart too, unless an inner join needs their right side.
final class JoinGraph {
    /// The right side of a semi, anti or left join, which can be joined only to what has all the leaves it `needs`.
    record Test(JoinKind kind, List<Expression> on, BitSet needs) {}

    private record Edge(Expression condition, BitSet leaves) {}

    /// Columns of different leaves that are all equal. Any two can be joined by `equality`, written or not.
    private record Equals(Expression.Call equality, List<Variable> members) {}

    private final List<LogicalPlan> leaves = new ArrayList<>();
    private final Map<Integer, Test> tests = new HashMap<>();
    private final List<Edge> edges = new ArrayList<>();
    private final List<Expression> innerConditions = new ArrayList<>();
    private final List<Equals> classes = new ArrayList<>();
    private final Map<Variable, Integer> leafOfVariable = new HashMap<>();

    JoinGraph(Join tree) {
        List<Expression> conditions = new ArrayList<>();
        Map<Integer, Join> testJoins = new HashMap<>();
        flatten(tree, conditions, testJoins);
        testJoins.forEach((leaf, join) -> {
            BitSet needs = leavesOf(join.condition());
            needs.clear(leaf);
            tests.put(leaf, new Test(join.kind(), Expressions.conjuncts(join.condition()), needs));
        });
        for (Expression condition : conditions) {
            if (!addToClass(condition)) {
                edges.add(new Edge(condition, leavesOf(condition)));
            }
        }
    }

    static boolean isLateral(Join join) {
        return Plans.outerVariables(join.right()).stream().anyMatch(variable -> Plans.defines(join.left(), variable));
    }

    static boolean canTakeApart(Join join) {
        return join.kind() != JoinKind.LEFT && join.kind() != JoinKind.FULL && !isLateral(join);
    }

    List<LogicalPlan> leaves() {
        return leaves;
    }

    /// The test that some leaves are, if they are just the right side of one.
    @Nullable
    Test testOf(BitSet part) {
        return part.cardinality() == 1 ? tests.get(part.nextSetBit(0)) : null;
    }

    boolean defines(BitSet part, Variable variable) {
        int leaf = leafOf(variable);
        return leaf >= 0 && part.get(leaf);
    }

    /// The conditions of an inner join of two parts.
    ///
    /// @param preference orders equal columns, so that the one with fewest values speaks for its part
    List<Expression> between(BitSet left, BitSet right, Comparator<Variable> preference) {
        List<Expression> on = new ArrayList<>();
        for (Equals equal : classes) {
            Variable first = memberIn(equal, left, preference);
            Variable second = first == null ? null : memberIn(equal, right, preference);
            if (first != null && second != null) {
                boolean inOrder = equal.members.indexOf(first) < equal.members.indexOf(second);
                on.add(new Expression.Call(
                        equal.equality.function(),
                        inOrder ? List.of(first, second) : List.of(second, first),
                        equal.equality.type()));
            }
        }
        for (Edge edge : edges) {
            if (edge.leaves.intersects(left)
                    && edge.leaves.intersects(right)
                    && edge.leaves.stream().allMatch(leaf -> left.get(leaf) || right.get(leaf))) {
                on.add(edge.condition);
            }
        }
        return on;
    }

    private @Nullable Variable memberIn(Equals equal, BitSet part, Comparator<Variable> preference) {
        Variable best = null;
        for (Variable member : equal.members) {
            if (defines(part, member) && (best == null || preference.compare(member, best) < 0)) {
                best = member;
            }
        }
        return best;
    }

    private void flatten(LogicalPlan plan, List<Expression> conditions, Map<Integer, Join> testJoins) {
        if (!(plan instanceof Join join) || !(canTakeApart(join) || canPutOff(join))) {
            leaves.add(plan);
            return;
        }
        if (join.kind() == JoinKind.INNER) {
            innerConditions.add(join.condition());
        }
        flatten(join.left(), conditions, testJoins);
        if (join.kind() == JoinKind.INNER) {
            flatten(join.right(), conditions, testJoins);
            conditions.addAll(Expressions.conjuncts(join.condition()));
        } else {
            testJoins.put(leaves.size(), join);
            leaves.add(join.right());
        }
    }

    /// Whether a left join can come after the inner joins above it, whose conditions have been noted.
    private boolean canPutOff(Join join) {
        return join.kind() == JoinKind.LEFT
                && !isLateral(join)
                && !Expressions.isVolatile(join.condition())
                && innerConditions.stream().noneMatch(condition -> Plans.mentions(condition, join.right()));
    }

    private boolean addToClass(Expression condition) {
        if (!(condition instanceof Expression.Call call
                && call.function().comparison() == Comparison.EQUAL
                && Conditions.isDecidedByKeys(call)
                && call.arguments().getFirst() instanceof Variable first
                && call.arguments().getLast() instanceof Variable second
                && first.type().type() == second.type().type())) {
            return false;
        }
        List<Equals> touched = classes.stream()
                .filter(each -> each.members.contains(first) || each.members.contains(second))
                .toList();
        Set<Variable> members = new LinkedHashSet<>();
        touched.forEach(each -> members.addAll(each.members));
        members.addAll(List.of(first, second));
        // Two columns of one leaf are never the two sides of a join, so a class cannot make them equal.
        if (members.stream()
                                .map(this::leafOf)
                                .filter(leaf -> leaf >= 0)
                                .distinct()
                                .count()
                        < members.size()
                || touched.stream().anyMatch(each -> each.equality.function() != call.function())) {
            return false;
        }
        classes.removeAll(touched);
        classes.add(new Equals(call, List.copyOf(members)));
        return true;
    }

    private BitSet leavesOf(Expression condition) {
        BitSet needed = new BitSet();
        Expressions.variables(condition).stream()
                .map(this::leafOf)
                .filter(leaf -> leaf >= 0)
                .forEach(needed::set);
        return needed;
    }

    /// The leaf that defines a variable, or −1 if it comes from outside.
    private int leafOf(Variable variable) {
        return leafOfVariable.computeIfAbsent(
                variable,
                _ -> IntStream.range(0, leaves.size())
                        .filter(leaf -> Plans.defines(leaves.get(leaf), variable))
                        .findFirst()
                        .orElse(-1));
    }
}

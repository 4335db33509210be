package rubus.executor.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.PlannerSettings;
import rubus.catalog.setting.Settings;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation.JoinKey;
import rubus.executor.plan.Operation.JoinType;

/// Chooses how to join two inputs: by hashing either, or by searching an index of one for each row of the other.
final class JoinMethods {
    /// A filter of the outer rows is tried if it is expected to pass no more than this share, or costs next to nothing.
    private static final double MOST_PASSING = 0.8;

    private static final double CHEAP_FILTER_RATIO = 20;
    private static final double FEWEST_FILTERED_ROWS = 10_000;

    private record Lookup(FilteredScan table, List<Expression> on) {}

    private final ScanPlanner scans;
    private final Estimator estimator;
    private final double hashPenalty;
    private final double loopPenalty;
    private final Map<Lookup, Optional<PlanNode>> lookups = new HashMap<>();

    JoinMethods(ScanPlanner scans, Estimator estimator, Settings settings) {
        this.scans = scans;
        this.estimator = estimator;
        this.hashPenalty = settings.get(PlannerSettings.ENABLE_HASHJOIN) ? 0 : Costs.DISABLED;
        this.loopPenalty = settings.get(PlannerSettings.ENABLE_NESTLOOP) ? 0 : Costs.DISABLED;
    }

    /// @param rows how many the join gives
    PlanNode join(JoinKind kind, Side left, Side right, List<Expression> on, double rows) {
        JoinType type = JoinType.valueOf(kind.name());
        PlanNode best = cheaper(best(type, left, right, on, rows), best(type.swapped(), right, left, on, rows));
        return kind == JoinKind.SEMI ? cheaper(best, drivenByDistinct(left, right, on, rows)) : best;
    }

    double rows(JoinKind kind, Side left, Side right, List<Expression> on) {
        double leftRows = left.node().rows();
        double rightRows = right.node().rows();
        double pairs = leftRows
                * rightRows
                * estimator.joinSelectivity(on, left::defines, leftRows, right::defines, rightRows);
        return switch (kind) {
            case INNER -> pairs;
            case LEFT -> Math.max(pairs, leftRows);
            case FULL -> Math.max(pairs, Math.max(leftRows, rightRows));
            case SEMI -> Math.min(pairs, leftRows * matchedShare(keys(left, right, on), left, right));
            case ANTI ->
                Math.max(
                        leftRows - Math.min(pairs, leftRows * matchedShare(keys(left, right, on), left, right)),
                        leftRows / 10);
        };
    }

    PlanNode nestedLoop(JoinType type, Side outer, PlanNode inner, Set<Variable> read, double rows) {
        List<Variable> correlation = read.stream().filter(outer::defines).toList();
        return new PlanNode(
                new Operation.NestedLoop(type, correlation),
                List.of(outer.node(), inner),
                rows,
                loopPenalty + outer.node().startupCost(),
                loopPenalty + outer.node().cost() + outer.node().rows() * (inner.cost() + Costs.RESTART));
    }

    /// A semi join as an inner join from the distinct keys of the right side, which can search an index on the left.
    private @Nullable PlanNode drivenByDistinct(Side left, Side right, List<Expression> on, double joinedRows) {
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
        double rows = estimator.groups(
                keys.stream().map(Assignment::value).toList(), right.node().rows());
        Side distinctKeys = new Side(
                new LogicalPlan.Aggregate(right.logical(), keys, List.of()),
                right.node().drainingInto(new Operation.Aggregate(keys, List.of()), rows, Costs.HASHED_ROW));
        return indexLoop(JoinType.INNER, distinctKeys, left, equalities, joinedRows);
    }

    private PlanNode best(JoinType type, Side outer, Side inner, List<Expression> on, double rows) {
        PlanNode hash = hashJoin(type, outer, inner, on, rows);
        return type.keepsUnmatchedInner() || !type.showsOuter()
                ? hash
                : cheaper(hash, indexLoop(type, outer, inner, on, rows));
    }

    private static List<JoinKey> keys(Side outer, Side inner, List<Expression> on) {
        List<JoinKey> keys = new ArrayList<>();
        for (Expression condition : on) {
            JoinKey key = Conditions.joinKey(condition, outer::defines, inner::defines);
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }

    /// The share of the outer rows for whose keys there are inner rows.
    private double matchedShare(List<JoinKey> keys, Side outer, Side inner) {
        double share = 1;
        for (JoinKey key : keys) {
            share = Math.min(
                    share,
                    estimator.matchedShare(
                            key, outer.node().rows(), inner.node().rows()));
        }
        return share;
    }

    private PlanNode hashJoin(JoinType type, Side outerSide, Side innerSide, List<Expression> on, double rows) {
        PlanNode outer = outerSide.node();
        PlanNode inner = innerSide.node();
        List<JoinKey> keys = keys(outerSide, innerSide, on);
        List<Expression> filter = new ArrayList<>(on);
        keys.stream()
                .map(JoinKey::condition)
                .filter(Conditions::isDecidedByKeys)
                .forEach(filter::remove);

        List<JoinKey> filtering =
                type.keepsUnmatchedOuter() || outer.floorCost() < FEWEST_FILTERED_ROWS * Costs.SIFTED_ROW
                        ? List.of()
                        : keys.stream().filter(JoinKey::canFilter).toList();
        double passing = matchedShare(filtering, outerSide, innerSide);
        boolean filters =
                !filtering.isEmpty() && (passing < MOST_PASSING || CHEAP_FILTER_RATIO * inner.rows() < outer.rows());

        double pairs = keys.isEmpty() ? outer.rows() * inner.rows() : rows;
        double build = inner.cost() + inner.rows() * Costs.HASHED_ROW + (keys.isEmpty() ? loopPenalty : hashPenalty);
        double perRow = outer.cost() - outer.floorCost() + outer.rows() * Costs.probedRow(inner.rows());
        return new PlanNode(
                new Operation.HashJoin(type, keys, filter, filters),
                List.of(outer, inner),
                rows,
                build + outer.startupCost(),
                build + outer.floorCost() + passing * perRow + pairs * Costs.JOINED_ROW,
                build + outer.floorCost());
    }

    /// Searches the inner table once for each outer row, if an index can take some of the conditions.
    private @Nullable PlanNode indexLoop(JoinType type, Side outer, Side inner, List<Expression> on, double rows) {
        FilteredScan table = FilteredScan.of(inner.logical());
        if (table == null || on.stream().anyMatch(Expressions::isVolatile)) {
            return null;
        }
        return lookups.computeIfAbsent(
                        new Lookup(table, on), _ -> Optional.ofNullable(scans.planLookup(table.and(on), on)))
                .map(lookup ->
                        nestedLoop(type, outer, lookup, Expressions.variables(Expressions.conjunction(on)), rows))
                .orElse(null);
    }

    private static PlanNode cheaper(PlanNode first, @Nullable PlanNode second) {
        return second != null && second.cost() < first.cost() ? second : first;
    }
}

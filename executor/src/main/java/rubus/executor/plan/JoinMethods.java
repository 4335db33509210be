package rubus.executor.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.PlannerSettings;
import rubus.catalog.setting.Settings;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.Assignment;
import rubus.executor.logical.LogicalPlan.JoinKind;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation.JoinKey;
import rubus.executor.plan.Operation.JoinType;

/// Chooses how to join two inputs: by hashing either, or by searching an index of one for each row of the other.
final class JoinMethods {
    /// A filter of the outer rows is tried if it is expected to pass no more than this share, or costs next to nothing.
    private static final double MOST_PASSING = 0.8;

    private static final double CHEAP_FILTER_RATIO = 20;
    private static final double FEWEST_FILTERED_ROWS = 10_000;

    /// A subquery is run again for each of so many outer rows at most, and only if a run costs little and far less than
    /// the whole. Then it does no great harm if there prove to be more rows.
    private static final double MOST_SUBQUERY_RUNS = 1000;

    private static final double MOST_RUN_COST = 100;
    private static final double LEAST_WHOLE_COST = 500;

    private record Lookup(LogicalPlan inner, List<Expression> on) {}

    private final Function<LogicalPlan, PlanNode> inputs;
    private final ScanPlanner scans;
    private final Estimator estimator;
    private final double hashPenalty;
    private final double loopPenalty;
    private final Map<Lookup, Optional<PlanNode>> lookups = new HashMap<>();

    JoinMethods(Function<LogicalPlan, PlanNode> inputs, ScanPlanner scans, Estimator estimator, Settings settings) {
        this.inputs = inputs;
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

    /// The join by searching an index of the right side, which keeps the order of the left; or null if there is none.
    @Nullable
    PlanNode lookUp(JoinKind kind, Side left, LogicalPlan right, List<Expression> on) {
        FilteredScan table = FilteredScan.of(right);
        if (table == null) {
            return null;
        }
        Side inner = new Side(right, scans.plan(table));
        return indexLoop(JoinType.valueOf(kind.name()), left, inner, on, rows(kind, left, inner, on));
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

    /// Searches the inner side once for each outer row, if an index can take some of the conditions.
    private @Nullable PlanNode indexLoop(JoinType type, Side outer, Side inner, List<Expression> on, double rows) {
        FilteredScan table = FilteredScan.of(inner.logical());
        if (on.stream().anyMatch(Expressions::isVolatile) || (table == null && !mayRunForEachRow(outer, inner, on))) {
            return null;
        }
        Lookup key = new Lookup(inner.logical(), on);
        Optional<PlanNode> found = lookups.get(key);
        if (found == null) {
            found = Optional.ofNullable(table != null ? scans.planLookup(table.and(on), on) : narrowed(inner, on));
            lookups.put(key, found);
        }
        return found.map(lookup ->
                        nestedLoop(type, outer, lookup, Expressions.variables(Expressions.conjunction(on)), rows))
                .orElse(null);
    }

    private boolean mayRunForEachRow(Side outer, Side inner, List<Expression> on) {
        return !inner.isTentative()
                && outer.node().rows() <= MOST_SUBQUERY_RUNS
                && inner.node().cost() > LEAST_WHOLE_COST
                && !on.isEmpty()
                && on.stream().noneMatch(Expressions::hasSubquery)
                && isPlainQuery(inner.logical())
                && hasIndex(inner.logical());
    }

    /// A subquery with the join's conditions pushed into it, or null if that saves too little.
    private @Nullable PlanNode narrowed(Side inner, List<Expression> on) {
        PlanNode run =
                inputs.apply(PushDown.apply(new LogicalPlan.Filter(inner.logical(), Expressions.conjunction(on))));
        return run.cost() < MOST_RUN_COST ? run : null;
    }

    /// Whether the plan can be run any number of times, and shares nothing with the rest of the statement.
    private static boolean isPlainQuery(LogicalPlan plan) {
        boolean isPlain = plan instanceof LogicalPlan.Scan
                || plan instanceof LogicalPlan.Filter
                || plan instanceof LogicalPlan.Project
                || plan instanceof LogicalPlan.Join
                || plan instanceof LogicalPlan.Aggregate
                || plan instanceof LogicalPlan.UnionAll
                || plan instanceof LogicalPlan.Sort
                || plan instanceof LogicalPlan.Window;
        return isPlain
                && Plans.expressions(plan).stream().noneMatch(Expressions::isVolatile)
                && Plans.inputs(plan).stream().allMatch(JoinMethods::isPlainQuery);
    }

    private boolean hasIndex(LogicalPlan plan) {
        return plan instanceof LogicalPlan.Scan scan
                ? !estimator.table(scan.reference()).indexes().isEmpty()
                : Plans.inputs(plan).stream().anyMatch(this::hasIndex);
    }

    private static PlanNode cheaper(PlanNode first, @Nullable PlanNode second) {
        return second != null && second.cost() < first.cost() ? second : first;
    }
}

package rubus.executor.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.setting.PlannerSettings;
import rubus.catalog.setting.Setting;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Variable;
import rubus.storage.table.ScanColumn;

/// Chooses how to read one table: from end to end, through indexes, or at one address.
final class ScanPlanner {
    private final Estimator estimator;
    private final Set<Variable> usedColumns;
    private final FunctionContext context;

    /// @param usedColumns every table column that the statement mentions
    ScanPlanner(Estimator estimator, Set<Variable> usedColumns, FunctionContext context) {
        this.estimator = estimator;
        this.usedColumns = usedColumns;
        this.context = context;
    }

    PlanNode plan(FilteredScan scan) {
        if (scan.reference().readsPartitions()) {
            return new PartitionPlanner(scan, estimator, usedColumns, context).plan();
        }
        TableEstimate table = estimator.table(scan.reference());
        double cost = Math.max(table.rows(), Costs.FEWEST_SCANNED_ROWS) * Costs.SCANNED_ROW
                + penalty(PlannerSettings.ENABLE_SEQSCAN);
        PlanNode best = new PlanNode(
                new Operation.SequentialScan(scan.reference(), scan.conditions()),
                List.of(),
                rows(scan),
                0,
                cost,
                cost - table.rows() * (Costs.SCANNED_ROW - Costs.SIFTED_ROW));
        for (PlanNode search : searches(scan)) {
            best = search.cost() < best.cost() ? search : best;
        }
        return gathered(withOptions(scan, best), table);
    }

    /// Lets each run take a better way than `plain` if parameters turn out to make an OR selective.
    private PlanNode withOptions(FilteredScan scan, PlanNode plain) {
        record Candidate(Expression waiver, PlanNode search) {}
        List<Candidate> candidates = new ArrayList<>();
        for (Expression condition : scan.conditions()) {
            List<Expression> arms = new ArrayList<>(Conditions.arms(condition));
            List<Expression> waivers = PushDown.extract(arms, arm -> isWaiver(arm, scan));
            PlanNode search = waivers.isEmpty() || arms.size() != 1
                    ? null
                    : searchFor(arms.getFirst(), new FilteredScan(scan.reference(), scan.besides(List.of(condition))));
            if (search != null && search.cost() < plain.cost() / 2) {
                candidates.add(
                        new Candidate(waivers.size() == 1 ? waivers.getFirst() : new Expression.Or(waivers), search));
            }
        }
        if (candidates.isEmpty() || !estimator.table(scan.reference()).isWhollyStored()) {
            return plain;
        }
        List<Operation.OptionalSearch.Option> options = candidates.stream()
                .sorted(Comparator.comparingDouble(each -> each.search.cost()))
                .map(each ->
                        new Operation.OptionalSearch.Option(each.waiver, (Operation.IndexScan) each.search.operation()))
                .toList();
        return PlanNode.leaf(
                new Operation.OptionalSearch(
                        scan.reference(), options, (Operation.Scan) plain.operation(), scan.conditions()),
                plain.rows(),
                plain.cost());
    }

    /// Whether an arm of an OR is the same for all rows, and can safely be evaluated before there is any.
    private static boolean isWaiver(Expression arm, FilteredScan scan) {
        return Expressions.variables(arm).stream().noneMatch(scan::defines)
                && Expressions.cannotFail(arm)
                && !Expressions.callsRoutine(arm);
    }

    /// The best search that makes use of one of the `wanted` conditions, or null if there is none.
    @Nullable
    PlanNode planLookup(FilteredScan scan, List<Expression> wanted) {
        if (scan.reference().readsPartitions()) {
            return new PartitionPlanner(scan, estimator, usedColumns, context).planLookup(wanted);
        }
        return searches(scan).stream()
                .filter(search ->
                        !Collections.disjoint(((Operation.Scan) search.operation()).accessConditions(), wanted))
                .min(Comparator.comparingDouble(PlanNode::cost))
                .map(search -> gathered(search, estimator.table(scan.reference())))
                .orElse(null);
    }

    /// The index scan that gives the first `wanted` rows in this order soonest, or null if none gives the order.
    @Nullable
    PlanNode planInOrder(FilteredScan scan, List<SortKey> order, double wanted) {
        if (scan.reference().readsPartitions()) {
            return new PartitionPlanner(scan, estimator, usedColumns, context).planInOrder(order, wanted);
        }
        TableEstimate table = estimator.table(scan.reference());
        if (table.segments() > 1 || !table.isWhollyStored()) {
            return null;
        }
        List<Restriction> restrictions = restrictions(scan);
        PlanNode best = null;
        for (IndexDescriptor index : indexes(scan)) {
            IndexMatch match = new IndexMatch(scan, index, restrictions, estimator.values(), context);
            for (boolean backward : List.of(false, true)) {
                if (match.gives(order, backward)) {
                    PlanNode node = indexScan(scan, index, match, backward);
                    best = best == null || node.costOf(wanted) < best.costOf(wanted) ? node : best;
                }
            }
        }
        return best == null ? null : gathered(best, table);
    }

    private List<PlanNode> indexSearches(FilteredScan scan, List<Restriction> restrictions) {
        List<PlanNode> searches = new ArrayList<>();
        for (IndexDescriptor index : indexes(scan)) {
            IndexMatch match = new IndexMatch(scan, index, restrictions, estimator.values(), context);
            if (!match.range().conditions().isEmpty() || index.traits().predicate() != null) {
                searches.add(indexScan(scan, index, match, false));
            }
        }
        return searches;
    }

    private List<PlanNode> searches(FilteredScan scan) {
        TableEstimate table = estimator.table(scan.reference());
        List<Restriction> restrictions = restrictions(scan);
        List<PlanNode> searches = indexSearches(scan, restrictions);
        for (Expression condition : scan.conditions()) {
            PlanNode union = condition instanceof Expression.Or or && table.isWhollyStored() ? union(scan, or) : null;
            if (union != null) {
                searches.add(union);
            }
        }
        for (Restriction restriction : restrictions) {
            if (table.isWhollyStored()
                    && restriction.subject().equals(scan.reference().ctid())
                    && restriction.comparison() == Comparison.EQUAL
                    && !restriction.anyElement()) {
                Operation atAddress = new Operation.TidScan(
                        scan.reference(), restriction.value(), List.of(restriction.condition()), scan.conditions());
                searches.add(PlanNode.leaf(atAddress, 1, Costs.INDEX_ROW * table.segments()));
            }
        }
        return searches;
    }

    /// A search for each arm of an OR, or null if some arm has none that is its own.
    private @Nullable PlanNode union(FilteredScan scan, Expression.Or or) {
        FilteredScan others = new FilteredScan(scan.reference(), scan.besides(List.of(or)));
        List<Operation.IndexScan> arms = new ArrayList<>();
        boolean isDecided = true;
        double cost = 0;
        for (Expression arm : Conditions.arms(or)) {
            PlanNode best = searchFor(arm, others);
            if (best == null) {
                return null;
            }
            arms.add((Operation.IndexScan) best.operation());
            isDecided &= arms.getLast().accessConditions().containsAll(Expressions.conjuncts(arm));
            cost += best.cost()
                    + best.rows() * (Costs.HASHED_ROW + (arms.getLast().indexOnly() ? Costs.INDEX_ROW : 0));
        }
        List<Expression> filter = isDecided ? others.conditions() : scan.conditions();
        return PlanNode.leaf(new Operation.IndexUnion(scan.reference(), arms, List.of(or), filter), rows(scan), cost);
    }

    /// The best search that uses some of an OR's arm and perhaps the scan's conditions, or null if there is none.
    private @Nullable PlanNode searchFor(Expression arm, FilteredScan others) {
        FilteredScan narrowed = others.and(Expressions.conjuncts(arm));
        return indexSearches(narrowed, restrictions(narrowed)).stream()
                .filter(search ->
                        !others.conditions().containsAll(((Operation.Scan) search.operation()).accessConditions()))
                .min(Comparator.comparingDouble(PlanNode::cost))
                .orElse(null);
    }

    /// The indexes that list every row that the scan wants.
    private List<IndexDescriptor> indexes(FilteredScan scan) {
        return estimator.table(scan.reference()).indexes().stream()
                .filter(index -> index.traits().predicate() == null
                        || new Implication(scan, estimator.values()).holds(predicate(index, scan)))
                .toList();
    }

    private Expression predicate(IndexDescriptor index, FilteredScan scan) {
        StoredExpression predicate = index.traits().predicate();
        return predicate == null
                ? Expression.Constant.TRUE
                : new TableExpressions(context).on(scan.reference(), predicate);
    }

    private static List<Restriction> restrictions(FilteredScan scan) {
        return scan.conditions().stream()
                .flatMap(condition -> Stream.ofNullable(Restriction.of(condition, scan::defines)))
                .filter(restriction -> restriction.keyMatch() != KeyMatch.NONE)
                .toList();
    }

    private PlanNode indexScan(FilteredScan scan, IndexDescriptor index, IndexMatch match, boolean backward) {
        TableEstimate table = estimator.table(scan.reference());
        IndexRange range = match.range();
        double descents = 1;
        for (IndexRange.Fixed fixed : range.prefix()) {
            descents *= fixed instanceof IndexRange.AnyOf(Expression array) ? estimator.elements(array) : 1;
        }
        double fetched = match.findsOneRowForEachValue()
                ? descents
                : table.rows()
                        * estimator.selectivity(range.conditions(), scan::defines)
                        * estimator.selectivity(Expressions.conjuncts(predicate(index, scan)), scan::defines);
        boolean indexOnly = context.settings().get(PlannerSettings.ENABLE_INDEXONLYSCAN) && covers(index, scan);
        double visited = indexOnly ? 1 - table.allVisibleShare() : 1;
        double cost = descents * table.segments() * Costs.INDEX_DESCENT
                + fetched * (Costs.INDEX_ONLY_ROW + visited * Costs.INDEX_ROW)
                + penalty(PlannerSettings.ENABLE_INDEXSCAN);
        Operation operation = new Operation.IndexScan(
                scan.reference(), index, range, backward, indexOnly, scan.besides(range.conditions()));
        return PlanNode.leaf(operation, Math.min(fetched, rows(scan)), cost);
    }

    private boolean covers(IndexDescriptor index, FilteredScan scan) {
        List<ScanColumn> stored = usedColumns.stream()
                .filter(scan::defines)
                .flatMap(used ->
                        Stream.ofNullable(((Variable.Column) used).attribute().stored()))
                .toList();
        return scan.reference().table().storage().index(index.oid()).covers(stored);
    }

    private double rows(FilteredScan scan) {
        return estimator.table(scan.reference()).rows() * estimator.selectivity(scan);
    }

    private double penalty(Setting<Boolean> enabled) {
        return context.settings().get(enabled) ? 0 : Costs.DISABLED;
    }

    static PlanNode gathered(PlanNode scan, TableEstimate table) {
        return table.isGathered() ? scan.streamingInto(new Operation.Gather(table.segments()), scan.rows(), 0) : scan;
    }
}

package rubus.executor.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.DataType;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.ArrayComparison;
import rubus.executor.logical.Expression.Call;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expression.IsNull;
import rubus.executor.logical.Expression.Not;
import rubus.executor.logical.Expression.Or;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesVector;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// Estimates how many rows pass conditions, join and fall into groups. Conditions are taken to be independent.
final class Estimator {
    private static final double UNKNOWN_EQUALITY = 0.005;
    private static final double UNKNOWN_INEQUALITY = 1.0 / 3;
    private static final double UNKNOWN_RANGE = 0.005;
    private static final double UNKNOWN_CONDITION = 0.25;
    private static final double UNKNOWN_ELEMENTS = 10;
    private static final double UNKNOWN_DISTINCT = 200;

    private final KnownValues values;
    private final FunctionContext context;
    private final Map<TableReference, TableEstimate> tables = new HashMap<>();
    private final Map<FilteredScan, Double> sampledShares = new HashMap<>();
    /// What computed columns are computed from.
    private final Map<Variable, Expression> definitions = new HashMap<>();

    private boolean samples;

    Estimator(KnownValues values, FunctionContext context) {
        this.values = values;
        this.context = context;
    }

    KnownValues values() {
        return values;
    }

    TableEstimate table(TableReference reference) {
        return tables.computeIfAbsent(reference, _ -> new TableEstimate(reference, context));
    }

    /// Allows looking at tables' rows if the statement has joins to order, and a table to read that repays the look.
    void considerSampling(Collection<TableReference> scanned) {
        samples = scanned.size() > 1 && scanned.stream().map(this::table).anyMatch(TableEstimate::repaysSampling);
    }

    void define(List<LogicalPlan.Assignment> assignments) {
        assignments.forEach(each -> definitions.put(each.variable(), each.value()));
    }

    /// The share of a table's rows that pass a scan's conditions.
    double selectivity(FilteredScan scan) {
        List<Expression> judged = new ArrayList<>(scan.conditions());
        RowSample sample = samples ? table(scan.reference()).sample() : null;
        List<Expression> tried = PushDown.extract(judged, condition -> sample != null && canBeTried(condition, scan));
        double share = sample == null || tried.isEmpty()
                ? 1
                : sampledShares.computeIfAbsent(
                        new FilteredScan(scan.reference(), tried),
                        _ -> sample.share(values.withLiterals(Expressions.conjunction(tried))));
        return Double.isNaN(share)
                ? selectivity(scan.conditions(), scan::defines)
                : share * selectivity(judged, scan::defines);
    }

    /// An equality on a unique column needs no sample, and its literal should not tie the plan to itself.
    private boolean canBeTried(Expression condition, FilteredScan scan) {
        Restriction restriction = Restriction.of(condition, scan::defines);
        ColumnEstimate column = restriction != null && restriction.comparison() == Comparison.EQUAL
                ? columnOf(restriction.subject())
                : null;
        return (column == null || !column.isUnique())
                && !Expressions.variables(condition).isEmpty()
                && values.isKnown(
                        condition,
                        variable -> scan.defines(variable)
                                && ((Variable.Column) variable).attribute() instanceof Attribute.Value);
    }

    /// The share of a join's outer rows whose value of one key occurs among the inner rows.
    double matchedShare(Operation.JoinKey key, double outerRows, double innerRows) {
        double guess = Math.min(baseRows(key.outer(), outerRows), baseRows(key.inner(), innerRows));
        double innerValues = distinct(key.inner(), guess);
        double innerBase = Math.max(baseRows(key.inner(), innerRows), innerValues);
        // A value is present unless all of its rows have been filtered out.
        double present = innerValues * (1 - Math.pow(1 - Math.min(1, innerRows / innerBase), innerBase / innerValues));
        return present / Math.max(distinct(key.outer(), guess), innerValues);
    }

    double selectivity(List<Expression> conditions) {
        return selectivity(conditions, _ -> true);
    }

    /// The share of rows that pass all the conditions, when only the `varying` variables differ between rows.
    double selectivity(List<Expression> conditions, Predicate<Variable> varying) {
        Map<Expression, List<Restriction>> ranges = new HashMap<>();
        double share = 1;
        for (Expression condition : conditions) {
            Restriction restriction = Restriction.of(
                    condition,
                    side -> Expressions.variables(side).stream().anyMatch(varying)
                            ? Objects.<Expression>requireNonNullElse(Conditions.column(side), side)
                            : null,
                    varying);
            if (restriction == null) {
                share *= ofCondition(condition, varying);
            } else if (restriction.isLowerBound() || restriction.isUpperBound()) {
                ranges.computeIfAbsent(restriction.subject(), _ -> new ArrayList<>())
                        .add(restriction);
            } else {
                double equal = ofEquality(restriction);
                share *= restriction.comparison() == Comparison.EQUAL ? equal : 1 - equal;
            }
        }
        for (List<Restriction> range : ranges.values()) {
            share *= ofRange(range);
        }
        return share;
    }

    /// The share of all pairs of rows that pass a join's conditions.
    double joinSelectivity(
            List<Expression> conditions,
            Predicate<Variable> outer,
            double outerRows,
            Predicate<Variable> inner,
            double innerRows) {
        double combinations = 1;
        double mostRows = 1;
        double share = 1;
        for (Expression condition : conditions) {
            Operation.JoinKey key = Conditions.joinKey(condition, outer, inner);
            if (key == null) {
                share *= ofCondition(condition, outer.or(inner));
                continue;
            }
            double outerBase = baseRows(key.outer(), outerRows);
            double innerBase = baseRows(key.inner(), innerRows);
            // Without statistics, suppose that the smaller table's key is unique and the larger refers to it.
            double guess = Math.min(outerBase, innerBase);
            combinations *= Math.max(distinct(key.outer(), guess), distinct(key.inner(), guess));
            mostRows = Math.max(mostRows, Math.max(outerBase, innerBase));
        }
        return share / Math.min(combinations, mostRows);
    }

    double groups(List<? extends Expression> keys, double rows) {
        double groups = 1;
        for (Expression key : keys) {
            groups *= distinct(key, UNKNOWN_DISTINCT);
        }
        return Math.min(groups, rows);
    }

    /// How many rows a limit reads, which is infinite if it has no count.
    double rowsWanted(LogicalPlan.Limit limit) {
        if (limit.count() instanceof Constant count && count.isNull()) {
            return Double.POSITIVE_INFINITY;
        }
        return Math.max(1, number(limit.count()) + number(limit.offset()));
    }

    /// How many elements an array has.
    double elements(Expression array) {
        if (array instanceof Call call
                && call.function().equals(context.functions().intrinsic(Intrinsic.ARRAY))) {
            return call.arguments().size();
        }
        DataType element = array.type().type().elementType();
        return array instanceof Constant constant && !constant.isNull() && element != null
                ? new ArrayValue(element, ((BytesVector) constant.value()).get(0)).size()
                : UNKNOWN_ELEMENTS;
    }

    private double number(Expression expression) {
        if (!(values.of(expression) instanceof LongVector value)) {
            return UNKNOWN_DISTINCT;
        }
        return value.isNull(0) ? 0 : (double) value.get(0);
    }

    private double ofCondition(Expression condition, Predicate<Variable> varying) {
        if (Expressions.variables(condition).stream().noneMatch(varying)) {
            return 1;
        }
        return switch (condition) {
            case Or or -> {
                double none = 1;
                for (Expression arm : or.operands()) {
                    none *= 1 - selectivity(Expressions.conjuncts(arm), varying);
                }
                yield 1 - none;
            }
            case Not not -> 1 - selectivity(Expressions.conjuncts(not.operand()), varying);
            case IsNull test -> {
                ColumnEstimate column = columnOf(test.operand());
                yield column == null ? UNKNOWN_EQUALITY : column.nullShare(UNKNOWN_EQUALITY);
            }
            case Call call when call.function().comparison() == Comparison.EQUAL -> UNKNOWN_EQUALITY;
            case Call call when call.function().comparison() == Comparison.NOT_EQUAL -> 1 - UNKNOWN_EQUALITY;
            case Call call when call.function().comparison() != null -> UNKNOWN_INEQUALITY;
            case ArrayComparison comparison when comparison.all() -> 1 - UNKNOWN_EQUALITY;
            default -> UNKNOWN_CONDITION;
        };
    }

    private double ofEquality(Restriction restriction) {
        ColumnEstimate column = columnOf(restriction.subject());
        if (column == null) {
            return UNKNOWN_EQUALITY;
        }
        double average = column.averageShare(UNKNOWN_EQUALITY);
        if (restriction.anyElement()) {
            boolean isFixed = column.isSkewed()
                    && !Expressions.contains(restriction.value(), Expression.Parameter.class::isInstance);
            List<Bytes> keys = isFixed ? values.keys(restriction) : List.of();
            return Math.min(
                    1,
                    keys.isEmpty()
                            ? average * elements(restriction.value())
                            : keys.stream().mapToDouble(column::shareEqualTo).sum());
        }
        Bytes key = column.isSkewed() ? keyOf(restriction) : null;
        return key == null ? average : column.shareEqualTo(key);
    }

    private double ofRange(List<Restriction> bounds) {
        ColumnEstimate column = columnOf(bounds.getFirst().subject());
        double from = 0;
        double to = 1;
        for (Restriction bound : bounds) {
            Bytes key = column != null && column.hasDistribution() ? keyOf(bound) : null;
            if (column == null || key == null) {
                boolean closed = bounds.stream().anyMatch(Restriction::isLowerBound)
                        && bounds.stream().anyMatch(Restriction::isUpperBound);
                return closed ? UNKNOWN_RANGE : UNKNOWN_INEQUALITY;
            }
            boolean takesInEqual = bound.isUpperBound() == bound.bound().inclusive();
            double below = column.shareBelow(key, takesInEqual);
            from = bound.isLowerBound() ? Math.max(from, below) : from;
            to = bound.isUpperBound() ? Math.min(to, below) : to;
        }
        return Math.max(0, Math.min(to, 1 - requireNonNull(column).nullShare(0)) - from);
    }

    private @Nullable Bytes keyOf(Restriction restriction) {
        Vector value = restriction.keyMatch() == KeyMatch.NONE ? null : values.of(restriction.value());
        return value == null || value.isNull(0)
                ? null
                : ColumnEstimate.key(restriction.value().type().type(), value, 0);
    }

    private double distinct(Expression expression, double ifUnknown) {
        Expression origin = origin(expression);
        ColumnEstimate column = columnOf(origin);
        double known = column == null ? 0 : column.distinct(0);
        if (known == 0
                && samples
                && origin instanceof Variable.Column(TableReference table, Attribute.Value(int position))) {
            known = table(table).sampledDistinct(position);
        }
        return known == 0 ? ifUnknown : known;
    }

    private Expression origin(Expression expression) {
        Expression plain = Conditions.withoutRelabeling(expression);
        Expression definition = plain instanceof Variable variable ? definitions.get(variable) : null;
        return definition == null || definition.equals(plain) ? plain : origin(definition);
    }

    private double baseRows(Expression expression, double ifUnknown) {
        Variable.Column column = Conditions.column(expression);
        return column == null ? ifUnknown : table(column.reference()).rows();
    }

    private @Nullable ColumnEstimate columnOf(Expression expression) {
        Variable.Column column = Conditions.column(expression);
        return column != null && column.attribute() instanceof Attribute.Value(int position)
                ? table(column.reference()).column(position)
                : null;
    }
}

package rubus.executor.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.schema.IndexDescriptor;
import rubus.executor.analysis.TableExpressions;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Variable;
import rubus.storage.value.KeyColumn;

/// What one index can do for a scan's conditions, and the orders in which it can give the rows.
final class IndexMatch {
    private final KnownValues values;

    /// The columns and expressions of the key.
    private final List<Expression> keys;

    private final IndexDescriptor index;
    private final List<IndexRange.Fixed> prefix = new ArrayList<>();
    private final List<Expression> used = new ArrayList<>();
    private List<IndexRange.Bound> lower = List.of();
    private List<IndexRange.Bound> upper = List.of();

    /// @param restrictions those of the scan's columns
    IndexMatch(
            FilteredScan scan,
            IndexDescriptor index,
            List<Restriction> restrictions,
            KnownValues values,
            FunctionContext context) {
        this.index = index;
        this.values = values;
        this.keys = new TableExpressions(context)
                .keyOf(index, scan.reference()).stream()
                        .map(key -> Objects.<Expression>requireNonNullElse(Conditions.column(key), key))
                        .toList();
        List<Expression> conditions = scan.conditions();
        for (Expression column : keys) {
            Stream<Expression> unread =
                    Stream.concat(
                            column instanceof Variable ? Stream.empty() : conditions.stream(),
                            conditions.stream()
                                    .flatMap(condition -> ImpliedRanges.of(
                                            condition, side -> values.isKey(side, column), values, context.functions())
                                            .stream()));
            List<Restriction> usable = Stream.concat(
                            restrictions.stream().filter(each -> each.subject().equals(column)),
                            unread.flatMap(condition -> Stream.ofNullable(Restriction.of(
                                    condition, side -> values.isKey(side, column) ? column : null, scan::defines))))
                    .filter(each -> each.keyMatch() == KeyMatch.EXACT)
                    .toList();
            if (!fix(column, usable, conditions)) {
                lower = bounds(usable, Restriction::isLowerBound);
                upper = bounds(usable, Restriction::isUpperBound);
                break;
            }
        }
    }

    IndexRange range() {
        return new IndexRange(List.copyOf(prefix), lower, upper, List.copyOf(used));
    }

    boolean findsOneRowForEachValue() {
        return index.unique()
                && prefix.size() == index.keys().size()
                && prefix.stream().noneMatch(IndexRange.Null.class::isInstance);
    }

    /// Whether reading the range in this direction gives the rows in `order`.
    boolean gives(List<SortKey> order, boolean backward) {
        int position = 0;
        for (SortKey wanted : order) {
            while (position < index.keys().size()
                    && isSingleValued(position)
                    && !values.isKey(wanted.value(), keys.get(position))) {
                position++;
            }
            if (position == index.keys().size() || !values.isKey(wanted.value(), keys.get(position))) {
                return false;
            }
            KeyColumn key = index.keys().get(position);
            boolean sameWay = (key.descending() != backward) == wanted.descending()
                    && (key.nullsFirst() != backward) == wanted.nullsFirst();
            if (!sameWay && !isSingleValued(position)) {
                return false;
            }
            position++;
        }
        return true;
    }

    private boolean isSingleValued(int position) {
        return position < prefix.size() && !(prefix.get(position) instanceof IndexRange.AnyOf);
    }

    /// Extends the prefix by this column, if some condition fixes its value.
    private boolean fix(Expression column, List<Restriction> usable, List<Expression> conditions) {
        boolean mayList = prefix.stream().noneMatch(IndexRange.AnyOf.class::isInstance);
        Restriction equality = usable.stream()
                .filter(each -> each.comparison() == Comparison.EQUAL && (mayList || !each.anyElement()))
                .min(Comparator.comparing(Restriction::anyElement))
                .orElse(null);
        Expression isNull = new Expression.IsNull(column);
        if (equality != null) {
            prefix.add(
                    equality.anyElement()
                            ? new IndexRange.AnyOf(equality.value())
                            : new IndexRange.EqualTo(equality.value()));
            return used.add(equality.condition());
        }
        return conditions.contains(isNull) && prefix.add(new IndexRange.Null()) && used.add(isNull);
    }

    private List<IndexRange.Bound> bounds(List<Restriction> usable, Predicate<Restriction> side) {
        List<Restriction> chosen = usable.stream().filter(side).toList();
        chosen.forEach(restriction -> used.add(restriction.condition()));
        return chosen.stream().map(Restriction::bound).toList();
    }
}

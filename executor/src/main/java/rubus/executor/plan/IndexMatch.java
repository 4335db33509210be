package rubus.executor.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.catalog.function.KeyMatch;
import rubus.catalog.schema.IndexDescriptor;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.storage.value.KeyColumn;

/// What one index can do for a scan's conditions, and the orders in which it can give the rows.
final class IndexMatch {
    private final TableReference reference;
    private final IndexDescriptor index;
    private final List<IndexRange.Fixed> prefix = new ArrayList<>();
    private final List<Expression> used = new ArrayList<>();
    private IndexRange.@Nullable Bound lower;
    private IndexRange.@Nullable Bound upper;

    IndexMatch(
            TableReference reference,
            IndexDescriptor index,
            List<Restriction> restrictions,
            List<Expression> conditions) {
        this.reference = reference;
        this.index = index;
        for (KeyColumn key : index.keys()) {
            Variable column = reference.column(key.column());
            List<Restriction> usable = restrictions.stream()
                    .filter(each -> each.column().equals(column) && each.keyMatch() == KeyMatch.EXACT)
                    .toList();
            if (!fix(column, usable, conditions)) {
                lower = bound(usable, Restriction::isLowerBound);
                upper = bound(usable, Restriction::isUpperBound);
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
            Variable column = Conditions.column(wanted.value());
            while (position < index.keys().size()
                    && isSingleValued(position)
                    && !column(position).equals(column)) {
                position++;
            }
            if (position == index.keys().size() || !column(position).equals(column)) {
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

    private Variable column(int position) {
        return reference.column(index.keys().get(position).column());
    }

    private boolean isSingleValued(int position) {
        return position < prefix.size() && !(prefix.get(position) instanceof IndexRange.AnyOf);
    }

    /// Extends the prefix by this column, if some condition fixes its value.
    private boolean fix(Variable column, List<Restriction> usable, List<Expression> conditions) {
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

    private IndexRange.@Nullable Bound bound(List<Restriction> usable, Predicate<Restriction> side) {
        for (Restriction restriction : usable) {
            if (side.test(restriction)) {
                used.add(restriction.condition());
                return restriction.bound();
            }
        }
        return null;
    }
}

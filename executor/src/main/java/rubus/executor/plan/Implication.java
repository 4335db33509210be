package rubus.executor.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Comparison;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Variable;
import rubus.storage.vector.Bytes;

/// Proves that the rows which a scan wants are all in a partial index. It fails to prove much that is true.
record Implication(FilteredScan scan, KnownValues values) {
    boolean holds(Expression predicate) {
        return follows(predicate, Expressions.conjunction(scan.conditions()));
    }

    private boolean follows(Expression claim, Expression given) {
        if (claim instanceof Expression.And and) {
            return and.operands().stream().allMatch(part -> follows(part, given));
        }
        if (given instanceof Expression.Or or) {
            return or.operands().stream().allMatch(arm -> follows(claim, arm));
        }
        if (claim instanceof Expression.Or or && or.operands().stream().anyMatch(arm -> follows(arm, given))) {
            return true;
        }
        if (given instanceof Expression.And and) {
            return and.operands().stream().anyMatch(part -> follows(claim, part));
        }
        if (claim instanceof Expression.Not(Expression.IsNull(Variable column))) {
            return Conditions.rejectsNulls(given, column::equals);
        }
        return values.isSame(bare(given), bare(claim))
                || isNarrower(Restriction.of(given, scan::defines), Restriction.of(claim, scan::defines));
    }

    /// `flag = true` as `flag`, and `flag = false` as `NOT flag`.
    private static Expression bare(Expression condition) {
        if (condition instanceof Expression.Call call && call.function().comparison() == Comparison.EQUAL) {
            Expression flag = call.arguments().getFirst();
            Expression value = call.arguments().getLast();
            return value.equals(Expression.Constant.TRUE)
                    ? flag
                    : value.equals(Expression.Constant.FALSE) ? new Expression.Not(flag) : condition;
        }
        return condition;
    }

    private boolean isNarrower(@Nullable Restriction given, @Nullable Restriction claim) {
        if (given == null || claim == null || !given.subject().equals(claim.subject())) {
            return false;
        }
        List<Bytes> limits = values.keys(claim);
        List<Bytes> wanted = limits.isEmpty() ? List.of() : values.keys(given);
        return !wanted.isEmpty()
                && wanted.stream()
                        .allMatch(
                                key -> limits.stream().anyMatch(limit -> isWithin(given, claim, key.compareTo(limit))));
    }

    /// @param order how the given value compares with that of the claim
    private static boolean isWithin(Restriction given, Restriction claim, int order) {
        if (given.comparison() == Comparison.EQUAL) {
            return claim.comparison().holds(order);
        }
        boolean sameWay =
                (given.isLowerBound() && claim.isLowerBound()) || (given.isUpperBound() && claim.isUpperBound());
        return sameWay
                && (claim.comparison().holds(order)
                        || (order == 0 && !given.comparison().holds(0)));
    }
}

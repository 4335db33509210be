package rubus.executor.plan;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// Recognises the IN subqueries whose rows can be put in a hash table once and for all.
public final class HashedSubquery {
    private HashedSubquery() {}

    /// The equality to hash on, with the subquery as its inner side; or null if each row must be tested in turn.
    public static Operation.@Nullable JoinKey keyOf(Expression.QuantifiedSubquery subquery) {
        if (!Plans.outerVariables(subquery.plan()).isEmpty()) {
            return null;
        }
        Predicate<Variable> inner = variable -> Plans.defines(subquery.plan(), variable);
        Operation.JoinKey key = Conditions.joinKey(subquery.test(), inner.negate(), inner);
        return key != null && Conditions.isDecidedByKeys(key.condition()) ? key : null;
    }
}

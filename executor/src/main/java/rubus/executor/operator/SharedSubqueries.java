package rubus.executor.operator;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.LongSupplier;
import rubus.executor.expression.Scope;
import rubus.executor.hash.ValueSet;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.plan.HashedSubquery;
import rubus.storage.vector.Vector;

/// The subqueries that are not correlated, and so run once in an execution for all the pipelines and threads that use
/// them. Each runs on the session's thread: when it is first needed, or before a [Team] starts.
final class SharedSubqueries {
    /// A result, and the work that fills it in.
    static final class Once<T> {
        private final T result;
        private final Runnable fill;
        private final LongSupplier execution;
        private long filledIn = -1;

        Once(T result, Runnable fill, Scope scope) {
            this.result = result;
            this.fill = fill;
            this.execution = scope.version(List.of());
        }

        T get() {
            if (filledIn != execution.getAsLong()) {
                fill.run();
                filledIn = execution.getAsLong();
            }
            return result;
        }
    }

    final IdentityHashMap<LogicalPlan, Once<Vector>> values = new IdentityHashMap<>();
    final IdentityHashMap<LogicalPlan, Once<ValueSet>> sets = new IdentityHashMap<>();

    static boolean canShare(Expression.Subquery subquery) {
        return subquery instanceof Expression.QuantifiedSubquery quantified
                ? HashedSubquery.keyOf(quantified) != null
                : Expressions.variables(subquery).isEmpty();
    }

    /// Runs a subquery now, unless it has run or no pipeline uses it.
    void evaluate(Expression.Subquery subquery) {
        Once<?> once = (subquery instanceof Expression.QuantifiedSubquery ? sets : values).get(subquery.plan());
        if (once != null) {
            once.get();
        }
    }
}

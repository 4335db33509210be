package rubus.executor.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// The conditions of a sequential scan that runs for each row of an outer query and looks for that row's values, split
/// so that a hash table of the scanned rows could stand in for it.
///
/// @param keys whose inner sides are columns of the table
/// @param local conditions that are the same for every outer row, and cannot fail
public record OuterKeys(List<Operation.JoinKey> keys, List<Expression> local, List<Expression> rest) {
    /// A table that is quicker to scan than this is not worth hashing.
    private static final double LEAST_COST = 2 * Costs.FEWEST_SCANNED_ROWS * Costs.SCANNED_ROW;

    /// Null unless the node is such a scan.
    public static @Nullable OuterKeys of(PlanNode node) {
        if (!(node.operation() instanceof Operation.SequentialScan scan) || node.cost() < LEAST_COST) {
            return null;
        }
        Predicate<Variable> scanned = variable -> Plans.belongsTo(variable, scan.reference());
        OuterKeys split = new OuterKeys(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (Expression condition : scan.filter()) {
            if (Expressions.isVolatile(condition)
                    || Expressions.hasSubquery(condition)
                    || Expressions.callsRoutine(condition)) {
                return null;
            }
            Operation.JoinKey key = Conditions.joinKey(condition, scanned.negate(), scanned);
            if (key != null && Conditions.isDecidedByKeys(condition) && Conditions.column(key.inner()) != null) {
                split.keys.add(key);
            } else if (Expressions.cannotFail(condition)
                    && Expressions.variables(condition).stream().allMatch(scanned)) {
                split.local.add(condition);
            } else {
                split.rest.add(condition);
            }
        }
        return split.keys.isEmpty() ? null : split;
    }
}

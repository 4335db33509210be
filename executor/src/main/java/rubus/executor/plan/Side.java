package rubus.executor.plan;

import java.util.function.Predicate;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// An input of a join: a logical plan, the best way found to compute it, and the variables that it defines.
///
/// @param isTentative whether it is one of the many joins that a [JoinOrder] tries
record Side(LogicalPlan logical, PlanNode node, Predicate<Variable> variables, boolean isTentative) {
    Side(LogicalPlan logical, PlanNode node) {
        this(logical, node, variable -> Plans.defines(logical, variable), false);
    }

    boolean defines(Variable variable) {
        return variables.test(variable);
    }
}

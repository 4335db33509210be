package rubus.executor.plan;

import java.util.function.Predicate;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// An input of a join: a logical plan, the best way found to compute it, and the variables that it defines.
record Side(LogicalPlan logical, PlanNode node, Predicate<Variable> variables) {
    Side(LogicalPlan logical, PlanNode node) {
        this(logical, node, variable -> Plans.defines(logical, variable));
    }

    boolean defines(Variable variable) {
        return variables.test(variable);
    }
}

package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// Gives expressions over a plan's rows a variable each, by a Project above the plan if any needs one.
final class Projector {
    private final LogicalPlan input;
    private final List<LogicalPlan.Assignment> assignments = new ArrayList<>();

    Projector(LogicalPlan input) {
        this.input = input;
    }

    /// A variable from an outer query gets a new one, which an outer join above can make NULL.
    Variable variable(String name, Expression value) {
        if (value instanceof Variable variable && Plans.defines(input, variable)) {
            return variable;
        }
        Variable variable = new Variable.Computed(name, value.type());
        assignments.add(new LogicalPlan.Assignment(variable, value));
        return variable;
    }

    LogicalPlan plan() {
        return assignments.isEmpty() ? input : new LogicalPlan.Project(input, List.copyOf(assignments));
    }
}

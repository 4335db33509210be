package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;

/// Removes duplicate rows, by grouping on all columns.
final class Distinct {
    private final LogicalPlan input;
    private final Map<Variable, Variable> keys = new LinkedHashMap<>();

    Distinct(LogicalPlan input, List<Variable> columns) {
        this.input = input;
        columns.forEach(column -> keys.putIfAbsent(column, new Variable.Computed(column.name(), column.type())));
    }

    /// The variable that holds a column once the duplicates are gone.
    Variable above(Variable column) {
        return Objects.requireNonNull(keys.get(column));
    }

    LogicalPlan plan() {
        List<LogicalPlan.Assignment> assignments = new ArrayList<>();
        keys.forEach((column, key) -> assignments.add(new LogicalPlan.Assignment(key, column)));
        if (assignments.isEmpty()) {
            // Without a key there would be a row even if the input has none.
            assignments.add(new LogicalPlan.Assignment(
                    new Variable.Computed("key", Expression.Constant.TRUE.type()), Expression.Constant.TRUE));
        }
        return new LogicalPlan.Aggregate(input, List.copyOf(assignments), List.of());
    }
}

package rubus.executor.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// Finds where a variable's values come from.
public final class Origins {
    /// A column of a sequential scan. Leaving out its rows with some value removes only rows that have that value, or
    /// else puts NULL in its place.
    public record Origin(PlanNode scan, Variable.Column column) {}

    private final boolean nullIsUnwanted;
    private final Set<Origin> origins = new LinkedHashSet<>();
    private final Set<List<Object>> visited = new HashSet<>();

    private Origins(boolean nullIsUnwanted) {
        this.nullIsUnwanted = nullIsUnwanted;
    }

    /// The origins of a value in a node's rows, below outer joins too if `nullIsUnwanted`.
    public static Set<Origin> of(PlanNode node, Expression value, boolean nullIsUnwanted) {
        Origins search = new Origins(nullIsUnwanted);
        search.collect(node, value);
        return search.origins;
    }

    private void collect(PlanNode node, Expression value) {
        Expression plain = Conditions.withoutRelabeling(value);
        if (!(plain instanceof Variable variable)
                || !visited.add(List.of(node, variable))
                || Operation.expressions(node.operation()).stream().anyMatch(Expressions::isVolatile)) {
            return;
        }
        switch (node.operation()) {
            case Operation.SequentialScan scan
            when Plans.belongsTo(variable, scan.reference()) ->
                origins.add(new Origin(node, (Variable.Column) variable));
            case Operation.PartitionScan scan
            when Plans.belongsTo(variable, scan.reference())
                    && !variable.equals(scan.reference().ctid()) ->
                node.inputs()
                        .forEach(leaf -> collect(
                                leaf,
                                scan.reference().in(((Operation.Scan) leaf.operation()).reference(), (Variable.Column)
                                        variable)));
            case Operation.Gather _, Operation.Filter _, Operation.NestedLoop _ -> collect(node.input(), variable);
            case Operation.Project project ->
                collect(node.input(), requireNonNullElse(valueOf(variable, project.assignments()), variable));
            case Operation.Aggregate aggregate -> {
                Expression key = valueOf(variable, aggregate.keys());
                if (key != null) {
                    collect(node.input(), key);
                }
            }
            case Operation.Append append
            when append.outputs().contains(variable) -> {
                for (int i = 0; i < node.inputs().size(); i++) {
                    Variable column =
                            append.columns().get(i).get(append.outputs().indexOf(variable));
                    collect(node.inputs().get(i), column);
                }
            }
            case Operation.HashJoin join
            when nullIsUnwanted
                    || !(join.type().keepsUnmatchedOuter() || join.type().keepsUnmatchedInner()) -> {
                node.inputs().forEach(input -> collect(input, variable));
                for (Operation.JoinKey key :
                        join.type() == Operation.JoinType.FULL ? List.<Operation.JoinKey>of() : join.keys()) {
                    // What the one side is not wanted for, the other has no use for either, unless it is kept alone.
                    if (key.outer().equals(variable)
                            && !join.type().keepsUnmatchedInner()
                            && Conditions.isDecidedByKeys(key.condition())) {
                        collect(node.inputs().getLast(), key.inner());
                    } else if (key.inner().equals(variable)
                            && !join.type().keepsUnmatchedOuter()
                            && Conditions.isDecidedByKeys(key.condition())) {
                        collect(node.input(), key.outer());
                    }
                }
            }
            default -> {}
        }
    }

    private static @Nullable Expression valueOf(Variable variable, List<LogicalPlan.Assignment> assignments) {
        return assignments.stream()
                .filter(assignment -> assignment.variable().equals(variable))
                .map(LogicalPlan.Assignment::value)
                .findFirst()
                .orElse(null);
    }
}

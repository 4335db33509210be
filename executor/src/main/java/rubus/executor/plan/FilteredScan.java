package rubus.executor.plan;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;

/// A table with conditions that are not volatile. They may mention outer variables, which count as constants.
record FilteredScan(TableReference reference, List<Expression> conditions) {
    /// The plan in this form, if it has it.
    static @Nullable FilteredScan of(LogicalPlan plan) {
        return switch (plan) {
            case LogicalPlan.Scan scan -> new FilteredScan(scan.reference(), List.of());
            case LogicalPlan.Filter(LogicalPlan.Scan scan, Expression condition)
            when !Expressions.isVolatile(condition) ->
                new FilteredScan(scan.reference(), Expressions.conjuncts(condition));
            default -> null;
        };
    }

    FilteredScan and(List<Expression> more) {
        return new FilteredScan(
                reference, Stream.concat(conditions.stream(), more.stream()).toList());
    }

    boolean defines(Variable variable) {
        return Plans.belongsTo(variable, reference);
    }

    /// The conditions that remain to be tested once `guaranteed` hold.
    List<Expression> besides(List<Expression> guaranteed) {
        return conditions.stream()
                .filter(condition -> !guaranteed.contains(condition))
                .toList();
    }
}

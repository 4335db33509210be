package rubus.executor.analysis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// What is gathered about one SELECT or one DML statement while its expressions are analyzed.
final class QueryLevel {
    /// Every item of FROM so far, in sight or not, for the hints of errors.
    final List<Source> sources = new ArrayList<>();

    final List<LogicalPlan.AggregateCall> aggregates = new ArrayList<>();
    final SetReturningCalls setCalls = new SetReturningCalls();
    final WindowCalls windowCalls = new WindowCalls();

    /// The variable for each use of GROUPING, by its arguments.
    final Map<List<Expression>, Variable> groupings = new LinkedHashMap<>();

    /// The direct arguments of ordered-set aggregates, which may mention only grouped columns.
    final List<Expression> directArguments = new ArrayList<>();

    /// Only the outermost level of a routine's statement has any.
    @Nullable
    RoutineVariables variables;

    /// The variable for an aggregate's result. Calls that are written alike share one, as far as `clause` allows.
    Variable aggregate(
            Resolver.Invocation invocation,
            Function.Aggregate function,
            boolean distinct,
            List<LogicalPlan.SortKey> order,
            Expression filter,
            Clause clause) {
        for (LogicalPlan.AggregateCall call : aggregates) {
            if (call.equals(new LogicalPlan.AggregateCall(
                            call.output(), function, invocation.arguments(), distinct, order, filter))
                    && clause.shares(Plans.expressions(call))) {
                return call.output();
            }
        }
        Variable output = new Variable.Computed(function.name(), invocation.result());
        aggregates.add(
                new LogicalPlan.AggregateCall(output, function, invocation.arguments(), distinct, order, filter));
        return output;
    }
}

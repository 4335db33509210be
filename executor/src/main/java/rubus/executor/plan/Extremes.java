package rubus.executor.plan;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Signature;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.SortKey;
import rubus.executor.logical.Plans;
import rubus.executor.logical.Variable;

/// Lets `min` and `max` of columns read just the ends of indexes.
final class Extremes {
    private Extremes() {}

    /// A few rows of the aggregate's input over which it gives the same result, or null if there is no telling which.
    static @Nullable LogicalPlan decidingRows(LogicalPlan.Aggregate aggregate) {
        if (!aggregate.keys().isEmpty() || aggregate.calls().isEmpty() || FilteredScan.of(aggregate.input()) == null) {
            return null;
        }
        Set<SortKey> orders = new LinkedHashSet<>();
        Set<Variable> read = new LinkedHashSet<>();
        for (LogicalPlan.AggregateCall call : aggregate.calls()) {
            SortKey order = firstRowOrder(call);
            if (order == null) {
                return null;
            }
            orders.add(order);
            read.addAll(Expressions.variables(order.value()));
        }
        if (!read.stream().allMatch(variable -> Plans.defines(aggregate.input(), variable))) {
            return null;
        }
        List<Variable> columns = List.copyOf(read);
        List<LogicalPlan.Branch> ends = orders.stream()
                .map(order -> new LogicalPlan.Branch(firstRow(aggregate.input(), order), columns))
                .toList();
        return ends.size() == 1 ? ends.getFirst().plan() : new LogicalPlan.UnionAll(ends, columns);
    }

    /// The order whose first non-null row alone decides the call, or null if there is none.
    private static @Nullable SortKey firstRowOrder(LogicalPlan.AggregateCall call) {
        Signature signature = call.function().signature();
        boolean largest = signature.name().equals("max");
        boolean applies = (largest || signature.name().equals("min"))
                && signature.schema().equals(Signature.SYSTEM_SCHEMA)
                && call.order().isEmpty()
                && call.filter().equals(Constant.TRUE)
                && Conditions.column(call.arguments().getFirst()) != null;
        return applies ? new SortKey(call.arguments().getFirst(), largest, largest) : null;
    }

    private static LogicalPlan firstRow(LogicalPlan input, SortKey order) {
        Expression present = new Expression.Not(new Expression.IsNull(order.value()));
        return new LogicalPlan.Limit(
                new LogicalPlan.Sort(PushDown.apply(new LogicalPlan.Filter(input, present)), List.of(order)),
                Constant.of(Types.INT8, 1),
                Constant.nullOf(SqlType.of(Types.INT8)),
                List.of());
    }
}

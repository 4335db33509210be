package rubus.executor.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Signature;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expression.Constant;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.LogicalPlan.SortKey;

/// Lets a lone `min` or `max` of a column read just one end of an index.
final class Extremes {
    private Extremes() {}

    /// The order whose first non-null row alone decides the aggregate, or null if there is none.
    static @Nullable SortKey firstRowOrder(LogicalPlan.Aggregate aggregate) {
        if (!aggregate.keys().isEmpty()
                || aggregate.calls().size() != 1
                || FilteredScan.of(aggregate.input()) == null) {
            return null;
        }
        LogicalPlan.AggregateCall call = aggregate.calls().getFirst();
        Signature signature = call.function().signature();
        boolean largest = signature.name().equals("max");
        boolean applies = (largest || signature.name().equals("min"))
                && signature.schema().equals(Signature.SYSTEM_SCHEMA)
                && call.filter().equals(Constant.TRUE)
                && Conditions.column(call.arguments().getFirst()) != null;
        return applies ? new SortKey(call.arguments().getFirst(), largest, largest) : null;
    }

    static LogicalPlan firstRow(LogicalPlan input, SortKey order) {
        Expression present = new Expression.Not(new Expression.IsNull(order.value()));
        return new LogicalPlan.Limit(
                new LogicalPlan.Sort(PushDown.apply(new LogicalPlan.Filter(input, present)), List.of(order)),
                Constant.of(Types.INT8, 1),
                Constant.nullOf(SqlType.of(Types.INT8)),
                List.of());
    }
}

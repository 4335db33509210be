package rubus.executor.operator;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.expression.SingleRow;
import rubus.executor.hash.KeyTable;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// Spares the sort below a ranking window the rows that cannot be among the first few of their partition.
///
/// It compares only their [Places]. Whatever it is unsure of, or has no memory for, it lets through.
final class PartitionLimitOperator extends Transform {
    private static final int LARGEST_COUNT = 128;

    private final LogicalPlan.SortKey order;
    private final Evaluator count;
    private final Projection keys;
    private final List<DataType> keyTypes;
    private final int orderColumn;
    private final RowPicker picker;
    private final MemoryShare memory;
    private final Selection all = new Selection();
    private final Selection kept = new Selection();
    private final Places places;
    private KeyTable.Probe probe;
    private @Nullable KeyTable partitions;
    private boolean mayGrow;
    private int width;

    /// For each partition, the least `width` longs so far, from the greatest down.
    private long[] leaders = new long[0];

    PartitionLimitOperator(
            Operation.PartitionLimit limit, Layout input, Layout output, Scope scope, StatementState state) {
        List<? extends Expression> partition =
                limit.partition().isEmpty() ? List.of(Expression.Constant.TRUE) : limit.partition();
        order = limit.order();
        places = new Places(order.value().type().type());
        count = Layout.EMPTY.compiler(scope).compile(limit.count());
        keys = new Projection(input.compiler(scope), partition);
        keyTypes = Layout.typesOf(partition);
        probe = new KeyTable.Probe(keyTypes);
        orderColumn = input.indexOf((Variable) order.value());
        picker = new RowPicker(input, output);
        memory = new MemoryShare(state);
    }

    @Override
    public void open() {
        LongVector value = (LongVector) new SingleRow().evaluate(count);
        width = value.isNull(0) ? 1 : Math.clamp(value.get(0), 1, LARGEST_COUNT + 1);
        partitions = width > LARGEST_COUNT ? null : KeyTable.of(keyTypes);
        probe = new KeyTable.Probe(keyTypes);
        mayGrow = true;
    }

    @Override
    Batch apply(Batch input) {
        all.selectFirst(input.size());
        if (partitions == null) {
            return picker.pick(input, all);
        }
        int[] numbers = mayGrow
                ? partitions.add(probe, keys.apply(input), all)
                : partitions.find(probe, keys.apply(input), all);
        int length = leaders.length;
        if (length < partitions.size() * width) {
            leaders = Arrays.copyOf(leaders, Math.max(partitions.size() * width, length + length / 2));
            Arrays.fill(leaders, length, leaders.length, Long.MAX_VALUE);
            mayGrow = memory.growTo(partitions.retainedBytes() + (long) Long.BYTES * leaders.length)
                    && leaders.length < Integer.MAX_VALUE / 4;
        }
        Vector values = input.column(orderColumn);
        kept.clear(input.size());
        for (int row = 0; row < input.size(); row++) {
            if (numbers[row] == KeyTable.ABSENT || admit(numbers[row] * width, placeOf(values, row))) {
                kept.add(row);
            }
        }
        return picker.pick(input, kept);
    }

    /// The sort that follows can use the memory.
    @Override
    public void finish() {
        partitions = null;
        leaders = new long[0];
        memory.release();
    }

    @Override
    public void close() {
        super.close();
        finish();
    }

    private boolean admit(int first, long place) {
        if (place > leaders[first]) {
            return false;
        }
        int slot = first;
        for (; slot + 1 < first + width && leaders[slot + 1] > place; slot++) {
            leaders[slot] = leaders[slot + 1];
        }
        leaders[slot] = place;
        return true;
    }

    private long placeOf(Vector values, int row) {
        if (values.isNull(row)) {
            return order.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        long place = places.of(values, row);
        return order.descending() ? ~place : place;
    }
}

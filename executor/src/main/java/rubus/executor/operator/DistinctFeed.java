package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import rubus.catalog.function.Accumulator;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The arguments of a DISTINCT aggregate, each once for its group. They are the groups of a finer aggregation, and so
/// can spill and be merged.
final class DistinctFeed {
    private final AggregateOperator distinctRows;
    private final RowPicker picker;
    private final int keyCount;
    private final Selection all = new Selection();

    DistinctFeed(
            List<LogicalPlan.Assignment> keys,
            List<Expression> arguments,
            Layout input,
            Scope scope,
            StatementState state) {
        List<LogicalPlan.Assignment> finer = new ArrayList<>(keys);
        arguments.forEach(
                value -> finer.add(new LogicalPlan.Assignment(new Variable.Computed("argument", value.type()), value)));
        distinctRows = new AggregateOperator(new Operation.Aggregate(finer, List.of()), input, scope, state);
        picker = new RowPicker(input, input);
        keyCount = keys.size();
    }

    void open() {
        distinctRows.open();
    }

    void add(Batch input, Selection rows) {
        distinctRows.push(picker.pick(input, rows));
    }

    void merge(DistinctFeed other) {
        distinctRows.absorb(List.of(other.distinctRows));
    }

    /// @param grouping gives the group of each row of a batch that begins with the keys
    void drainInto(Accumulator accumulator, AggregateFeed.Grouping grouping) {
        distinctRows.finish();
        for (Batch batch = distinctRows.poll(); batch != null; batch = distinctRows.poll()) {
            Vector[] arguments = IntStream.range(keyCount, batch.width())
                    .mapToObj(batch::column)
                    .toArray(Vector[]::new);
            all.selectFirst(batch.size());
            accumulator.add(grouping.groupsOf(batch, all), arguments, all);
        }
        distinctRows.close();
    }

    void close() {
        distinctRows.close();
    }
}

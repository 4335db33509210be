package rubus.executor.operator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Projection;
import rubus.executor.expression.Scope;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The arguments of a DISTINCT aggregate, each once for its group. With the group's number they are the keys of a finer
/// aggregation, and so can spill.
final class DistinctFeed {
    private final AggregateOperator distinctRows;
    private final Projection arguments;
    /// The arguments, followed by the group's number if there are groups.
    private final Batch numbered;

    private final RowPicker picker;
    private final int argumentCount;
    private final LongVector groupNumbers = new LongVector();
    private final Selection all = new Selection();
    private int[] groupOfRow = new int[0];

    DistinctFeed(boolean grouped, List<Expression> values, Layout input, Scope scope, StatementState state) {
        List<Variable> columns = new ArrayList<>();
        values.forEach(value -> columns.add(new Variable.Computed("argument", value.type())));
        if (grouped) {
            columns.add(new Variable.Computed("group", SqlType.of(Types.INT4)));
        }
        Layout layout = new Layout(columns);
        List<LogicalPlan.Assignment> keys = columns.stream()
                .map(column -> new LogicalPlan.Assignment(new Variable.Computed("key", column.type()), column))
                .toList();
        distinctRows = new AggregateOperator(new Operation.Aggregate(keys, List.of()), layout, scope, state);
        arguments = new Projection(input.compiler(scope), values);
        numbered = new Batch(new Vector[layout.width()]);
        picker = new RowPicker(layout, layout);
        argumentCount = values.size();
    }

    void open() {
        distinctRows.open();
    }

    /// @param groups each row's group; null if there is only one
    void add(Batch input, Selection rows, int @Nullable [] groups) {
        push(arguments.apply(input, rows), rows, groups);
    }

    /// Takes over what another feed has, whose group `g` is `groups[g]` here.
    void merge(DistinctFeed other, int[] groups) {
        other.drain((groupsThere, values, rows) -> {
            for (int row = 0; groupsThere != null && row < rows.size(); row++) {
                groupsThere[row] = groups[groupsThere[row]];
            }
            push(values, rows, groupsThere);
        });
    }

    /// Receives what [Accumulator#add] does.
    @FunctionalInterface
    interface Sink {
        void add(int @Nullable [] groups, Vector[] values, Selection rows);
    }

    void drain(Sink sink) {
        distinctRows.finish();
        for (Batch batch = distinctRows.poll(); batch != null; batch = distinctRows.poll()) {
            all.selectFirst(batch.size());
            sink.add(
                    groupsOf(batch),
                    IntStream.range(0, argumentCount).mapToObj(batch::column).toArray(Vector[]::new),
                    all);
        }
        distinctRows.close();
    }

    void close() {
        distinctRows.close();
    }

    private void push(Vector[] values, Selection rows, int @Nullable [] groups) {
        for (int i = 0; i < argumentCount; i++) {
            numbered.setColumn(i, values[i]);
        }
        if (groups != null) {
            groupNumbers.reset(rows.bound());
            for (int row = 0; row < rows.bound(); row++) {
                groupNumbers.set(row, groups[row]);
            }
            numbered.setColumn(argumentCount, groupNumbers);
        }
        distinctRows.push(picker.pick(numbered, rows));
    }

    private int @Nullable [] groupsOf(Batch batch) {
        if (batch.width() == argumentCount) {
            return null;
        }
        groupOfRow = groupOfRow.length < batch.size() ? new int[batch.size()] : groupOfRow;
        for (int row = 0; row < batch.size(); row++) {
            groupOfRow[row] = (int) batch.longs(argumentCount).get(row);
        }
        return groupOfRow;
    }
}

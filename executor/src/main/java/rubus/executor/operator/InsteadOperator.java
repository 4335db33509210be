package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;

/// Writes to a view by firing its INSTEAD OF triggers for each row.
final class InsteadOperator extends Transform {
    private final Operation.Modify modify;
    private final RowTriggers triggers;
    private final Returning returning;
    private final StatementState state;

    /// Where the input has each column of the old row and of the new; null if the write has no such row.
    private final int @Nullable [] oldColumns;

    private final int @Nullable [] newColumns;

    InsteadOperator(Operation.Modify modify, BitSet named, Layout input, Returning returning, StatementState state) {
        List<Variable> columns = columnsOf(modify);
        List<Variable> values = IntStream.range(0, columns.size())
                .mapToObj(i -> modify.values().getOrDefault(i, columns.get(i)))
                .toList();
        TriggerDescriptor.Event event =
                TriggerDescriptor.Event.valueOf(modify.verb().name());
        this.modify = modify;
        this.triggers = requireNonNull(
                RowTriggers.of(Site.of(modify.target().table()), event, named, state.afterRows(), state.context()));
        this.returning = returning;
        this.state = state;
        this.oldColumns = modify.verb() == Operation.Verb.INSERT ? null : input.indexesOf(new Layout(columns));
        this.newColumns = modify.verb() == Operation.Verb.DELETE ? null : input.indexesOf(new Layout(values));
    }

    /// The variables of the view's row, which the input of an update or delete must have.
    static List<Variable> columnsOf(Operation.Modify modify) {
        return IntStream.range(0, modify.target().table().columns().size())
                .<Variable>mapToObj(modify.target()::column)
                .toList();
    }

    @Override
    Batch apply(Batch input) {
        Batch output = returning.begin();
        for (int row = 0; row < input.size(); row++) {
            Batch written = triggers.before(rowOf(input, row, oldColumns), rowOf(input, row, newColumns));
            if (written != null) {
                state.countAffected(1);
                if (returning.isWanted()) {
                    returning.add(input, row, written, 0, 0);
                }
            }
        }
        return output;
    }

    private @Nullable Batch rowOf(Batch input, int row, int @Nullable [] columns) {
        if (columns == null) {
            return null;
        }
        Batch result = new Layout(columnsOf(modify)).newBatch();
        int only = result.addRow();
        for (int i = 0; i < columns.length; i++) {
            result.column(i).copy(only, input.column(columns[i]), row);
        }
        return result;
    }
}

package rubus.executor.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.plan.Operation;
import rubus.storage.vector.Batch;

/// Collects the rows that a write passes on: its input's, with the target's columns as they were written.
final class Returning {
    private final boolean wanted;
    private final int[] inputColumns;

    /// The table columns whose values the write works out itself.
    private final int[] computedColumns;

    private final @Nullable Versions written;
    private final Layout layout;
    private final Batch rows;

    Returning(Operation.Modify modify, Layout input, Set<Variable> needed, boolean wanted, FunctionContext context) {
        boolean triggersMayChangeRow = !needed.isEmpty()
                && RowTriggers.mayChangeRows(
                        modify.target().table(),
                        TriggerDescriptor.Event.valueOf(modify.verb().name()));
        List<Variable> fromInput = new ArrayList<>();
        List<Variable> sources = new ArrayList<>();
        List<Variable> readBack = new ArrayList<>();
        Map<Variable, Integer> computed = new LinkedHashMap<>();
        for (Variable variable : needed) {
            Variable source = variable;
            if (variable instanceof Variable.Column(TableReference owner, Attribute attribute)
                    && owner == modify.target()) {
                if (!(attribute instanceof Attribute.Value(int column))) {
                    readBack.add(variable);
                    continue;
                }
                if (modify.verb() != Operation.Verb.DELETE
                        && (owner.table().columns().get(column).isGenerated() || triggersMayChangeRow)) {
                    computed.put(variable, column);
                    continue;
                }
                source = modify.values().getOrDefault(column, variable);
            }
            if (input.indexOf(source) >= 0) {
                fromInput.add(variable);
                sources.add(source);
            }
        }
        TableColumns hidden = new TableColumns(modify.target(), readBack);
        this.wanted = wanted || !needed.isEmpty();
        this.inputColumns = input.indexesOf(new Layout(sources));
        this.computedColumns =
                computed.values().stream().mapToInt(Integer::intValue).toArray();
        this.written = readBack.isEmpty() ? null : Versions.of(hidden, context);
        this.layout = new Layout(fromInput)
                .plus(List.copyOf(computed.keySet()))
                .plus(hidden.layout().variables());
        this.rows = layout.newBatch();
    }

    Layout layout() {
        return layout;
    }

    boolean isWanted() {
        return wanted;
    }

    /// Empties the batch that [#add] fills, and returns it.
    Batch begin() {
        rows.clear();
        return rows;
    }

    /// @param stored the row as it was written, in the table's column order; needed only if the write computes columns
    void add(Batch input, int inputRow, @Nullable Batch stored, int storedRow, long address) {
        int row = rows.addRow();
        for (int i = 0; i < inputColumns.length; i++) {
            rows.column(i).copy(row, input.column(inputColumns[i]), inputRow);
        }
        for (int i = 0; i < computedColumns.length; i++) {
            rows.column(inputColumns.length + i)
                    .copy(row, requireNonNull(stored).column(computedColumns[i]), storedRow);
        }
        if (written != null) {
            Batch version = written.read(address);
            for (int i = 0; i < version.width(); i++) {
                rows.column(inputColumns.length + computedColumns.length + i).copy(row, version.column(i), 0);
            }
        }
    }
}

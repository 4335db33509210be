package rubus.executor.operator;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor.Event;
import rubus.storage.sort.BatchStore;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Representation;
import rubus.storage.vector.Vector;

/// The rows that one kind of write has taken from a table and put in it, for its triggers' transition tables.
final class TransitionRows implements TriggerFunction.Transitions, AutoCloseable {
    private final int[] liveColumns;
    private final Batch borrowed;
    private final BatchStore oldRows;
    private final BatchStore newRows;

    TransitionRows(TableDescriptor table, AfterRows afterRows) {
        List<Representation> layout = table.liveColumns().stream()
                .map(column -> column.type().type().representation())
                .toList();
        liveColumns =
                table.liveColumns().stream().mapToInt(ColumnDescriptor::index).toArray();
        borrowed = new Batch(new Vector[liveColumns.length]);
        oldRows = afterRows.newStore(layout);
        newRows = afterRows.newStore(layout);
    }

    static boolean areWanted(TableDescriptor table, Event event) {
        return table.definition().triggers().stream()
                .anyMatch(trigger ->
                        trigger.events().contains(event) && (trigger.oldTable() != null || trigger.newTable() != null));
    }

    /// The batches are in the table's column order.
    void add(@Nullable Batch old, @Nullable Batch written, int row) {
        add(old, row, oldRows);
        add(written, row, newRows);
    }

    @Override
    public BatchSource rows(boolean isNew) {
        return (isNew ? newRows : oldRows).read();
    }

    @Override
    public void close() {
        oldRows.close();
        newRows.close();
    }

    private void add(@Nullable Batch rows, int row, BatchStore store) {
        if (rows != null) {
            for (int i = 0; i < liveColumns.length; i++) {
                borrowed.setColumn(i, rows.column(liveColumns[i]));
            }
            store.append(borrowed, row);
        }
    }
}

package rubus.catalog.function;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// A trigger's function, bound to the trigger and its table. Rows are in the table's column order.
@FunctionalInterface
public interface TriggerFunction {
    /// The rows that a statement has changed, with only the columns that are not dropped. Each call reads them anew.
    interface Transitions {
        Transitions NONE = isNew -> () -> null;

        BatchSource rows(boolean isNew);
    }

    /// Calls the function. A statement's trigger has neither row, an insert no old one and a delete no new one.
    ///
    /// @return the row that it returns, alone in a batch that is valid until the next call; null if it returns NULL
    @Nullable
    Batch fire(
            TriggerDescriptor.Event event,
            @Nullable Batch oldRows,
            @Nullable Batch newRows,
            int row,
            Transitions transitions);
}

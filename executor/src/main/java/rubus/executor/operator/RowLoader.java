package rubus.executor.operator;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.TableDescriptor;
import rubus.storage.vector.Batch;

/// Adds rows to a table, whether it holds them itself or has partitions. See [TableLoader].
public interface RowLoader {
    /// Hears of each row that has been stored.
    @FunctionalInterface
    interface Listener {
        /// Takes the row of the loaded batch, and that of another in which it is as it was stored.
        void stored(int row, Batch stored, int storedRow, long address);
    }

    /// The caller must run `afterRows` once it has loaded all the rows of its statement.
    static RowLoader of(TableDescriptor table, AfterRows afterRows, FunctionContext context) {
        return table.isPartitioned()
                ? new PartitionLoader(table, UnaryOperator.identity(), afterRows, context)
                : new TableLoader(Site.of(table), afterRows, context);
    }

    /// Returns how many of the rows were stored.
    int load(Batch rows, @Nullable Listener listener);

    /// The row of its batch that made the last load fail, or −1 if the failure was not one row's.
    int refusedRow();
}

package rubus.storage.appendoptimized.block;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.ToastStore;
import rubus.storage.toast.Toaster;

/// Blocks of whole rows, as in an `ao_row` table.
///
/// @param toast null if the table needs no such place, and then even the longest row stays as it is
public record RowFormat(
        List<StoredColumn> columns,
        BlockOptions options,
        @Nullable ToastStore toast) implements BlockFormat {

    /// Whether a table with these columns must be given a [ToastStore].
    public static boolean needsToast(List<StoredColumn> columns, BlockOptions options) {
        int header = new TupleLayout(columns, false).headerLength(true);
        return Toaster.mayBeNeeded(columns, VarBlock.toastThreshold(options) - header);
    }

    @Override
    public boolean holds(int column) {
        return column >= 0 && column < columns.size();
    }

    @Override
    public BlockWriter writer(BlockSink sink) {
        return new RowWriter(this, sink);
    }

    @Override
    public BlockReader reader(List<ScanColumn> wanted) {
        return new RowBlockReader(this, wanted);
    }
}

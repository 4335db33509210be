package rubus.storage.appendoptimized.block;

import java.util.List;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;

/// Blocks of one column's values, as in an `ao_column` table.
///
/// @param index the column's place in the table
public record ColumnFormat(int index, StoredColumn column, BlockOptions options) implements BlockFormat {
    @Override
    public boolean holds(int tableColumn) {
        return tableColumn == index;
    }

    @Override
    public BlockWriter writer(BlockSink sink) {
        return options.type() == CompressType.RLE_TYPE
                ? new RunLengthWriter(this, sink)
                : new PlainColumnWriter(this, sink);
    }

    @Override
    public BlockReader reader(List<ScanColumn> wanted) {
        return new ColumnBlockReader(this, wanted);
    }
}

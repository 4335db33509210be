package rubus.storage.appendoptimized.block;

import java.util.List;
import rubus.storage.table.ScanColumn;

/// How a group of columns that share a file is turned into blocks. It is all that tells a table of rows, which has one
/// group, from a table of columns, which has one for each. A format is immutable.
public sealed interface BlockFormat permits RowFormat, ColumnFormat {
    /// Whether a column of the table is in this group.
    boolean holds(int column);

    BlockWriter writer(BlockSink sink);

    /// A reader that fills, of a batch with the `wanted` columns, those that tell about columns of this group.
    BlockReader reader(List<ScanColumn> wanted);
}

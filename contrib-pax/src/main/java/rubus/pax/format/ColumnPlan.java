package rubus.pax.format;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.pax.encoding.Encoding;
import rubus.storage.table.StoredColumn;

/// How one column is to be written.
///
/// @param bounded the column's type if its bounds and sum are to be recorded
/// @param hashed the column's type if it is to have bloom filters
public record ColumnPlan(
        StoredColumn column,
        Encoding encoding,
        int level,
        @Nullable DataType bounded,
        @Nullable DataType hashed) {}

package rubus.pax.format;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.pax.encoding.Encoding;
import rubus.storage.table.StoredColumn;

/// How one column is to be written.
///
/// @param level the compressor's level, or [#AUTOMATIC_LEVEL]
/// @param bounded the column's type if its bounds and sum are to be recorded
/// @param hashed the column's type if it is to have bloom filters
public record ColumnPlan(
        StoredColumn column,
        Encoding encoding,
        int level,
        @Nullable DataType bounded,
        @Nullable DataType hashed) {
    /// For a column whose encoding nobody chose.
    public static final int AUTOMATIC_LEVEL = -1;

    private static final int SHORT_STREAM_BYTES = 64 * 1024;
    private static final int SHORT_STREAM_LEVEL = 5;
    private static final int LONG_STREAM_LEVEL = 1;

    /// Cloudberry's level would take half of a large load's time, so it is kept for streams where it costs little.
    int levelFor(int streamBytes) {
        if (level != AUTOMATIC_LEVEL) {
            return level;
        }
        return streamBytes <= SHORT_STREAM_BYTES ? SHORT_STREAM_LEVEL : LONG_STREAM_LEVEL;
    }
}

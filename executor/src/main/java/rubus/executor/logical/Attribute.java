package rubus.executor.logical;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.table.ScanColumn;

/// Something that a scan can tell about a row. Columns are numbered by their position in the table, from 0.
public sealed interface Attribute {
    record Value(int column) implements Attribute {}

    /// What `pg_column_size` says of the column.
    record StoredSize(int column) implements Attribute {}

    /// What `pg_column_compression` says of the column.
    record Compression(int column) implements Attribute {}

    record Hidden(SystemColumn column) implements Attribute {}

    /// What to ask the table for, or null if the attribute is the same for all of a segment's rows.
    default @Nullable ScanColumn stored() {
        return switch (this) {
            case Value(int column) -> new ScanColumn.Value(column);
            case StoredSize(int column) -> new ScanColumn.StoredSize(column);
            case Compression(int column) -> new ScanColumn.Compression(column);
            case Hidden(SystemColumn column) ->
                switch (column) {
                    case CTID -> ScanColumn.Header.CTID;
                    case XMIN -> ScanColumn.Header.XMIN;
                    case XMAX -> ScanColumn.Header.XMAX;
                    case CMIN -> ScanColumn.Header.CMIN;
                    case CMAX -> ScanColumn.Header.CMAX;
                    case TABLEOID, GP_SEGMENT_ID -> null;
                };
        };
    }

    default String name(TableDescriptor table) {
        return switch (this) {
            case Value(int column) -> table.columns().get(column).name();
            case StoredSize _ -> "pg_column_size";
            case Compression _ -> "pg_column_compression";
            case Hidden(SystemColumn column) -> column.columnName();
        };
    }

    default SqlType type(TableDescriptor table) {
        return switch (this) {
            case Value(int column) -> table.columns().get(column).type();
            case StoredSize _ -> SqlType.of(Types.INT4);
            case Compression _ -> SqlType.of(Types.TEXT);
            case Hidden(SystemColumn column) -> SqlType.of(column.type());
        };
    }
}

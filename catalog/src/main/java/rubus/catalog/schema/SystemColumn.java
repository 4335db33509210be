package rubus.catalog.schema;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;

/// The columns that every table has without declaring them.
public enum SystemColumn {
    CTID(-1, Types.TID),
    XMIN(-2, Types.XID),
    CMIN(-3, Types.CID),
    XMAX(-4, Types.XID),
    CMAX(-5, Types.CID),
    TABLEOID(-6, Types.OID),
    GP_SEGMENT_ID(-7, Types.INT4);

    private final int number;

    @SuppressWarnings("ImmutableEnumChecker") // Types are immutable.
    private final DataType type;

    SystemColumn(int number, DataType type) {
        this.number = number;
        this.type = type;
    }

    public static @Nullable SystemColumn named(String name) {
        for (SystemColumn column : values()) {
            if (column.columnName().equals(name)) {
                return column;
            }
        }
        return null;
    }

    public String columnName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// The column's `attnum`.
    public int number() {
        return number;
    }

    public DataType type() {
        return type;
    }
}

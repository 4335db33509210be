package rubus.storage.value;

import java.util.List;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.Vector;

/// One part of a sort, hash or index key: which column it comes from and how it is ordered.
public record KeyColumn(int column, ValueType type, boolean descending, boolean nullsFirst) {
    private static final int NULL_FIRST = 0x00;
    private static final int NULL_LAST = 0xFF;

    public static KeyColumn ascending(int column, ValueType type) {
        return new KeyColumn(column, type, false, false);
    }

    /// Appends the whole key of a row.
    public static void write(List<KeyColumn> columns, Batch batch, int row, BytesBuilder key) {
        for (int i = 0; i < columns.size(); i++) {
            KeyColumn part = columns.get(i);
            part.write(batch.column(part.column), row, key);
        }
    }

    /// Appends this part of a key, for a value that may be NULL.
    public void write(Vector values, int row, BytesBuilder key) {
        if (values.isNull(row)) {
            writeNull(key);
            return;
        }
        int start = key.length();
        type.writeKey(values, row, key);
        if (descending) {
            Keys.invert(key, start);
        }
    }

    public void writeNull(BytesBuilder key) {
        key.appendByte(nullsFirst ? NULL_FIRST : NULL_LAST);
    }
}

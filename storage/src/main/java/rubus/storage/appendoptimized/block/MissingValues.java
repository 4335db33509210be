package rubus.storage.appendoptimized.block;

import java.util.Arrays;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.vector.BytesBuilder;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// What a column tells about rows that were written before it was added, or once it has been dropped.
public final class MissingValues {
    private MissingValues() {}

    /// Sets `count` rows of `out`, from `outRow` on.
    public static void fill(StoredColumn column, ScanColumn wanted, Vector out, int outRow, int count) {
        Vector value = column.missingValue();
        if (value == null || value.isNull(0) || column.dropped() || wanted instanceof ScanColumn.Compression) {
            for (int row = outRow; row < outRow + count; row++) {
                out.setNull(row);
            }
        } else if (wanted instanceof ScanColumn.StoredSize) {
            BytesBuilder stored = new BytesBuilder();
            column.write(value, 0, stored, 0);
            Arrays.fill(((LongVector) out).slots(), outRow, outRow + count, stored.length());
        } else {
            for (int row = outRow; row < outRow + count; row++) {
                out.refer(row, value, 0);
            }
        }
    }
}

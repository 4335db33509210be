package rubus.storage.relation;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.StoredColumn;
import rubus.storage.table.Table;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;

/// Fetches every column of single rows.
final class WholeRows {
    private final RowReader reader;
    private final Batch stored;
    private final Batch updated;
    private final List<StoredColumn> shape;

    WholeRows(Table table) {
        List<ScanColumn> columns = columnsOf(table);
        reader = table.reader(columns);
        stored = table.newBatch(columns);
        updated = table.newBatch(columns);
        shape = table.spec().columns();
    }

    static List<ScanColumn> columnsOf(Table table) {
        return IntStream.range(0, table.spec().columns().size())
                .<ScanColumn>mapToObj(ScanColumn.Value::new)
                .toList();
    }

    /// The version at an address, as the only row of a batch that is valid until the next call.
    Batch version(long tid) {
        stored.clear();
        reader.appendVersion(tid, stored);
        return stored;
    }

    boolean isVisible(long tid, Snapshot snapshot) {
        stored.clear();
        return reader.appendIfVisible(tid, snapshot, stored);
    }

    /// The version as an update would leave it, valid until the next such call and while `newRows` is.
    Batch afterUpdate(long tid, Batch newRows, int row, BitSet assigned) {
        Batch old = version(tid);
        updated.clear();
        updated.addRow();
        for (int column = 0; column < updated.width(); column++) {
            if (assigned.get(column)) {
                updated.column(column).refer(0, newRows.column(column), row);
            } else {
                updated.column(column).copy(0, old.column(column), 0);
            }
        }
        return updated;
    }

    /// One row of a batch that has every live column, as the only row of a batch.
    Batch alone(Batch rows, int row) {
        if (rows == updated) {
            return rows;
        }
        updated.clear();
        updated.addRow();
        for (int column = 0; column < updated.width(); column++) {
            if (shape.get(column).dropped()) {
                updated.column(column).setNull(0);
            } else {
                updated.column(column).refer(0, rows.column(column), row);
            }
        }
        return updated;
    }
}

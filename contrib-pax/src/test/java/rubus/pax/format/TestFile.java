package rubus.pax.format;

import java.util.List;
import rubus.catalog.type.DataType;
import rubus.pax.encoding.Encoding;
import rubus.storage.compression.ValueCompression;
import rubus.storage.table.StoredColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Selection;

/// A data file and its TOAST file, written from one batch.
final class TestFile {
    static final WriteLimits DEFAULT_LIMITS =
            new WriteLimits(131_072, 1_310_720, 64 << 20, 64 << 20, 10_240, 512 << 10, 10 << 20, ValueCompression.PGLZ);

    final MemoryFile data = new MemoryFile("7");
    final MemoryFile toast = new MemoryFile("7.toast");
    final PorcWriter.Written written;
    private final List<ColumnPlan> plans;

    TestFile(List<ColumnPlan> plans, StorageFormat format, WriteLimits limits, Batch rows) {
        this.plans = plans;
        PorcWriter writer = new PorcWriter(plans, format, limits, data, toast);
        Selection all = Selection.firstRows(rows.size());
        while (writer.rows() < rows.size() && !writer.isFull()) {
            writer.append(rows, all, writer.rows());
        }
        written = writer.finish();
    }

    static ColumnPlan plan(DataType type, Encoding encoding, int level) {
        return new ColumnPlan(StoredColumn.of(type), encoding, level, null, null);
    }

    static Batch newBatch(List<ColumnPlan> plans) {
        return Batch.of(plans.stream()
                .map(plan -> plan.column().type().representation())
                .toList());
    }

    PorcFile open() {
        return PorcFile.read(data, written.length(), written.statistics().getChecksums());
    }

    /// Reads every group in two parts.
    Batch readAll() {
        PorcFile file = open();
        Batch rows = newBatch(plans);
        rows.reserve(written.rows());
        rows.setSize(written.rows());
        for (int index = 0; index < file.groupCount(); index++) {
            Group group = file.group(index, data, toast);
            int first = file.firstRow(index);
            int count = file.firstRow(index + 1) - first;
            for (int column = 0; column < plans.size(); column++) {
                ColumnData values =
                        group.column(column, plans.get(column).column().type(), new ReadBuffer(1024));
                values.read(0, count / 3, rows.column(column), first);
                values.read(count / 3, count - count / 3, rows.column(column), first + count / 3);
            }
        }
        return rows;
    }
}

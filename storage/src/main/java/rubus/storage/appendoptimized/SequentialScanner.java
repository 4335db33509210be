package rubus.storage.appendoptimized;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.vector.Batch;

/// Reads the rows that a snapshot sees, file after file.
final class SequentialScanner extends RunSource implements TableScanner {
    private static final long MORSEL_ROWS = 1 << 16;

    record Scan(TableView view, List<Stretch> morsels) implements TableScan {
        static Scan of(TableView view, List<SegmentFile> files) {
            List<Stretch> morsels = new ArrayList<>();
            for (SegmentFile file : files) {
                for (long first = 0; first < file.rows(); first += MORSEL_ROWS) {
                    morsels.add(new Stretch(file, first, Math.min(file.rows(), first + MORSEL_ROWS)));
                }
            }
            return new Scan(view, morsels);
        }

        @Override
        public int morselCount() {
            return morsels.size();
        }
    }

    private final TableActivity activity;

    SequentialScanner(AppendOptimizedTable table, List<ScanColumn> columns) {
        super(table, columns, table.newBatch(columns));
        activity = table.spec().activity();
    }

    @Override
    public void start(TableScan scan, int firstMorsel, int endMorsel) {
        Scan own = (Scan) scan;
        read(own.view, own.morsels.subList(firstMorsel, endMorsel));
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = super.next();
        activity.add(TableActivity.Counter.SEQUENTIAL_ROWS, rows == null ? 0 : rows.size());
        return rows;
    }

    @Override
    long skip(Visimap.Range range, boolean hidden, long rows) {
        return hidden ? rows : 0;
    }
}

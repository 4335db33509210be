package rubus.storage.appendoptimized;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.ScanColumn;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;

/// Lists the rows that a new index needs: deleted ones and those in files that await their drop too, unless every
/// snapshot sees that they are gone.
final class BuildScanner extends RunSource implements IndexBuildScan {
    private final AppendOptimizedTable table;
    private final Snapshot latest;

    BuildScanner(AppendOptimizedTable table, Transaction transaction, List<ScanColumn> columns) {
        super(table, withAddresses(columns, 1), table.newBatch(withAddresses(columns, 2)));
        this.table = table;
        latest = transaction.latestSnapshot();
        TableView view = table.view(latest);
        read(
                view,
                view.files().stream()
                        .filter(file -> file.rows() > 0 && (file.isInUse() || !table.isSeenByAll(file.writer())))
                        .map(Stretch::all)
                        .toList());
    }

    @Override
    public boolean omittedOldVersions() {
        return false;
    }

    @Override
    public void close() {
        super.close();
        latest.close();
    }

    @Override
    long skip(Visimap.Range range, boolean hidden, long rows) {
        return hidden && table.isSeenByAll(range.writer()) ? rows : 0;
    }

    @Override
    void took(Batch batch, int first, boolean live) {
        Arrays.fill(batch.longs(batch.width() - 1).slots(), first, batch.size(), live ? 1 : 0);
    }

    private static List<ScanColumn> withAddresses(List<ScanColumn> columns, int count) {
        return Stream.concat(columns.stream(), Collections.nCopies(count, ScanColumn.Header.INDEX_TID).stream())
                .toList();
    }
}

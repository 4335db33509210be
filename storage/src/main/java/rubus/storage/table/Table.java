package rubus.storage.table;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.storage.file.Fork;
import rubus.storage.sort.Workspace;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// One segment's share of a table, of any kind.
public interface Table {
    TableSpec spec();

    /// Makes the table's files, which go again if the transaction aborts. Its TOAST table is made separately.
    void create(Transaction transaction);

    /// Has the table's files removed if the transaction commits.
    void drop(Transaction transaction);

    /// Fixes what a scan under `snapshot` has to read. Any number of scanners may then share the work.
    TableScan beginScan(Snapshot snapshot);

    TableScanner scanner(List<ScanColumn> columns);

    RowReader reader(List<ScanColumn> columns);

    TableWriter writer();

    /// Whether [TableWriter#update] reads every column of the new row, and not only those that are assigned.
    boolean updateNeedsWholeRow();

    /// Whether the row behind an index entry is known to be visible to every snapshot. If so, an index-only scan need
    /// not fetch it. Ask while the entry's index page is locked: once a vacuum has removed the entry, the answer
    /// says nothing about its row.
    boolean isVisibleToAll(long indexTid);

    /// Reads the row versions that a new index on `columns` must list. The caller's lock keeps writers out.
    IndexBuildScan indexBuildScan(Transaction transaction, List<ScanColumn> columns);

    /// Picks up to `rows` of the rows that `snapshot` sees, each with about the same chance.
    TableSample sample(Snapshot snapshot, List<ScanColumn> columns, int rows, RandomGenerator random);

    /// Reclaims the space of dead rows, and freezes old ones, beside readers and writers. The caller's lock keeps
    /// other vacuums out.
    ///
    /// @param indexes null if the table has none
    VacuumReport vacuum(Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes);

    /// Whether the table needs a vacuum for the way that its rows are stored, however few have changed.
    default boolean isFragmented() {
        return false;
    }

    /// Whether the table's options give it an order, so that CLUSTER needs no index and calls [#beginClustering].
    default boolean hasOwnOrder() {
        return false;
    }

    /// The caller's lock keeps vacuums and index builds out.
    default OwnClustering beginClustering(Transaction transaction, Workspace workspace) {
        throw new IllegalStateException("\"" + spec().name() + "\" has no order of its own");
    }

    /// Copies every row version that a snapshot may still see into `target`, a table of the same kind and columns
    /// that this transaction has just created. The caller's lock keeps everyone else out of this table and its
    /// TOAST table. The caller builds the new indexes afterwards.
    RewriteReport rewrite(Transaction transaction, Table target, RewriteOptions options);

    /// Whether [#rewrite] would leave every snapshot with the rows that it sees now. If not, [#reorganize] stands in.
    default boolean canRewrite(Transaction transaction) {
        return true;
    }

    /// Does the work of [#rewrite] within the table's own files. What older snapshots need stays there until a vacuum.
    ///
    /// @param indexes null if the table has none
    default RewriteReport reorganize(Transaction transaction, RewriteOptions options, @Nullable IndexCleaner indexes) {
        throw new IllegalStateException("\"" + spec().name() + "\" can always be rewritten");
    }

    /// Reads whatever the table keeps outside pages, and fails if it is damaged or disagrees with the side tables.
    /// Nothing may change the table meanwhile.
    default void verify(Snapshot snapshot) {}

    /// The bytes in one fork, now; cheap enough for the planner. Kinds without forks count everything as the main one.
    long size(Fork fork);

    /// The rows that `snapshot` sees, in storage order.
    default BatchSource scan(Snapshot snapshot, List<ScanColumn> columns) {
        TableScanner scanner = scanner(columns);
        scanner.start(beginScan(snapshot));
        return scanner;
    }

    /// An empty batch that a [RowReader] of these columns can append to.
    default Batch newBatch(List<ScanColumn> columns) {
        return ScanColumn.newBatch(columns, spec().columns());
    }
}

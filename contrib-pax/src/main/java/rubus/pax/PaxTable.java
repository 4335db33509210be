package rubus.pax;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.pax.maintenance.Clustering;
import rubus.pax.maintenance.PaxRewrite;
import rubus.pax.maintenance.PaxVacuum;
import rubus.pax.read.PaxIndexBuildScan;
import rubus.pax.read.PaxReader;
import rubus.pax.read.PaxScan;
import rubus.pax.read.PaxScanner;
import rubus.pax.read.Sampler;
import rubus.pax.store.Store;
import rubus.pax.write.PaxWriter;
import rubus.storage.file.Fork;
import rubus.storage.sort.Workspace;
import rubus.storage.table.IndexBuildScan;
import rubus.storage.table.IndexCleaner;
import rubus.storage.table.OwnClustering;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.table.RowReader;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.Table;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableSample;
import rubus.storage.table.TableScan;
import rubus.storage.table.TableScanner;
import rubus.storage.table.TableSpec;
import rubus.storage.table.TableWriter;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumReport;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// One segment's share of a PAX table.
final class PaxTable implements Table {
    /// With this many small files a scan spends longer on opening them than a vacuum would on merging them.
    private static final int MOST_SMALL_FILES = 64;

    private final Store store;

    PaxTable(Store store) {
        this.store = store;
    }

    Store store() {
        return store;
    }

    @Override
    public TableSpec spec() {
        return store.spec();
    }

    @Override
    public void create(Transaction transaction) {
        store.create(transaction);
    }

    @Override
    public void drop(Transaction transaction) {
        store.drop(transaction);
    }

    @Override
    public TableScan beginScan(Snapshot snapshot) {
        spec().activity().add(TableActivity.Counter.SEQUENTIAL_SCANS, 1);
        return new PaxScan(store, snapshot);
    }

    @Override
    public TableScanner scanner(List<ScanColumn> columns) {
        return new PaxScanner(store, columns);
    }

    @Override
    public RowReader reader(List<ScanColumn> columns) {
        return new PaxReader(store, columns);
    }

    @Override
    public TableWriter writer() {
        return new PaxWriter(store);
    }

    @Override
    public boolean updateNeedsWholeRow() {
        return true;
    }

    @Override
    public boolean isVisibleToAll(long indexTid) {
        return false;
    }

    @Override
    public IndexBuildScan indexBuildScan(Transaction transaction, List<ScanColumn> columns) {
        return new PaxIndexBuildScan(store, transaction, columns);
    }

    @Override
    public TableSample sample(Snapshot snapshot, List<ScanColumn> columns, int rows, RandomGenerator random) {
        return Sampler.sample(store, snapshot, columns, rows, random);
    }

    @Override
    public VacuumReport vacuum(Transaction transaction, VacuumOptions options, @Nullable IndexCleaner indexes) {
        return new PaxVacuum(transaction, store, options, indexes).run();
    }

    @Override
    public boolean isFragmented() {
        return store.smallFiles() > MOST_SMALL_FILES;
    }

    @Override
    public RewriteReport rewrite(Transaction transaction, Table target, RewriteOptions options) {
        return new PaxRewrite(transaction, store, options).copyTo(((PaxTable) target).store);
    }

    @Override
    public boolean canRewrite(Transaction transaction) {
        return PaxRewrite.isSettled(transaction, store);
    }

    @Override
    public RewriteReport reorganize(Transaction transaction, RewriteOptions options, @Nullable IndexCleaner indexes) {
        return new PaxRewrite(transaction, store, options).replaceFiles(indexes);
    }

    @Override
    public boolean hasOwnOrder() {
        return !store.options().clusterColumns().isEmpty();
    }

    @Override
    public OwnClustering beginClustering(Transaction transaction, Workspace workspace) {
        return new Clustering(transaction, store, workspace);
    }

    @Override
    public void verify(Snapshot snapshot) {
        store.verify(snapshot);
    }

    @Override
    public long size(Fork fork) {
        return fork == Fork.MAIN ? store.bytes() : 0;
    }
}

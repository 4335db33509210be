package rubus.catalog.system;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import rubus.catalog.plugin.SystemRow;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionManager;
import rubus.storage.transaction.Xid;

/// Rolls each table's `relfrozenxid` on each segment up into `datfrozenxid`, and the oldest of those into the limit
/// below which the commit log is dropped.
final class DatabaseAges {
    /// The `dbid` of the figures of tables that all databases share.
    private static final int SHARED = 0;

    private DatabaseAges() {}

    static void advance(CatalogStore store, Transaction transaction) {
        TransactionManager manager = transaction.manager();
        // A table that the snapshot misses is still being made, and holds no id below this.
        long horizon = manager.horizon();
        Map<Integer, Long> oldest = new HashMap<>();
        List<SystemRow> databases;
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            databases = store.all(CatalogTables.DATABASE, snapshot);
            for (SystemRow figures : store.all(CatalogTables.FIGURES, snapshot)) {
                int frozen = figures.getInt("relfrozenxid");
                if (frozen != Xid.INVALID) {
                    oldest.merge(figures.getInt("dbid"), manager.widen(frozen), Math::min);
                }
            }
        }
        long shared = Math.min(horizon, oldest.getOrDefault(SHARED, horizon));
        long oldestOfAll = shared;
        for (SystemRow database : databases) {
            long frozen = Math.min(shared, oldest.getOrDefault(database.getInt("oid"), shared));
            oldestOfAll = Math.min(oldestOfAll, frozen);
            if (frozen > manager.widen(database.getInt("datfrozenxid"))) {
                store.overwrite(transaction, database.set("datfrozenxid", (int) frozen), List.of("datfrozenxid"));
            }
        }
        manager.advanceOldestXid(oldestOfAll);
    }
}

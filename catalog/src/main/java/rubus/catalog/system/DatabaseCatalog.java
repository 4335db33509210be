package rubus.catalog.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.RowSource;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TableStatistics;
import rubus.storage.engine.StorageEngine;
import rubus.storage.transaction.Xid;

/// What the sessions of one database share: its catalog tables, and the cache of their committed contents.
final class DatabaseCatalog {
    private final StorageEngine engine;
    private final BuiltIns builtIns;
    private final RelationStorage storage;
    private final CatalogStore store;
    private final FigureStore figures;
    private final ClassRows classRows;
    private final CatalogCache cache;
    private final SequenceFiles sequences;
    private final Map<Integer, TableDescriptor> builtInTables = new ConcurrentHashMap<>();

    /// The tables that were described without an index that open snapshots must not use, each with the transaction
    /// that has to pass the horizon before they are described again.
    private final Map<Integer, Long> awaitingHorizon = new ConcurrentHashMap<>();

    DatabaseCatalog(StorageEngine engine, BuiltIns builtIns, ActivityStore activity, int oid, AtomicLong stamps) {
        this.engine = engine;
        this.builtIns = builtIns;
        storage = new RelationStorage(engine, builtIns, activity, oid);
        store = new CatalogStore(builtIns, storage);
        figures = new FigureStore(store, storage, engine.segmentCount());
        classRows = new ClassRows(store, figures);
        cache = new CatalogCache(stamps);
        sequences = new SequenceFiles(engine, oid);
    }

    StorageEngine engine() {
        return engine;
    }

    BuiltIns builtIns() {
        return builtIns;
    }

    RelationStorage storage() {
        return storage;
    }

    CatalogStore store() {
        return store;
    }

    FigureStore figures() {
        return figures;
    }

    ClassRows classRows() {
        return classRows;
    }

    CatalogCache cache() {
        return cache;
    }

    SequenceFiles sequences() {
        return sequences;
    }

    /// The cache's public version, once the indexes that have become safe to use have been let in.
    long version() {
        if (!awaitingHorizon.isEmpty()) {
            awaitingHorizon.forEach((table, xid) -> {
                if (engine.transactions().isBelowHorizon(xid) && awaitingHorizon.remove(table, xid)) {
                    cache.evict(List.of(table), false);
                }
            });
        }
        return cache.publicVersion();
    }

    @Nullable
    TableDescriptor describeBuiltIn(int oid) {
        TableDefinition table = builtIns.definition(oid);
        return table == null ? null : builtInTables.computeIfAbsent(oid, _ -> describeBuiltIn(table));
    }

    @Nullable
    TableDescriptor describeStored(int oid, DefinitionReader reader) {
        TableDefinition table = reader.table(oid);
        if (table == null) {
            return null;
        }
        List<IndexDescriptor> usable = new ArrayList<>();
        for (IndexDescriptor index : table.indexes()) {
            long safeAfter = reader.safeAfter(index);
            if (safeAfter != Xid.INVALID && !engine.transactions().isBelowHorizon(safeAfter)) {
                awaitingHorizon.merge(oid, safeAfter, Math::min);
            } else if (index.isValid()) {
                usable.add(index);
            }
        }
        boolean storesRows = table.accessMethod() != 0;
        return new TableDescriptor(
                table,
                storage.databaseOf(oid),
                storesRows ? storage.open(table) : null,
                List.copyOf(usable),
                reader.references(oid),
                table.partitioning().key() == null ? PartitionMap.EMPTY : reader.partitions(oid),
                reader.statistics(table),
                _ -> storesRows ? RowSource.STORED : RowSource.GENERATED);
    }

    private TableDescriptor describeBuiltIn(TableDefinition table) {
        SystemRelation declaration = builtIns.declaration(table.oid());
        boolean isToast = table.relation().kind() == RelationKind.TOAST;
        return new TableDescriptor(
                table,
                storage.databaseOf(table.oid()),
                declaration.isStored() ? store.open(table.oid()) : null,
                table.indexes(),
                List.of(),
                PartitionMap.EMPTY,
                TableStatistics.NONE,
                segment -> isToast ? RowSource.STORED : SystemRows.source(declaration, segment));
    }
}

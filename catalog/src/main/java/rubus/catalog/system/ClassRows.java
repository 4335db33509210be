package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Rows;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.type.DataType;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.BatchSource;

/// The generated rows of one database's `pg_class`. Those of built-in relations change only with their figures.
///
/// A segment sees its own figures, where the stored rows hold the coordinator's, so for it all rows are generated.
final class ClassRows {
    /// @param stamp from before the figures were read
    private record Known(long stamp, Map<Integer, RelationFigures> figures, KeptRows rows) {}

    private final CatalogStore store;
    private final FigureStore figures;
    private volatile @Nullable Known known;

    ClassRows(CatalogStore store, FigureStore figures) {
        this.store = store;
        this.figures = figures;
    }

    /// @param stamp changes whenever figures may have, in any database
    BatchSource open(Transaction transaction, long stamp, int segment) {
        Known last = known;
        if (segment == RelationFile.COORDINATOR && last != null && last.stamp == stamp) {
            return last.rows.open();
        }
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            Map<Integer, RelationFigures> current = figures.ofBuiltIns(snapshot);
            if (segment != RelationFile.COORDINATOR) {
                return batchesOf(Stream.concat(builtIn(current), stored(snapshot, segment).stream()));
            }
            KeptRows rows = last != null && last.figures.equals(current)
                    ? last.rows
                    : KeptRows.of(types(), batchesOf(builtIn(current)));
            known = new Known(stamp, current, rows);
            return rows.open();
        }
    }

    private List<SystemRow> stored(Snapshot snapshot, int segment) {
        List<SystemRow> rows = store.all(CatalogTables.CLASS, snapshot);
        rows.forEach(row -> StatisticsRows.withFigures(
                row, figures.read(row.getInt("oid"), snapshot).getOrDefault(segment, RelationFigures.UNKNOWN)));
        return rows;
    }

    private Stream<SystemRow> builtIn(Map<Integer, RelationFigures> current) {
        return store.builtIns().rowsIn(CatalogTables.CLASS).stream().map(declared -> {
            SystemRow row = declared.copy();
            if (store.builtIns().isShared(row.getInt("oid"))) {
                row.set("relisshared", true).set("reltablespace", StorageCatalogs.GLOBAL_TABLESPACE);
            }
            return StatisticsRows.withFigures(row, current.getOrDefault(row.getInt("oid"), RelationFigures.UNKNOWN));
        });
    }

    private BatchSource batchesOf(Stream<SystemRow> rows) {
        return new Rows(types(), rows.map(SystemRow::values).iterator());
    }

    private List<DataType> types() {
        return requireNonNull(store.builtIns().definition(CatalogTables.CLASS.oid()))
                .columnTypes();
    }
}

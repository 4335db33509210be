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
import rubus.storage.vector.BatchSource;

/// The generated rows of one database's `pg_class`. Those of built-in relations change only with their figures.
///
/// A segment sees its own figures, where the stored rows hold the coordinator's, so for it all rows are generated.
final class ClassRows {
    private record Known(Map<Integer, RelationFigures> figures, KeptRows rows) {}

    private final CatalogStore store;
    private final FigureStore figures;
    private volatile @Nullable Known known;

    ClassRows(CatalogStore store, FigureStore figures) {
        this.store = store;
        this.figures = figures;
    }

    BatchSource open(Snapshot snapshot, int segment) {
        Map<Integer, RelationFigures> current = figures.ofBuiltIns(snapshot);
        if (segment != RelationFile.COORDINATOR) {
            List<SystemRow> stored = store.all(CatalogTables.CLASS, snapshot);
            stored.forEach(row -> StatisticsRows.withFigures(
                    row, figures.read(row.getInt("oid"), snapshot).getOrDefault(segment, RelationFigures.UNKNOWN)));
            return batchesOf(Stream.concat(builtIn(current), stored.stream()));
        }
        Known last = known;
        if (last == null || !last.figures.equals(current)) {
            last = new Known(current, KeptRows.of(types(), batchesOf(builtIn(current))));
            known = last;
        }
        return last.rows.open();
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

package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RelationKind;
import rubus.storage.file.RelationFile;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// Keeps the [RelationFigures] of each relation on each segment, and their totals in `pg_class`.
final class FigureStore {
    private static final Set<String> COLUMNS =
            StatisticsRows.columns(RelationFigures.UNKNOWN).keySet();

    private final CatalogStore store;
    private final RelationStorage storage;
    private final int segments;

    FigureStore(CatalogStore store, RelationStorage storage, int segments) {
        this.store = store;
        this.storage = storage;
        this.segments = segments;
    }

    /// The figures of a relation whose files are new. No id that is below the horizon now can ever be written to
    /// them.
    RelationFigures initial(Transaction transaction, RelationKind kind, int accessMethod) {
        if (kind == RelationKind.SEQUENCE) {
            return new RelationFigures(1, 1, 0, 0);
        }
        return kind == RelationKind.INDEX
                        || accessMethod == 0
                        || !store.builtIns().accessMethod(accessMethod).storesTransactionIds()
                ? RelationFigures.UNKNOWN
                : RelationFigures.UNKNOWN.withFrozenXid(transaction.manager().horizon());
    }

    /// A relation's figures by segment.
    Map<Integer, RelationFigures> read(int relation, Snapshot snapshot) {
        Map<Integer, RelationFigures> figures = new TreeMap<>();
        rows(relation, snapshot).forEach(row -> figures.put(row.getInt("segment"), StatisticsRows.figures(row)));
        return figures;
    }

    /// The figures of all the built-in tables that lie on the coordinator, by OID.
    Map<Integer, RelationFigures> ofBuiltIns(Snapshot snapshot) {
        Map<Integer, RelationFigures> figures = new HashMap<>();
        for (int holder : List.of(RelationFile.SHARED_DATABASE, storage.databaseOf(CatalogTables.CLASS.oid()))) {
            store.visit(CatalogTables.FIGURES, snapshot, holder, false, row -> {
                int relation = row.getInt("relid");
                if (row.getInt("segment") == RelationFile.COORDINATOR && storage.databaseOf(relation) == holder) {
                    figures.put(relation, StatisticsRows.figures(row));
                }
                return Relation.isBuiltIn(relation);
            });
        }
        return figures;
    }

    /// The first rows for a relation.
    List<SystemRow> newRows(Relation relation, RelationFigures figures) {
        IntStream places = store.builtIns().isOnSegments(relation)
                ? IntStream.range(0, segments)
                : IntStream.of(RelationFile.COORDINATOR);
        return places.mapToObj(segment -> row(relation.oid(), segment, figures)).toList();
    }

    /// Starts again for a relation that has been given new files. The old figures return if the transaction aborts.
    void reset(Transaction transaction, Relation relation, int accessMethod) {
        RelationFigures figures = initial(transaction, relation.kind(), accessMethod);
        newRows(relation, figures).forEach(row -> store.update(transaction, row, COLUMNS));
        store.update(transaction, classRow(relation.oid(), figures), COLUMNS);
    }

    void delete(Transaction transaction, int relation) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            rows(relation, snapshot).forEach(row -> store.delete(transaction, row));
        }
    }

    /// Changes one segment's figures and the total, whether or not the transaction commits.
    ///
    /// @param copies how many segments hold each row
    void overwrite(
            Transaction transaction, int relation, int segment, int copies, UnaryOperator<RelationFigures> change) {
        Map<Integer, RelationFigures> figures;
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            figures = read(relation, snapshot);
        }
        RelationFigures changed = change.apply(requireNonNull(figures.get(segment)));
        figures.put(segment, changed);
        store.overwrite(transaction, row(relation, segment, changed), COLUMNS);
        if (segment != RelationFile.COORDINATOR) {
            RelationFigures sum =
                    figures.values().stream().reduce(RelationFigures::plus).orElseThrow();
            double rows = sum.rows() < 0 ? sum.rows() : sum.rows() / copies;
            store.overwrite(
                    transaction, classRow(relation, sum.withSize(sum.pages(), rows, sum.allVisiblePages())), COLUMNS);
        }
    }

    private List<SystemRow> rows(int relation, Snapshot snapshot) {
        return store.rows(CatalogTables.FIGURES, snapshot, "dbid", storage.databaseOf(relation), relation);
    }

    private SystemRow row(int relation, int segment, RelationFigures figures) {
        return StatisticsRows.withFigures(new SystemRow(CatalogTables.FIGURES), figures)
                .set("dbid", storage.databaseOf(relation))
                .set("relid", relation)
                .set("segment", segment);
    }

    private static SystemRow classRow(int relation, RelationFigures figures) {
        return StatisticsRows.withFigures(new SystemRow(CatalogTables.CLASS), figures)
                .set("oid", relation);
    }
}

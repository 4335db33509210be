package rubus.catalog.system;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.TableDefinition;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// Makes the catalog's rows follow a change of a table's definition, by writing the difference between the rows that
/// stand for the old one and for the new.
final class DefinitionWriter {
    private record RowKey(int catalog, List<Object> key) {}

    private final DatabaseCatalog database;
    private final CatalogStore store;
    private final Transaction transaction;
    private final Comments comments;

    DefinitionWriter(DatabaseCatalog database, Transaction transaction) {
        this.database = database;
        this.store = database.store();
        this.transaction = transaction;
        this.comments = new Comments(store, transaction);
    }

    /// @param before null for a new table
    /// @param after null for one that is dropped
    void write(@Nullable TableDefinition before, @Nullable TableDefinition after) {
        Map<RowKey, SystemRow> oldRows = rows(before);
        Map<RowKey, SystemRow> newRows = rows(after);
        oldRows.forEach((key, row) -> {
            if (!newRows.containsKey(key)) {
                delete(row);
            }
        });
        Map<Integer, Relation> relations = new HashMap<>();
        if (after != null) {
            after.relations().forEach(relation -> relations.put(relation.oid(), relation));
        }
        List<SystemRow> added = new ArrayList<>();
        newRows.forEach((key, row) -> {
            SystemRow old = oldRows.get(key);
            Relation relation = isIn(row, CatalogTables.CLASS) ? relations.get(row.getInt("oid")) : null;
            if (old == null) {
                added.addAll(completed(row, relation));
            } else {
                update(old, row, relation);
            }
        });
        store.insert(transaction, added);
    }

    /// Removes what ANALYZE found out about a relation's columns, or with a column's number, about that one.
    void deleteStatistics(Object... relationAndColumn) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            store.rows(CatalogTables.STATISTIC, snapshot, "starelid", relationAndColumn)
                    .forEach(row -> store.delete(transaction, row));
        }
    }

    /// A new row with what the definition does not say, and the rows that come with it.
    private List<SystemRow> completed(SystemRow row, @Nullable Relation relation) {

        if (relation == null) {
            return List.of(row);
        }
        row.set("reltype", new TypeWriter(store, transaction).addRowType(relation));
        RelationFigures figures = database.figures().initial(transaction, relation.kind(), row.getInt("relam"));
        List<SystemRow> rows = new ArrayList<>(database.figures().newRows(relation, figures));
        rows.add(StatisticsRows.withFigures(row, figures));
        return rows;
    }

    private void update(SystemRow old, SystemRow row, @Nullable Relation relation) {
        List<String> changed = row.differences(old);
        if (relation != null && (changed.contains("relname") || changed.contains("relnamespace"))) {
            new TypeWriter(store, transaction).moveRowType(relation.oid(), relation);
        }
        if (changed.equals(List.of("relhasindex")) && row.getBoolean("relhasindex")) {
            // Index builds on one table do not wait for each other. The flag means "has, or recently had".
            store.overwrite(transaction, row, changed);
        } else if (!changed.isEmpty()) {
            store.update(transaction, row, changed);
        }
        if (relation != null && changed.contains("relfilenode")) {
            database.figures().reset(transaction, relation, row.getInt("relam"));
        }
        if (changed.contains("attisdropped")) {
            comments.set(ObjectAddress.ofColumn(row.getInt("attrelid"), row.getInt("attnum") - 1), null);
        }
        if (changed.contains("atttypid")) {
            deleteStatistics(row.getInt("attrelid"), row.getInt("attnum"));
        }
    }

    private void delete(SystemRow row) {
        if (isIn(row, CatalogTables.CLASS)) {
            new TypeWriter(store, transaction).moveRowType(row.getInt("oid"), null);
        }
        store.delete(transaction, row);
        if (isIn(row, CatalogTables.CLASS)) {
            database.figures().delete(transaction, row.getInt("oid"));
            deleteStatistics(row.getInt("oid"));
            comments.forget(ObjectAddress.ofRelation(row.getInt("oid")));
        } else if (isIn(row, TriggerRows.TRIGGER)) {
            comments.forget(ObjectAddress.Kind.TRIGGER.address(row.getInt("oid")));
        } else if (isIn(row, CatalogTables.CONSTRAINT)) {
            comments.forget(ObjectAddress.Kind.CONSTRAINT.address(row.getInt("oid")));
        }
    }

    private Map<RowKey, SystemRow> rows(@Nullable TableDefinition table) {
        Map<RowKey, SystemRow> rows = new LinkedHashMap<>();
        if (table != null) {
            DefinitionRows.of(table, database.builtIns(), database.engine().segmentCount())
                    .forEach(row -> rows.put(new RowKey(row.relation().oid(), CatalogStore.keyOf(row)), row));
        }
        return rows;
    }

    private static boolean isIn(SystemRow row, SystemRelation catalog) {
        return row.relation().oid() == catalog.oid();
    }
}

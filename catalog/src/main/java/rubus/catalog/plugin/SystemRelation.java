package rubus.catalog.plugin;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.RelationKind;

/// The declaration of a table or view that comes with the server.
///
/// Columns are written as names and types from `pg_type`, with commas between them: `"relid oid, names text[]?"`. In a
/// table, only a column with a question mark may be NULL. OIDs are below 16384 and must never change.
///
/// @param shared whether all databases see the same rows
/// @param indexes a table has storage if, and only if, it has an index
/// @param toastOid that of the TOAST table, whose index has the next; 0 if there is none
/// @param generated the rows beside the stored ones
/// @param isOnSegments whether each segment stores rows of its own, and the coordinator none
/// @param query for a view, the SQL that gives its rows in place of `generated`
public record SystemRelation(
        int oid,
        Namespace namespace,
        String name,
        RelationKind kind,
        SystemColumns columns,
        boolean shared,
        List<Key> indexes,
        int toastOid,
        @Nullable GeneratedRows generated,
        boolean isOnSegments,
        @Nullable String query) {

    public record Column(String name, String type, boolean notNull) {}

    public record Key(int oid, String name, boolean unique, List<String> columns) {}

    /// A view in `pg_catalog`.
    public static SystemRelation view(int oid, String name, String columns, GeneratedRows rows) {
        return new SystemRelation(
                oid,
                Namespace.CATALOG,
                name,
                RelationKind.VIEW,
                new SystemColumns(parse(columns, false)),
                false,
                List.of(),
                0,
                rows,
                false,
                null);
    }

    /// A table in `pg_catalog`, which is empty until it is given an index or generated rows.
    public static SystemRelation table(int oid, String name, String columns) {
        return new SystemRelation(
                oid,
                Namespace.CATALOG,
                name,
                RelationKind.TABLE,
                new SystemColumns(parse(columns, true)),
                false,
                List.of(),
                0,
                null,
                false,
                null);
    }

    public SystemRelation in(Namespace schema) {
        return new SystemRelation(
                oid, schema, name, kind, columns, shared, indexes, toastOid, generated, isOnSegments, query);
    }

    public SystemRelation sharedByDatabases() {
        return new SystemRelation(
                oid, namespace, name, kind, columns, true, indexes, toastOid, generated, isOnSegments, query);
    }

    public SystemRelation onSegments() {
        return new SystemRelation(
                oid, namespace, name, kind, columns, shared, indexes, toastOid, generated, true, query);
    }

    public SystemRelation withIndex(int indexOid, String indexName, String... key) {
        return with(new Key(indexOid, indexName, false, List.of(key)));
    }

    public SystemRelation withUniqueIndex(int indexOid, String indexName, String... key) {
        return with(new Key(indexOid, indexName, true, List.of(key)));
    }

    public SystemRelation withToast(int newToastOid) {
        return new SystemRelation(
                oid, namespace, name, kind, columns, shared, indexes, newToastOid, generated, isOnSegments, query);
    }

    public SystemRelation generating(GeneratedRows rows) {
        return new SystemRelation(
                oid, namespace, name, kind, columns, shared, indexes, toastOid, rows, isOnSegments, query);
    }

    public SystemRelation generatingOnce(GeneratedRows rows) {
        return generating(new GeneratedRows.Fixed(rows));
    }

    public SystemRelation definedBy(String sql) {
        return new SystemRelation(
                oid, namespace, name, kind, columns, shared, indexes, toastOid, null, isOnSegments, sql);
    }

    public boolean isStored() {
        return !indexes.isEmpty();
    }

    /// The place of a column, from 0.
    public int indexOf(String column) {
        Integer place = columns.placeOf(column);
        if (place == null) {
            throw new IllegalArgumentException(name + " has no column " + column);
        }
        return place;
    }

    private SystemRelation with(Key index) {
        List<Key> all = Stream.concat(indexes.stream(), Stream.of(index)).toList();
        return new SystemRelation(
                oid, namespace, name, kind, columns, shared, all, toastOid, generated, isOnSegments, query);
    }

    /// Reads a list of columns. With `notNull`, only those with a question mark may be NULL.
    public static List<Column> parse(String columns, boolean notNull) {
        List<Column> parsed = new ArrayList<>();
        for (String column : columns.split(",", -1)) {
            String[] words = column.strip().split("\\s+", 2);
            parsed.add(new Column(words[0], words[1].replace("?", ""), notNull && !words[1].endsWith("?")));
        }
        return List.copyOf(parsed);
    }
}

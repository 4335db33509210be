package rubus.catalog.schema;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import rubus.catalog.type.DataType;
import rubus.catalog.type.Keywords;
import rubus.catalog.type.TypeContext;
import rubus.catalog.type.Utf8;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Prints definitions back as SQL, in PostgreSQL's words.
public final class DefinitionText {
    private DefinitionText() {}

    /// A primary key or unique constraint, as it would follow `ADD CONSTRAINT name`.
    public static String constraint(TableDefinition table, IndexDescriptor index) {
        return (index.primary() ? "PRIMARY KEY" : "UNIQUE") + nullsClause(index) + " ("
                + columns(table, index.columns()) + ")" + includeClause(table, index)
                + index.traits().timing().clauses();
    }

    /// The `CREATE INDEX` statement for an index, up to its predicate.
    ///
    /// @param tableName the table's name as SQL text
    /// @param parts the columns and expressions of the key as SQL text
    public static String index(TableDefinition table, IndexDescriptor index, String tableName, List<String> parts) {
        StringJoiner keys = new StringJoiner(", ");
        for (int part = 0; part < parts.size(); part++) {
            PatternOperatorClass operators = index.traits().patternParts().get(part);
            keys.add(parts.get(part)
                    + (operators == null ? "" : " " + operators.sqlName())
                    + order(index.keys().get(part)));
        }
        return "CREATE " + (index.unique() ? "UNIQUE " : "") + "INDEX " + Keywords.quoteIdentifier(index.name())
                + " ON " + tableName + " USING btree (" + keys + ")" + includeClause(table, index) + nullsClause(index)
                + withClause(index.options());
    }

    /// A foreign key, as it would follow `ADD CONSTRAINT name`.
    ///
    /// @param parentName the parent's name as SQL text
    public static String constraint(ForeignKey key, TableDefinition child, TableDefinition parent, String parentName) {
        return "FOREIGN KEY (" + columns(child, key.child().columns()) + ") REFERENCES " + parentName
                + "(" + columns(parent, key.parent().columns()) + ")"
                + (key.matchFull() ? " MATCH FULL" : "")
                + (key.onUpdate() == ForeignKey.Action.NO_ACTION
                        ? ""
                        : " ON UPDATE " + key.onUpdate().sql())
                + (key.onDelete() == ForeignKey.Action.NO_ACTION
                        ? ""
                        : " ON DELETE " + key.onDelete().sql())
                + (key.resetColumns().isEmpty() ? "" : " (" + columns(child, key.resetColumns()) + ")")
                + key.timing().clauses();
    }

    /// The start of the detail for a duplicate: `Key (a, b)=(1, 2)`.
    ///
    /// @param names those of the key's parts, as they are to be shown
    /// @param keys a vector for each part
    public static String key(List<String> names, List<DataType> types, Batch keys, int row, TypeContext context) {
        StringJoiner values = new StringJoiner(", ");
        for (int part = 0; part < names.size(); part++) {
            values.add(
                    keys.column(part).isNull(row) ? "null" : types.get(part).format(keys.column(part), row, context));
        }
        return "Key (" + String.join(", ", names) + ")=(" + values + ")";
    }

    public static String column(TableDefinition table, int index) {
        return Keywords.quoteIdentifier(table.columns().get(index).name());
    }

    /// The names that an index gives its columns: a name that repeats gets a number.
    public static List<String> distinctNames(List<String> columns) {
        Set<String> names = new LinkedHashSet<>();
        for (String column : columns) {
            String name = column;
            for (int number = 1; !names.add(name); number++) {
                String suffix = Integer.toString(number);
                name = Utf8.clip(Bytes.of(column), Relation.MAX_NAME_BYTES - suffix.length()) + suffix;
            }
        }
        return List.copyOf(names);
    }

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String columns(TableDefinition table, List<Integer> indexes) {
        return indexes.stream().map(index -> column(table, index)).collect(Collectors.joining(", "));
    }

    private static String includeClause(TableDefinition table, IndexDescriptor index) {
        return index.traits().included().isEmpty()
                ? ""
                : " INCLUDE (" + columns(table, index.traits().included()) + ")";
    }

    private static String nullsClause(IndexDescriptor index) {
        return index.traits().nullsNotDistinct() ? " NULLS NOT DISTINCT" : "";
    }

    private static String order(KeyColumn key) {
        if (key.descending()) {
            return key.nullsFirst() ? " DESC" : " DESC NULLS LAST";
        }
        return key.nullsFirst() ? " NULLS FIRST" : "";
    }

    private static String withClause(Map<String, String> options) {
        StringJoiner clause = new StringJoiner(", ", " WITH (", ")").setEmptyValue("");
        options.forEach((name, value) ->
                clause.add(name + "=" + (Keywords.quoteIdentifier(value).equals(value) ? value : literal(value))));
        return clause.toString();
    }
}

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
import rubus.storage.relation.IndexSpec;
import rubus.storage.value.KeyColumn;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;

/// Prints definitions back as SQL, in PostgreSQL's words.
public final class DefinitionText {
    private DefinitionText() {}

    /// The `CREATE INDEX` statement for an index.
    ///
    /// @param tableName the table's name as SQL text
    public static String index(TableDefinition table, IndexDescriptor index, String tableName) {
        String keys = index.keys().stream()
                .map(key -> column(table, key.column()) + order(key))
                .collect(Collectors.joining(", "));
        return "CREATE " + (index.unique() ? "UNIQUE " : "") + "INDEX " + Keywords.quoteIdentifier(index.name())
                + " ON " + tableName + " USING btree (" + keys + ")" + withClause(index.options());
    }

    /// A primary key or unique constraint, as it would follow `ADD CONSTRAINT name`.
    public static String constraint(TableDefinition table, IndexDescriptor index) {
        return (index.primary() ? "PRIMARY KEY (" : "UNIQUE (") + columns(table, index.columns()) + ")";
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
                + (key.timing().isDeferrable() ? " DEFERRABLE" : "")
                + (key.timing() == ForeignKey.Timing.INITIALLY_DEFERRED ? " INITIALLY DEFERRED" : "");
    }

    /// The start of the detail for a duplicate: `Key (a, b)=(1, 2)`.
    ///
    /// @param keys a vector for each part of the index's key
    public static String key(TableDefinition table, IndexSpec index, Batch keys, int row, TypeContext context) {
        StringJoiner names = new StringJoiner(", ");
        StringJoiner values = new StringJoiner(", ");
        for (int part = 0; part < index.keys().size(); part++) {
            int column = index.keys().get(part).column();
            DataType type = table.columns().get(column).type().type();
            names.add(column(table, column));
            values.add(keys.column(part).isNull(row) ? "null" : type.format(keys.column(part), row, context));
        }
        return "Key (" + names + ")=(" + values + ")";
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

    private static String columns(TableDefinition table, List<Integer> indexes) {
        return indexes.stream().map(index -> column(table, index)).collect(Collectors.joining(", "));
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

package rubus.executor.command;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.INVALID_TABLE_DEFINITION;
import static rubus.storage.error.SqlState.TOO_MANY_COLUMNS;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.SystemColumn;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.DataType;
import rubus.executor.syntax.tree.Constraint;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.value.KeyColumn;

/// Checks what a statement says about an index or a key, and adds it to a table's definition.
final class NewIndexes {
    private static final int MAX_KEYS = 32;

    private final CatalogEditor editor;

    NewIndexes(CatalogEditor editor) {
        this.editor = editor;
    }

    /// The keys that get an index, in order: the primary key first, and only one of several on the same columns.
    static List<Constraint.Key> distinctKeys(List<Constraint> constraints) {
        List<Constraint.Key> keys = new ArrayList<>();
        for (Constraint constraint : constraints) {
            switch (constraint) {
                case Constraint.Key key -> keys.add(key);
                case Constraint.Reference key ->
                    throw SqlException.notSupported("a foreign key").at(key.position());
                case Constraint.Check check ->
                    throw SqlException.notSupported("a CHECK constraint").at(check.position());
            }
        }
        keys.sort(Comparator.comparing(key -> !key.primary()));
        List<Constraint.Key> distinct = new ArrayList<>();
        Map<List<String>, Integer> places = new HashMap<>();
        for (Constraint.Key key : keys) {
            Integer place = places.putIfAbsent(
                    key.columns().stream().map(Identifier::name).toList(), distinct.size());
            if (place == null || key.primary()) {
                distinct.add(key);
            } else if (distinct.get(place).name() == null) {
                Constraint.Key first = distinct.get(place);
                distinct.set(
                        place,
                        new Constraint.Key(
                                key.name(), first.primary(), first.columns(), first.options(), first.position()));
            }
        }
        return distinct;
    }

    /// Adds a primary key or unique constraint with its index. A primary key's columns become NOT NULL.
    TableDefinition addKey(TableDefinition table, Constraint.Key key) {
        if (key.primary() && table.indexes().stream().anyMatch(IndexDescriptor::primary)) {
            throw new SqlException(
                            INVALID_TABLE_DEFINITION,
                            "multiple primary keys for table \""
                                    + table.relation().name() + "\" are not allowed")
                    .at(key.position());
        }
        TableDefinition keyed = table;
        List<KeyColumn> parts = new ArrayList<>();
        for (Identifier name : key.columns()) {
            ColumnDescriptor column = indexable(table, name.name(), " named in key", key.position());
            KeyColumn part = KeyColumn.ascending(column.index(), column.type().type());
            if (parts.contains(part)) {
                String kind = key.primary() ? "primary key" : "unique";
                throw new SqlException(
                                DUPLICATE_COLUMN,
                                "column \"" + column.name() + "\" appears twice in " + kind + " constraint")
                        .at(key.position());
            }
            parts.add(part);
            keyed = key.primary() ? keyed.withColumn(column.withNotNull(true)) : keyed;
        }
        String name = key.name() != null
                ? key.name()
                : chooseName(table, key.primary() ? List.of() : parts, key.primary() ? "pkey" : "key");
        IndexDescriptor index = index(name, parts, true, key.primary(), key.options());
        return keyed.withIndex(index).withConstraint(new ConstraintDescriptor.Key(editor.newOid(), name, index.oid()));
    }

    IndexDescriptor describe(TableDefinition table, Definition.CreateIndex statement) {
        List<KeyColumn> parts =
                statement.keys().stream().map(key -> part(table, key)).toList();
        String name = statement.name() != null ? statement.name() : chooseName(table, parts, "idx");
        return index(name, parts, statement.unique(), false, statement.options());
    }

    private IndexDescriptor index(
            String name, List<KeyColumn> parts, boolean unique, boolean primary, List<Option> options) {
        if (parts.size() > MAX_KEYS) {
            throw new SqlException(TOO_MANY_COLUMNS, "cannot use more than " + MAX_KEYS + " columns in an index");
        }
        return IndexDescriptor.of(editor.newOid(), name, List.copyOf(parts), unique, primary)
                .withOptions(OptionLists.forIndex(options));
    }

    private String chooseName(TableDefinition table, List<KeyColumn> parts, String label) {
        List<String> columns = parts.stream()
                .map(part -> table.columns().get(part.column()).name())
                .toList();
        return GeneratedNames.choose(
                table.relation().name(),
                columns,
                label,
                name -> table.relations().noneMatch(relation -> relation.name().equals(name))
                        && editor.claimName(table.relation().namespace(), name));
    }

    private static KeyColumn part(TableDefinition table, SortKey key) {
        if (!(key.expression() instanceof ValueExpression.Column reference)
                || reference.names().size() != 1) {
            throw SqlException.notSupported("an index on an expression")
                    .at(key.expression().position());
        }
        ColumnDescriptor column = indexable(table, reference.names().getFirst(), "", 0);
        boolean nullsFirst = Objects.requireNonNullElse(key.nullsFirst(), key.descending());
        return new KeyColumn(column.index(), column.type().type(), key.descending(), nullsFirst);
    }

    private static ColumnDescriptor indexable(TableDefinition table, String name, String role, int position) {
        if (SystemColumn.named(name) != null) {
            throw SqlException.notSupported("index creation on system columns");
        }
        ColumnDescriptor column = table.column(name);
        if (column == null) {
            throw new SqlException(UNDEFINED_COLUMN, "column \"" + name + "\"" + role + " does not exist").at(position);
        }
        if (!column.type().type().isOrderable()) {
            throw noOperatorClass(column.type().type(), IndexDescriptor.ACCESS_METHOD)
                    .hint(
                            "You must specify an operator class for the index or define a default operator class for the data type.");
        }
        return column;
    }

    static SqlException noOperatorClass(DataType type, String method) {
        return new SqlException(
                UNDEFINED_OBJECT,
                "data type " + type + " has no default operator class for access method \"" + method + "\"");
    }
}

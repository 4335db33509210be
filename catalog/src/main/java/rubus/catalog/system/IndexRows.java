package rubus.catalog.system;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import rubus.catalog.generated.OperatorClasses;
import rubus.catalog.generated.TypeCatalogs;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.IndexTraits;
import rubus.catalog.schema.PatternOperatorClass;
import rubus.catalog.schema.StoredExpression;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.Timing;
import rubus.catalog.type.builtin.Types;
import rubus.storage.relation.IndexSpec;
import rubus.storage.value.KeyColumn;

/// Turns indexes into rows of `pg_index` and back.
final class IndexRows {
    /// The bits of `indoption`.
    private static final int DESCENDING = 1;

    private static final int NULLS_FIRST = 2;

    private IndexRows() {}

    static SystemRow of(TableDefinition table, IndexDescriptor index) {
        IndexTraits traits = index.traits();
        List<ColumnDescriptor> attributes = index.attributes(table.columns());
        List<ColumnDescriptor> keys = attributes.subList(0, index.keys().size());
        List<StoredExpression> expressions = traits.expressions().stream()
                .map(IndexTraits.Computed::expression)
                .toList();
        return new SystemRow(CatalogTables.INDEX)
                .set("indexrelid", index.oid())
                .set("indrelid", table.oid())
                .set("indnatts", attributes.size())
                .set("indnkeyatts", keys.size())
                .set("indisunique", index.unique())
                .set("indnullsnotdistinct", traits.nullsNotDistinct())
                .set("indisprimary", index.primary())
                .set("indimmediate", !traits.timing().isDeferrable())
                .set("indisclustered", index.clustered())
                .set("indisvalid", index.isValid())
                .set("indisready", index.state() != IndexSpec.State.DECLARED)
                .set("indislive", true)
                .set(
                        "indkey",
                        DefinitionRows.numbers(Stream.concat(index.columns().stream(), traits.included().stream())
                                .toList()))
                .set(
                        "indcollation",
                        keys.stream()
                                .map(key -> TypeCatalogs.collationOf(key.type().type()))
                                .toList())
                .set(
                        "indclass",
                        keys.stream().map(key -> operatorClass(key, traits)).toList())
                .set(
                        "indoption",
                        index.keys().stream().map(IndexRows::orderBits).toList())
                .set("indexprs", expressions.isEmpty() ? null : StoredExpression.join(expressions))
                .set(
                        "indpred",
                        traits.predicate() == null ? null : traits.predicate().text());
    }

    /// Reads an index.
    ///
    /// @param relation its row in `pg_class`
    /// @param attributes its own columns
    static IndexDescriptor read(SystemRow row, SystemRow relation, List<ColumnDescriptor> attributes, Timing timing) {
        List<Integer> columns = DefinitionReader.columnIndexes(row, "indkey");
        List<Integer> orders = DefinitionReader.integers(row, "indoption", Types.INT2);
        List<Integer> classes = DefinitionReader.integers(row, "indclass", Types.OID);
        List<StoredExpression> texts =
                row.get("indexprs") == null ? List.of() : StoredExpression.split(row.getString("indexprs"));
        List<KeyColumn> keys = new ArrayList<>();
        List<IndexTraits.Computed> expressions = new ArrayList<>();
        Map<Integer, PatternOperatorClass> patternParts = new HashMap<>();
        for (int part = 0; part < orders.size(); part++) {
            ColumnDescriptor attribute = attributes.get(part);
            keys.add(new KeyColumn(
                    columns.get(part),
                    attribute.type().type(),
                    (orders.get(part) & DESCENDING) != 0,
                    (orders.get(part) & NULLS_FIRST) != 0));
            if (columns.get(part) == IndexSpec.COMPUTED) {
                expressions.add(
                        new IndexTraits.Computed(texts.get(expressions.size()), attribute.name(), attribute.type()));
            }
            PatternOperatorClass operators = PatternOperatorClass.of(classes.get(part));
            if (operators != null) {
                patternParts.put(part, operators);
            }
        }
        IndexSpec.State unfinished = row.getBoolean("indisready") ? IndexSpec.State.READY : IndexSpec.State.DECLARED;
        return new IndexDescriptor(
                relation.getInt("oid"),
                relation.getString("relname"),
                relation.getInt("relfilenode"),
                List.copyOf(keys),
                row.getBoolean("indisunique"),
                row.getBoolean("indisprimary"),
                row.getBoolean("indisvalid") ? IndexSpec.State.VALID : unfinished,
                row.getBoolean("indisclustered"),
                DefinitionReader.options(relation, "reloptions"),
                new IndexTraits(
                        List.copyOf(expressions),
                        row.get("indpred") == null ? null : new StoredExpression(row.getString("indpred")),
                        columns.subList(keys.size(), columns.size()),
                        Map.copyOf(patternParts),
                        row.getBoolean("indnullsnotdistinct"),
                        timing));
    }

    private static int operatorClass(ColumnDescriptor key, IndexTraits traits) {
        PatternOperatorClass operators = traits.patternParts().get(key.index());
        return operators == null ? OperatorClasses.defaultFor(key.type().type()) : operators.oid();
    }

    private static int orderBits(KeyColumn key) {
        return (key.descending() ? DESCENDING : 0) | (key.nullsFirst() ? NULLS_FIRST : 0);
    }
}

package rubus.catalog.schema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.IndexSpec.State;
import rubus.storage.table.StorageOption;
import rubus.storage.value.KeyColumn;

/// A B-tree index on a table. It lives in its table's schema.
///
/// @param keys a part that is an expression has the column [IndexSpec#COMPUTED]
public record IndexDescriptor(
        int oid,
        String name,
        int fileNode,
        List<KeyColumn> keys,
        boolean unique,
        boolean primary,
        State state,
        boolean clustered,
        Map<String, String> options,
        IndexTraits traits) {

    /// The name and OID of the only kind of index, as in `pg_am`.
    public static final String ACCESS_METHOD = "btree";

    public static final int ACCESS_METHOD_OID = 403;

    /// How full, in percent, a build leaves the pages.
    public static final StorageOption.Whole FILLFACTOR = new StorageOption.Whole("fillfactor", 10, 100);

    /// The options that an index takes. The second permits something that no index here does.
    public static final List<StorageOption> OPTIONS = List.of(FILLFACTOR, new StorageOption.Flag("deduplicate_items"));

    /// A valid index without options, whose files are named after its OID.
    public static IndexDescriptor of(int oid, String name, List<KeyColumn> keys, boolean unique, boolean primary) {
        return new IndexDescriptor(
                oid, name, oid, keys, unique, primary, State.VALID, false, Map.of(), IndexTraits.NONE);
    }

    public boolean isValid() {
        return state == State.VALID;
    }

    /// The [indexes][ColumnDescriptor#index] of the key's columns.
    public List<Integer> columns() {
        return keys.stream().map(KeyColumn::column).toList();
    }

    public IndexDescriptor withName(String newName) {
        return new IndexDescriptor(oid, newName, fileNode, keys, unique, primary, state, clustered, options, traits);
    }

    public IndexDescriptor withFileNode(int node) {
        return new IndexDescriptor(oid, name, node, keys, unique, primary, state, clustered, options, traits);
    }

    public IndexDescriptor withState(State newState) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, primary, newState, clustered, options, traits);
    }

    public IndexDescriptor withClustered(boolean ordersTable) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, primary, state, ordersTable, options, traits);
    }

    public IndexDescriptor withOptions(Map<String, String> newOptions) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, primary, state, clustered, newOptions, traits);
    }

    public IndexDescriptor withPrimary(boolean isPrimary) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, isPrimary, state, clustered, options, traits);
    }

    public IndexDescriptor withKeys(List<KeyColumn> newKeys, IndexTraits newTraits) {
        return new IndexDescriptor(oid, name, fileNode, newKeys, unique, primary, state, clustered, options, newTraits);
    }

    /// A new, valid index that is declared like this one.
    public IndexDescriptor twin(int newOid, String newName) {
        return new IndexDescriptor(newOid, newName, newOid, keys, unique, primary, State.VALID, false, options, traits);
    }

    /// Whether it is on columns alone, and lists all rows.
    public boolean isPlain() {
        return traits.expressions().isEmpty() && traits.predicate() == null;
    }

    /// The expression at a place in the key; null if a column is there.
    public IndexTraits.@Nullable Computed expressionAt(int part) {
        return keys.get(part).column() == IndexSpec.COMPUTED
                ? traits.expressions().get(Collections.frequency(columns().subList(0, part), IndexSpec.COMPUTED))
                : null;
    }

    /// Every column of the table that the index mentions.
    public List<Integer> mentionedColumns() {
        return Stream.of(columns(), traits.included(), traits.formulaColumns())
                .flatMap(List::stream)
                .filter(column -> column != IndexSpec.COMPUTED)
                .distinct()
                .toList();
    }

    /// The index's own columns, as `pg_attribute` has them: the parts of the key, and then those that are included.
    public List<ColumnDescriptor> attributes(List<ColumnDescriptor> table) {
        List<ColumnDescriptor> sources = new ArrayList<>();
        for (int part = 0; part < keys.size(); part++) {
            IndexTraits.Computed computed = expressionAt(part);
            sources.add(
                    computed == null
                            ? table.get(keys.get(part).column())
                            : ColumnDescriptor.of(part, computed.name(), computed.type()));
        }
        traits.included().forEach(column -> sources.add(table.get(column)));
        List<String> names = DefinitionText.distinctNames(
                sources.stream().map(ColumnDescriptor::name).toList());
        return IntStream.range(0, names.size())
                .mapToObj(
                        i -> ColumnDescriptor.of(i, names.get(i), sources.get(i).type()))
                .toList();
    }

    public static SqlException noOperatorClass(DataType type, String method) {
        return new SqlException(
                SqlState.UNDEFINED_OBJECT,
                "data type " + type + " has no default operator class for access method \"" + method + "\"");
    }
}

package rubus.catalog.schema;

import java.util.List;
import java.util.Map;
import rubus.storage.relation.IndexSpec.State;
import rubus.storage.table.StorageOption;
import rubus.storage.value.KeyColumn;

/// A B-tree index on columns of a table. It lives in its table's schema.
public record IndexDescriptor(
        int oid,
        String name,
        int fileNode,
        List<KeyColumn> keys,
        boolean unique,
        boolean primary,
        State state,
        boolean clustered,
        Map<String, String> options) {

    /// The name and OID of the only kind of index, as in `pg_am`.
    public static final String ACCESS_METHOD = "btree";

    public static final int ACCESS_METHOD_OID = 403;

    /// How full, in percent, a build leaves the pages.
    public static final StorageOption.Whole FILLFACTOR = new StorageOption.Whole("fillfactor", 10, 100);

    /// The options that an index takes. The second permits something that no index here does.
    public static final List<StorageOption> OPTIONS = List.of(FILLFACTOR, new StorageOption.Flag("deduplicate_items"));

    /// A valid index without options, whose files are named after its OID.
    public static IndexDescriptor of(int oid, String name, List<KeyColumn> keys, boolean unique, boolean primary) {
        return new IndexDescriptor(oid, name, oid, keys, unique, primary, State.VALID, false, Map.of());
    }

    public boolean isValid() {
        return state == State.VALID;
    }

    /// The [indexes][ColumnDescriptor#index] of the key's columns.
    public List<Integer> columns() {
        return keys.stream().map(KeyColumn::column).toList();
    }

    public IndexDescriptor withName(String newName) {
        return new IndexDescriptor(oid, newName, fileNode, keys, unique, primary, state, clustered, options);
    }

    public IndexDescriptor withFileNode(int node) {
        return new IndexDescriptor(oid, name, node, keys, unique, primary, state, clustered, options);
    }

    public IndexDescriptor withState(State newState) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, primary, newState, clustered, options);
    }

    public IndexDescriptor withClustered(boolean ordersTable) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, primary, state, ordersTable, options);
    }

    public IndexDescriptor withOptions(Map<String, String> newOptions) {
        return new IndexDescriptor(oid, name, fileNode, keys, unique, primary, state, clustered, newOptions);
    }
}

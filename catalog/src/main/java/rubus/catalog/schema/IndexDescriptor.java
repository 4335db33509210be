package rubus.catalog.schema;

import java.util.List;
import java.util.Map;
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

    /// The OID of `btree` in `pg_am`.
    public static final int ACCESS_METHOD_OID = 403;

    /// How far an index is in use. Only a concurrent build or drop shows the first two.
    public enum State {
        /// Writers do not add entries, but an update of its columns is no longer HOT.
        DECLARED,
        /// Writers add entries; queries do not read it.
        READY,
        VALID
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

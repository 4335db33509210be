package rubus.storage.relation;

import java.util.Map;
import java.util.Objects;
import rubus.storage.btree.BTree;
import rubus.storage.table.Table;

/// What one segment, or the coordinator, holds of a relation.
///
/// @param trees by the OID of their index
public record Shard(int segment, Table table, Map<Integer, BTree> trees) {
    public BTree tree(IndexSpec index) {
        return Objects.requireNonNull(trees.get(index.oid()), index.name());
    }
}

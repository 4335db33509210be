package rubus.storage.table;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import rubus.storage.btree.BTree;
import rubus.storage.compression.ValueCompression;
import rubus.storage.engine.StorageEngine;
import rubus.storage.file.RelationFile;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.relation.Distribution;
import rubus.storage.relation.IndexSpec;
import rubus.storage.relation.RelationSpec;
import rubus.storage.relation.StoredRelation;
import rubus.storage.value.KeyColumn;
import rubus.storage.value.StoredForm;
import rubus.storage.value.StoredType;
import rubus.storage.value.ValueType;

/// The side tables of a [TestTable], and system tables of its own, made from their declarations without a catalog.
final class TestSides {
    /// File nodes for this many tables and indexes are set aside for each owner.
    private static final int NODES = 16;

    private static final Map<String, ValueType> TYPES = Map.of(
            "bool", new StoredType(StoredForm.UNSIGNED, 1, 1),
            "int2", new StoredType(StoredForm.SIGNED, 2, 2),
            "int4", StoredType.INT4,
            "int8", new StoredType(StoredForm.SIGNED, 8, 8),
            "oid", StoredType.OID);

    private final StoredRelation owner;
    private int nextNode;

    /// @param systemTables declarations whose prefixes are the names that the method asks for
    TestSides(StorageEngine engine, TableAccessMethod method, List<SideTableSpec> systemTables, RelationFile file) {
        nextNode = file.node() * NODES;
        Map<String, RelationSpec> sides = new TreeMap<>();
        Stream.concat(method.sideTables().stream(), systemTables.stream())
                .forEach(side -> sides.put(side.prefix(), describe(side, file.database())));
        owner = new StoredRelation(
                engine,
                new RelationSpec(
                        file.node(),
                        "owner",
                        file.database(),
                        file.node(),
                        new HeapAccessMethod(),
                        List.of(),
                        Map.of(),
                        Distribution.RANDOM,
                        List.of(),
                        null,
                        _ -> new TableActivity(),
                        sides,
                        Map.of(),
                        false));
    }

    Map<String, SideTable> handles() {
        return owner.shard(0).table().spec().sides();
    }

    Collection<StoredRelation> relations() {
        return owner.sides();
    }

    private RelationSpec describe(SideTableSpec side, int database) {
        List<StoredColumn> columns = Stream.of(side.columns().split(",", -1))
                .map(column ->
                        TYPES.getOrDefault(column.strip().split(" ", 2)[1].replace("?", ""), StoredType.TEXT))
                .map(type -> new StoredColumn(
                        type, false, StorageStrategy.PLAIN, ValueCompression.PGLZ, StoredColumn.UNBOUNDED, null))
                .toList();
        List<KeyColumn> key = IntStream.range(0, side.keyColumns())
                .mapToObj(column ->
                        KeyColumn.ascending(column, columns.get(column).type()))
                .toList();
        int node = nextNode;
        nextNode += 2;
        IndexSpec index = new IndexSpec(
                node + 1,
                side.prefix() + "_index",
                node + 1,
                key,
                IndexSpec.Uniqueness.NULLS_DISTINCT,
                IndexSpec.State.VALID,
                BTree.DEFAULT_FILLFACTOR);
        return new RelationSpec(
                node,
                side.prefix(),
                database,
                node,
                new HeapAccessMethod(),
                columns,
                Map.of(),
                Distribution.RANDOM,
                key.isEmpty() ? List.of() : List.of(index),
                null,
                _ -> new TableActivity());
    }
}

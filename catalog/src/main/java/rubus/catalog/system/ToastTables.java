package rubus.catalog.system;

import java.util.List;
import java.util.Map;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.storage.table.StorageStrategy;
import rubus.storage.value.KeyColumn;

/// The shape of a TOAST table.
final class ToastTables {
    private ToastTables() {}

    static TableDefinition define(TableDefinition owner, int heapOid, int oid, int indexOid) {
        String name = "pg_toast_" + Integer.toUnsignedString(owner.oid());
        List<ColumnDescriptor> columns = List.of(
                ColumnDescriptor.of(0, "chunk_id", SqlType.of(Types.OID)),
                ColumnDescriptor.of(1, "chunk_seq", SqlType.of(Types.INT4)),
                ColumnDescriptor.of(2, "chunk_data", SqlType.of(Types.BYTEA)).withStorage(StorageStrategy.PLAIN));
        List<KeyColumn> key = List.of(KeyColumn.ascending(0, Types.OID), KeyColumn.ascending(1, Types.INT4));
        return new TableDefinition(
                new Relation(
                        oid,
                        Namespace.TOAST,
                        name,
                        RelationKind.TOAST,
                        owner.relation().owner(),
                        oid),
                heapOid,
                oid,
                Map.of(),
                columns,
                List.of(IndexDescriptor.of(indexOid, name + "_index", key, true, true)),
                List.of(),
                owner.distribution().equals(DistributionPolicy.COORDINATOR)
                        ? DistributionPolicy.COORDINATOR
                        : DistributionPolicy.RANDOM,
                null);
    }
}

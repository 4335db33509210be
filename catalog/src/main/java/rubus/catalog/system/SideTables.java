package rubus.catalog.system;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.DistributionPolicy;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.StorageStrategy;
import rubus.storage.value.KeyColumn;

/// Gives a table the side tables that its access method declares. Each is found again by its name.
final class SideTables {
    private SideTables() {}

    /// The table with exactly the side tables that it should have by now.
    static TableDefinition complete(TableDefinition table, BuiltIns builtIns, IntSupplier oids) {
        List<TableDefinition> sides = new ArrayList<>();
        for (SideTableSpec spec : builtIns.accessMethod(table.accessMethod()).sideTables()) {
            TableDefinition known = table.side(spec.prefix());
            if (known != null) {
                sides.add(known);
            } else if (!spec.waitsForIndex() || !table.indexes().isEmpty()) {
                sides.add(define(table, spec, builtIns, oids));
            }
        }
        return table.withSides(List.copyOf(sides));
    }

    static Namespace schemaOf(SideTableSpec spec, BuiltIns builtIns) {
        return builtIns.namespaces().stream()
                .filter(schema -> schema.name().equals(spec.schema()))
                .findFirst()
                .orElseThrow();
    }

    private static TableDefinition define(
            TableDefinition owner, SideTableSpec spec, BuiltIns builtIns, IntSupplier oids) {
        int oid = oids.getAsInt();
        String name = spec.nameFor(owner.oid());
        List<ColumnDescriptor> columns = builtIns.columns(SystemRelation.parse(spec.columns(), true)).stream()
                .map(column -> spec.hasToast() ? column : column.withStorage(StorageStrategy.PLAIN))
                .toList();
        TableDefinition side = new TableDefinition(
                new Relation(
                        oid,
                        schemaOf(spec, builtIns),
                        name,
                        RelationKind.of(spec.kind()),
                        owner.relation().owner(),
                        oid),
                builtIns.heap().oid(),
                oid,
                Map.of(),
                columns,
                List.of(),
                List.of(),
                DistributionPolicy.RANDOM,
                null);
        if (spec.keyColumns() > 0) {
            List<KeyColumn> key = columns.subList(0, spec.keyColumns()).stream()
                    .map(column ->
                            KeyColumn.ascending(column.index(), column.type().type()))
                    .toList();
            side = side.withIndex(IndexDescriptor.of(oids.getAsInt(), name + "_index", key, true, spec.keyIsPrimary()));
        }
        return spec.hasToast()
                ? side.withToast(ToastTables.define(side, builtIns.heap().oid(), oids.getAsInt(), oids.getAsInt()))
                : side;
    }
}

package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Rows;
import rubus.catalog.plugin.GeneratedRows;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.RowSource;
import rubus.storage.file.RelationFile;
import rubus.storage.vector.BatchSource;

/// Generates the rows of system relations.
///
/// The catalogs that describe relations and schemas get rows for the built-in ones. See also [ClassRows].
final class SystemRows {
    private static final Set<Integer> DESCRIBING_BUILT_INS = Set.of(
            CatalogTables.CLASS.oid(),
            CatalogTables.ATTRIBUTE.oid(),
            CatalogTables.INDEX.oid(),
            CatalogTables.NAMESPACE.oid());

    private SystemRows() {}

    static RowSource source(SystemRelation relation, int segment) {
        if (!relation.isStored() || (isClass(relation) && segment != RelationFile.COORDINATOR)) {
            return RowSource.GENERATED;
        }
        return relation.generated() != null || DESCRIBING_BUILT_INS.contains(relation.oid())
                ? RowSource.BOTH
                : RowSource.STORED;
    }

    static BatchSource open(SystemRelation relation, DatabaseCatalog database, FunctionContext context, int segment) {
        if (isClass(relation)) {
            return database.classRows()
                    .open(context.transaction(), database.cache().lastStamp(), segment);
        }
        BuiltIns builtIns = database.builtIns();
        Supplier<BatchSource> rows = () -> new Rows(
                requireNonNull(builtIns.definition(relation.oid())).columnTypes(),
                generate(relation, database, context, segment).iterator());
        boolean isFixed =
                relation.generated() instanceof GeneratedRows.Fixed || DESCRIBING_BUILT_INS.contains(relation.oid());
        return isFixed ? builtIns.fixedRows(relation.oid(), rows) : rows.get();
    }

    private static Stream<?> generate(
            SystemRelation relation, DatabaseCatalog database, FunctionContext context, int segment) {

        if (DESCRIBING_BUILT_INS.contains(relation.oid())) {
            return database.builtIns().rowsIn(relation).stream().map(SystemRow::values);
        }
        GeneratedRows generated = relation.generated();
        return generated == null ? Stream.empty() : generated.rows(context, segment);
    }

    private static boolean isClass(SystemRelation relation) {
        return relation.oid() == CatalogTables.CLASS.oid();
    }
}

package rubus.inspect.toolkit;

import static rubus.catalog.plugin.SystemRelation.view;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDescriptor;

/// The `gp_size_of_...` views.
final class SizeViews {
    private static final Set<String> UNLISTED_DATABASES = Set.of("postgres", "template0", "template1");

    static final List<SystemRelation> ALL = List.of(
            view(
                    7301,
                    "gp_size_of_table_disk",
                    """
                    sotdoid oid, sotdsize int8, sotdtoastsize int8, sotdadditionalsize int8, sotdschemaname name,
                    sotdtablename name""",
                    (context, _) -> sizes(context)
                            .map(size -> row(
                                    size.oid(), size.main(), size.toast(), size.sides(), size.schema(), size.name()))),
            view(
                    7302,
                    "gp_size_of_table_uncompressed",
                    "sotuoid oid, sotusize float8, sotuschemaname name, sotutablename name",
                    (context, _) -> UserTables.rows(
                            context,
                            table -> Stream.of(TableSize.of(table, context))
                                    .map(size -> row(
                                            size.oid(),
                                            uncompressed(table, size, context),
                                            size.schema(),
                                            size.name())))),
            view(
                    7303,
                    "gp_size_of_index",
                    """
                    soioid oid, soitableoid oid, soisize int8, soiindexschemaname name, soiindexname name,
                    soitableschemaname name, soitablename name""",
                    (context, _) -> UserTables.rows(context, table -> indexes(table, context))),
            view(
                    7304,
                    "gp_size_of_all_table_indexes",
                    "soatioid oid, soatisize numeric, soatischemaname name, soatitablename name",
                    (context, _) -> UserTables.rows(
                            context,
                            table -> Stream.of(TableSize.of(table, context))
                                    .filter(_ -> !table.indexes().isEmpty())
                                    .map(size -> row(size.oid(), size.indexes(), size.schema(), size.name())))),
            view(
                    7305,
                    "gp_size_of_table_and_indexes_disk",
                    """
                    sotaidoid oid, sotaidtablesize int8, sotaididxsize numeric, sotaidschemaname name,
                    sotaidtablename name""",
                    (context, _) -> sizes(context)
                            .map(size -> row(
                                    size.oid(), size.withoutIndexes(), size.indexes(), size.schema(), size.name()))),
            view(
                    7306,
                    "gp_size_of_table_and_indexes_licensing",
                    """
                    sotailoid oid, sotailtablesizedisk int8, sotailtablesizeuncompressed float8,
                    sotailindexessize numeric, sotailschemaname name, sotailtablename name""",
                    (context, _) -> UserTables.rows(context, table -> licensing(table, context))),
            view(
                    7307,
                    "gp_size_of_schema_disk",
                    "sosdnsp name, sosdschematablesize numeric, sosdschemaidxsize numeric",
                    (context, _) -> schemas(context)),
            view(
                    7308,
                    "gp_size_of_database",
                    "sodddatname name, sodddatsize int8",
                    (context, _) -> context.catalog().databases().stream()
                            .filter(database -> !UNLISTED_DATABASES.contains(database.name()))
                            .map(database -> row(database.name(), TableSize.ofDatabase(database.oid(), context)))));

    private SizeViews() {}

    private static Stream<TableSize> sizes(FunctionContext context) {
        return UserTables.rows(context, table -> Stream.of(TableSize.of(table, context)));
    }

    private static double uncompressed(TableDescriptor table, TableSize size, FunctionContext context) {
        double ratio = Shares.isAppendOptimized(table) ? SegmentFunctions.compressionRatio(context, table.oid()) : 1;
        return size.main() * (ratio == SegmentFunctions.UNKNOWN_RATIO ? 1 : ratio) + size.toast() + size.sides();
    }

    private static Stream<Object[]> indexes(TableDescriptor table, FunctionContext context) {
        String schema = table.namespace().name();
        return table.indexes().stream()
                .map(index -> row(
                        index.oid(),
                        table.oid(),
                        TableSize.ofRelation(index.oid(), context),
                        schema,
                        index.name(),
                        schema,
                        table.name()));
    }

    private static Stream<Object[]> licensing(TableDescriptor table, FunctionContext context) {
        return Stream.of(TableSize.of(table, context))
                .map(size -> row(
                        size.oid(),
                        size.withoutIndexes(),
                        uncompressed(table, size, context),
                        size.indexes(),
                        size.schema(),
                        size.name()));
    }

    private static Stream<Object[]> schemas(FunctionContext context) {
        Map<String, List<TableSize>> tables = sizes(context).collect(Collectors.groupingBy(TableSize::schema));
        return context.catalog().namespaces().stream()
                .filter(schema ->
                        !Relation.isBuiltIn(schema.oid()) || schema.name().equals("public"))
                .map(schema -> {
                    List<TableSize> sizes = tables.getOrDefault(schema.name(), List.of());
                    return row(
                            schema.name(),
                            sizes.stream().mapToLong(TableSize::withoutIndexes).sum(),
                            sizes.stream().mapToLong(TableSize::indexes).sum());
                });
    }

    private static Object[] row(Object... values) {
        return values;
    }
}

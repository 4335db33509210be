package rubus.executor.function.catalog;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.function.Volatility.VOLATILE;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.SqlException;
import rubus.storage.file.FileSystem;
import rubus.storage.file.Fork;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.StoredRelation;

/// The files of relations and the room that they take: on its own segment for a utility connection, and on all
/// together for the coordinator.
public final class SizeFunctions {
    private SizeFunctions() {}

    @ScalarFunction(
            name = "pg_relation_size",
            arguments = {"regclass", "fork text = main"},
            returns = "int8",
            volatility = VOLATILE)
    static @Nullable Long relationSize(FunctionContext context, int oid, String forkName) {
        Fork fork = Fork.named(forkName);
        return measure(
                context, oid, table -> fork == null ? 0 : table.size(fork, context.segment()), fork == Fork.MAIN);
    }

    /// A table with its maps, its TOAST table and that one's index.
    @ScalarFunction(name = "pg_table_size", arguments = "regclass", returns = "int8", volatility = VOLATILE)
    static @Nullable Long tableSize(FunctionContext context, int oid) {
        return measure(context, oid, table -> withoutIndexes(table, context.segment()), true);
    }

    @ScalarFunction(name = "pg_indexes_size", arguments = "regclass", returns = "int8", volatility = VOLATILE)
    static @Nullable Long indexesSize(FunctionContext context, int oid) {
        return measure(context, oid, table -> indexes(table, context.segment()), false);
    }

    @ScalarFunction(name = "pg_total_relation_size", arguments = "regclass", returns = "int8", volatility = VOLATILE)
    static @Nullable Long totalSize(FunctionContext context, int oid) {
        return measure(context, oid, table -> total(table, context.segment()), true);
    }

    @ScalarFunction(name = "pg_database_size", arguments = "name", returns = "int8", volatility = VOLATILE)
    static long databaseSize(FunctionContext context, String name) {
        Database database = context.catalog().databases().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Database.undefined(name));
        return sizeOf(database, context);
    }

    @ScalarFunction(name = "pg_database_size", arguments = "oid", returns = "int8", volatility = VOLATILE)
    static @Nullable Long databaseSize(FunctionContext context, int oid) {
        return context.catalog().databases().stream()
                .filter(each -> each.oid() == oid)
                .map(each -> sizeOf(each, context))
                .findFirst()
                .orElse(null);
    }

    /// The shared catalogs are in `pg_global`, and every database is in `pg_default`.
    @ScalarFunction(name = "pg_tablespace_size", arguments = "oid", returns = "int8", volatility = VOLATILE)
    static @Nullable Long tablespaceSize(FunctionContext context, int oid) {
        return switch (oid) {
            case StorageCatalogs.DEFAULT_TABLESPACE ->
                context.catalog().databases().stream()
                        .mapToLong(database -> sizeOf(database, context))
                        .sum();
            case StorageCatalogs.GLOBAL_TABLESPACE -> {
                if (!Access.of(context).inherits(PredefinedRole.READ_ALL_STATS)) {
                    throw Access.denied("tablespace", "pg_global");
                }
                yield sizeOfTables(RelationFile.SHARED_DATABASE, context);
            }
            default -> null;
        };
    }

    @ScalarFunction(name = "pg_tablespace_size", arguments = "name", returns = "int8", volatility = VOLATILE)
    static @Nullable Long tablespaceSize(FunctionContext context, String name) {
        return tablespaceSize(
                context,
                switch (name) {
                    case "pg_default" -> StorageCatalogs.DEFAULT_TABLESPACE;
                    case "pg_global" -> StorageCatalogs.GLOBAL_TABLESPACE;
                    default -> throw new SqlException(UNDEFINED_OBJECT, "tablespace \"" + name + "\" does not exist");
                });
    }

    @ScalarFunction(name = "pg_relation_filenode", arguments = "regclass", returns = "oid", volatility = STABLE)
    static @Nullable Long fileNode(FunctionContext context, int oid) {
        TableDefinition table = context.catalog().definitionOf(oid);
        if (table == null) {
            return null;
        }
        IndexDescriptor index = table.index(oid);
        int node = index != null ? index.fileNode() : table.oid() == oid ? table.fileNode() : 0;
        return node == 0 ? null : Integer.toUnsignedLong(node);
    }

    /// The path below a segment's directory, which is the same on each.
    @ScalarFunction(name = "pg_relation_filepath", arguments = "regclass", returns = "text", volatility = STABLE)
    static @Nullable String filePath(FunctionContext context, int oid) {
        Long node = fileNode(context, oid);
        return node == null
                ? null
                : new RelationFile(context.segment(), context.catalog().databaseOf(oid), node.intValue())
                        .pathInSegment(Fork.MAIN);
    }

    /// Measures a relation under a lock that is given up again, so that measuring all of them holds up nobody.
    ///
    /// @param countsIndex whether an index has its own size, and not 0
    private static @Nullable Long measure(
            FunctionContext context, int oid, ToLongFunction<StoredRelation> ofTable, boolean countsIndex) {
        Relation relation = context.catalog().relation(oid);
        TableDescriptor table =
                relation == null ? null : context.catalog().table(relation.table(), LockMode.ACCESS_SHARE);
        if (table == null) {
            return null;
        }
        try {
            if (table.oid() == oid) {
                return table.hasStorage() ? ofTable.applyAsLong(table.storage()) : 0;
            }
            if (table.index(oid) == null) {
                return null;
            }
            return countsIndex ? table.storage().indexSize(table.storage().index(oid), context.segment()) : 0;
        } finally {
            context.transaction().unlock(table.lockTag(), LockMode.ACCESS_SHARE);
        }
    }

    private static long total(StoredRelation table, int segment) {
        return withoutIndexes(table, segment) + indexes(table, segment);
    }

    private static long withoutIndexes(StoredRelation table, int segment) {
        StoredRelation toast = table.toast();
        return Arrays.stream(Fork.values())
                        .mapToLong(fork -> table.size(fork, segment))
                        .sum()
                + (toast == null ? 0 : total(toast, segment))
                + table.sides().stream().mapToLong(side -> total(side, segment)).sum();
    }

    private static long indexes(StoredRelation table, int segment) {
        return table.spec().indexes().stream()
                .mapToLong(index -> table.indexSize(index, segment))
                .sum();
    }

    /// The session's own database is measured table by table, which counts the pages that are still only in memory.
    /// The tables of another are not known here, so it is measured by its directories.
    private static long sizeOf(Database database, FunctionContext context) {
        if (!Access.of(context).inherits(PredefinedRole.READ_ALL_STATS)) {
            Access.of(context).require(Securable.DATABASE, database.oid(), database.name(), Privilege.CONNECT);
        }
        if (database.oid() == context.catalog().database().oid()) {
            return sizeOfTables(database.oid(), context);
        }
        StorageEngine engine = context.engine();
        IntStream segments = context.segment() == FunctionContext.COORDINATOR
                ? IntStream.range(FunctionContext.COORDINATOR, engine.segmentCount())
                : IntStream.of(context.segment());
        return segments.mapToObj(segment ->
                        engine.directory().resolve(new RelationFile(segment, database.oid(), 0).path(Fork.MAIN)))
                .mapToLong(file -> sizeOf(requireNonNull(file.getParent()), engine.fileSystem()))
                .sum();
    }

    private static long sizeOfTables(int database, FunctionContext context) {
        return context.catalog().relations().stream()
                .filter(relation -> relation.kind().storesRows())
                .filter(table -> context.catalog().databaseOf(table.oid()) == database)
                .mapToLong(table -> Objects.requireNonNullElse(totalSize(context, table.oid()), 0L))
                .sum();
    }

    /// A table may keep its files in a directory of its own. A file that has just been removed has the length 0.
    private static long sizeOf(Path path, FileSystem files) {
        return files.isDirectory(path)
                ? files.list(path).stream()
                        .mapToLong(entry -> sizeOf(entry, files))
                        .sum()
                : path.toFile().length();
    }
}

package rubus.pax;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.storage.error.SqlState.UNDEFINED_TABLE;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.SuperuserOnly;
import rubus.catalog.function.TableFunction;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.DataType;
import rubus.pax.read.GroupSurvey;
import rubus.pax.store.FileEntry;
import rubus.pax.store.FileNumbers;
import rubus.pax.store.Manifest;
import rubus.pax.store.Store;
import rubus.storage.error.SqlException;
import rubus.storage.filter.Range;
import rubus.storage.filter.ScanFilter;
import rubus.storage.lock.LockMode;
import rubus.storage.relation.Shard;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Bytes;

/// The schema `pg_ext_aux`, and the functions that show a table's files and groups.
@SuperuserOnly
public final class PaxCatalogs {
    static final Namespace SCHEMA = new Namespace(7094, "pg_ext_aux", Role.BOOTSTRAP_OID);

    static final SystemRelation TABLES = SystemRelation.table(7601, "pg_pax_tables", "relid oid, auxrelid oid")
            .in(SCHEMA)
            .generating((context, _) -> tables(context.catalog()));

    static final SystemRelation FAST_SEQUENCE = SystemRelation.table(7602, FileNumbers.TABLE, FileNumbers.COLUMNS)
            .in(SCHEMA)
            .withUniqueIndex(7603, "pg_pax_fastsequence_objid_idx", "objid")
            .onSegments();

    public record CatalogRow(
            int segment,
            int number,
            int rows,
            int length,
            Bytes statistics,
            @Nullable String visimap,
            boolean hasToast,
            boolean clustered) {}

    private PaxCatalogs() {}

    @TableFunction(
            name = "pax_get_catalog_rows",
            arguments = "regclass",
            volatility = STABLE,
            columns = {
                "segment_id int4",
                "ptblockname int4",
                "pttupcount int4",
                "ptblocksize int4",
                "ptstatistics paxauxstats",
                "ptvisimapname name",
                "pthastoast bool",
                "ptisclustered bool"
            })
    static List<CatalogRow> catalogRows(int oid, FunctionContext context) {
        TableDescriptor table = open(oid, context);
        List<CatalogRow> rows = new ArrayList<>();
        try (Snapshot snapshot = context.transaction().statementSnapshot()) {
            for (Shard shard : table.storage().shards(context.segment())) {
                for (FileEntry file :
                        ((PaxTable) shard.table()).store().manifest().files(snapshot)) {
                    rows.add(new CatalogRow(
                            shard.segment(),
                            file.number(),
                            file.rows(),
                            file.length(),
                            Bytes.of(file.statistics().toByteArray()),
                            file.visimapName(),
                            file.hasToastFile(),
                            file.isClustered()));
                }
            }
        }
        return rows;
    }

    @TableFunction(
            name = "pax_get_groups",
            arguments = {"regclass", "predicate text = true", "first_file int4 = 0", "max_files int4 = 2147483647"},
            volatility = STABLE,
            columns = {
                "segment_id int4",
                "ptblockname int4",
                "group_num int4",
                "first_row int4",
                "tupcount int4",
                "hidden_tupcount int4",
                "file_skipped bool",
                "group_skipped bool",
                "attname name",
                "hasnull bool",
                "minimum text",
                "maximum text"
            })
    static List<@Nullable Object[]> groups(
            int oid, String predicate, int firstFile, int maxFiles, FunctionContext context) {
        TableDescriptor table = open(oid, context);
        ScanFilter filter = context.scanFilter(table, predicate);
        List<@Nullable Object[]> rows = new ArrayList<>();
        try (Snapshot snapshot = context.transaction().statementSnapshot()) {
            for (Shard shard : table.storage().shards(context.segment())) {
                Store store = ((PaxTable) shard.table()).store();
                GroupSurvey survey = new GroupSurvey(store, filter, context.transaction());
                store.manifest().files(snapshot).stream()
                        .filter(file -> file.number() >= firstFile)
                        .sorted(Comparator.comparingInt(FileEntry::number))
                        .limit(Math.max(0, maxFiles))
                        .flatMap(survey::entries)
                        .forEach(entry -> rows.add(
                                groupRow(shard.segment(), entry, table.columns().get(entry.column()), context)));
            }
        }
        return rows;
    }

    private static @Nullable Object[] groupRow(
            int segment, GroupSurvey.Entry entry, ColumnDescriptor column, FunctionContext context) {
        Range range = entry.range();
        DataType type = column.type().type();
        return new @Nullable Object[] {
            segment,
            entry.file().number(),
            entry.group(),
            entry.firstRow(),
            entry.rows(),
            entry.deletedRows(),
            entry.fileIsSkipped(),
            entry.isSkipped(),
            column.name(),
            entry.hasNulls(),
            range == null ? null : type.format(range.minimum(), 0, context),
            range == null ? null : type.format(range.maximum(), 0, context)
        };
    }

    private static TableDescriptor open(int oid, FunctionContext context) {
        TableDescriptor table = context.catalog().table(oid, LockMode.ACCESS_SHARE);
        if (table == null || table.definition().accessMethod() != PaxAccessMethod.OID) {
            Relation relation = context.catalog().relation(oid);
            throw relation == null
                    ? new SqlException(
                            UNDEFINED_TABLE, "relation with OID " + Integer.toUnsignedString(oid) + " does not exist")
                    : new SqlException(WRONG_OBJECT_TYPE, "\"" + relation.name() + "\" is not a PAX table");
        }
        return table;
    }

    private static Stream<Object[]> tables(Catalog catalog) {
        return catalog.relations().stream()
                .filter(relation -> relation.kind().storesRows() && !relation.isBuiltIn())
                .flatMap(relation -> Stream.ofNullable(catalog.definition(relation.oid())))
                .filter(table -> table.accessMethod() == PaxAccessMethod.OID)
                .map(table -> new Object[] {
                    table.oid(), requireNonNull(table.side(Manifest.PREFIX)).oid()
                });
    }
}

package rubus.catalog.appendoptimized;

import static rubus.catalog.setting.Setting.Context.USER;
import static rubus.catalog.setting.SettingTypes.BOOLEAN;
import static rubus.catalog.setting.SettingTypes.integer;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.Setting;
import rubus.storage.appendoptimized.AppendOptimizedMethod;
import rubus.storage.appendoptimized.AppendOptimizedTable;
import rubus.storage.appendoptimized.BlockDirectory;
import rubus.storage.appendoptimized.Books;
import rubus.storage.appendoptimized.Orientation;
import rubus.storage.appendoptimized.Vacuum;
import rubus.storage.appendoptimized.Visimap;
import rubus.storage.appendoptimized.block.BlockOptions;
import rubus.storage.appendoptimized.block.CompressType;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.Shard;
import rubus.storage.table.SideTableSpec;
import rubus.storage.table.TableAccessMethod;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// Declares `ao_row` and `ao_column`.
public final class AppendOptimizedPlugin implements Plugin {
    public static final Setting<Boolean> COMPACTION = new Setting<>(
            Vacuum.COMPACTION, BOOLEAN, true, USER, "Lets vacuum compact append-optimized segment files.");

    public static final Setting<Integer> COMPACTION_THRESHOLD = new Setting<>(
            Vacuum.THRESHOLD,
            integer(0, 100),
            Vacuum.DEFAULT_THRESHOLD,
            USER,
            "The percentage of deleted rows above which vacuum compacts a segment file; 0 for never.");

    private static final int TABLE_VERSION = 2;

    private static final List<AppendOptimizedMethod> METHODS =
            Stream.of(Orientation.values()).map(AppendOptimizedMethod::new).toList();

    @Override
    public List<TableAccessMethod> accessMethods() {
        return List.copyOf(METHODS);
    }

    @Override
    public List<Setting<?>> settings() {
        return List.of(COMPACTION, COMPACTION_THRESHOLD);
    }

    @Override
    public List<Namespace> namespaces() {
        return List.of(new Namespace(6104, Orientation.SCHEMA, Role.BOOTSTRAP_OID));
    }

    @Override
    public List<SystemRelation> relations() {
        return List.of(
                SystemRelation.table(7023, Books.SEQUENCES, Books.SEQUENCE_COLUMNS)
                        .withUniqueIndex(6067, "gp_fastsequence_objid_objmod_index", "objid", "objmod")
                        .onSegments(),
                SystemRelation.table(6232, Books.WIDTHS, Books.WIDTH_COLUMNS)
                        .withUniqueIndex(6233, "gp_row_widths_index", "relfilenode", "segno", "first_row_no")
                        .onSegments(),
                SystemRelation.table(6105, "pg_appendonly", """
                        relid oid, blocksize int4, compresslevel int2, checksum bool, compresstype name, columnstore bool,
                        segrelid oid, segfilecount int2, version int2, blkdirrelid oid, visimaprelid oid""").generating((context, _) -> tables(context)));
    }

    private static Stream<Object[]> tables(FunctionContext context) {
        return context.catalog().relations().stream()
                .filter(relation -> relation.kind().storesRows() && !relation.isBuiltIn())
                .flatMap(relation -> Stream.ofNullable(context.catalog().definition(relation.oid())))
                .flatMap(table -> METHODS.stream()
                        .filter(method -> method.oid() == table.accessMethod())
                        .map(method -> row(table, method, context)));
    }

    private static Object[] row(TableDefinition table, AppendOptimizedMethod method, FunctionContext context) {
        BlockOptions options = BlockOptions.of(table.options());
        return new Object[] {
            table.oid(),
            options.blockSize(),
            options.level(),
            options.checksum(),
            options.type() == CompressType.NONE ? "" : options.type().sqlName(),
            method.isColumnar(),
            oidOf(table, method.orientation().segmentTable()),
            fileCount(table.oid(), context),
            TABLE_VERSION,
            oidOf(table, BlockDirectory.TABLE),
            oidOf(table, Visimap.TABLE)
        };
    }

    private static int oidOf(TableDefinition table, SideTableSpec side) {
        TableDefinition found = table.side(side.prefix());
        return found == null ? 0 : found.oid();
    }

    /// The mean over the segments, or 0 for a table that another transaction is redefining.
    private static int fileCount(int oid, FunctionContext context) {
        Transaction transaction = context.transaction();
        LockTag tag = new LockTag.Relation(context.catalog().database().oid(), oid);
        if (!transaction.tryLock(tag, LockMode.ACCESS_SHARE)) {
            return 0;
        }
        TableDescriptor table = context.catalog().describe(oid);
        try (Snapshot latest = transaction.latestSnapshot()) {
            List<Shard> shards = table == null ? List.of() : table.storage().shards(context.segment());
            return (int) Math.round(shards.stream()
                    .mapToInt(shard -> shard.table() instanceof AppendOptimizedTable share
                            ? share.view(latest).files().size()
                            : 0)
                    .average()
                    .orElse(0));
        } finally {
            transaction.unlock(tag, LockMode.ACCESS_SHARE);
        }
    }
}

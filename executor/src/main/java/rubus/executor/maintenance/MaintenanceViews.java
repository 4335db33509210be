package rubus.executor.maintenance;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ColumnStatistics;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.ArrayBuilder;
import rubus.catalog.type.ArrayValue;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.table.TableActivity.Maintenance;
import rubus.storage.table.VacuumProgress;

/// The views of what has happened to tables and what is known about them. The coordinator shows all segments together.
final class MaintenanceViews {
    private static final String TABLE_COLUMNS = """
            relid oid, schemaname name, relname name, seq_scan int8, seq_tup_read int8, idx_scan int8,
            idx_tup_fetch int8, n_tup_ins int8, n_tup_upd int8, n_tup_del int8, n_tup_hot_upd int8, n_live_tup int8,
            n_dead_tup int8, n_mod_since_analyze int8, n_ins_since_vacuum int8, last_vacuum timestamptz,
            last_autovacuum timestamptz, last_analyze timestamptz, last_autoanalyze timestamptz, vacuum_count int8,
            autovacuum_count int8, analyze_count int8, autoanalyze_count int8""";

    private static final String STATISTICS_COLUMNS = """
            schemaname name, tablename name, attname name, inherited bool, null_frac float4, avg_width int4,
            n_distinct float4, most_common_vals anyarray, most_common_freqs float4[], histogram_bounds anyarray,
            correlation float4, most_common_elems anyarray, most_common_elem_freqs float4[],
            elem_count_histogram float4[]""";

    private static final String PROGRESS_COLUMNS = """
            pid int4, datid oid, datname name, relid oid, phase text, heap_blks_total int8, heap_blks_scanned int8,
            heap_blks_vacuumed int8, index_vacuum_count int8, max_dead_tuples int8, num_dead_tuples int8""";

    private MaintenanceViews() {}

    static List<SystemRelation> all(VacuumMonitor monitor) {
        Predicate<TableDescriptor> isUsers =
                table -> table.kind().storesRows() && !table.relation().isBuiltIn();
        return List.of(
                activityView(12142, "pg_stat_all_tables", _ -> true),
                activityView(12152, "pg_stat_sys_tables", isUsers.negate()),
                activityView(12161, "pg_stat_user_tables", isUsers),
                SystemRelation.view(
                        12053,
                        "pg_stats",
                        STATISTICS_COLUMNS,
                        (context, _) -> tables(context)
                                .flatMap(table -> table.liveColumns().stream()
                                        .filter(column ->
                                                Access.of(context).mayShow(table.relation(), List.of(column.index())))
                                        .flatMap(column -> Stream.ofNullable(statisticsRow(table, column))))),
                SystemRelation.view(
                        12302,
                        "pg_stat_progress_vacuum",
                        PROGRESS_COLUMNS,
                        (context, _) -> monitor.running().entrySet().stream()
                                .map(each -> progressRow(each.getKey(), each.getValue(), Access.of(context)))));
    }

    private static Stream<TableDescriptor> tables(FunctionContext context) {
        return Tables.stored(context).stream()
                .flatMap(relation -> Stream.ofNullable(context.catalog().describe(relation.oid())));
    }

    private static SystemRelation activityView(int oid, String name, Predicate<TableDescriptor> listed) {
        return SystemRelation.view(
                oid,
                name,
                TABLE_COLUMNS,
                (context, segment) -> tables(context).filter(listed).map(table -> activityRow(table, segment)));
    }

    /// The counters and the kinds of maintenance are declared in the order of their columns.
    private static Object[] activityRow(TableDescriptor table, int segment) {
        List<TableActivity> shards = table.storage().shardsToRead(segment).stream()
                .map(shard -> shard.table().spec().activity())
                .toList();
        List<@Nullable Object> row =
                new ArrayList<>(List.of(table.oid(), table.namespace().name(), table.name()));
        for (Counter counter : Counter.values()) {
            boolean moot =
                    table.indexes().isEmpty() && (counter == Counter.INDEX_SCANS || counter == Counter.INDEX_ROWS);
            row.add(moot ? null : Tables.count(table, segment, counter));
        }
        for (Maintenance kind : Maintenance.values()) {
            row.add(shards.stream()
                    .flatMap(shard -> Stream.ofNullable(shard.runs(kind).last()))
                    .max(Instant::compareTo)
                    .map(Timestamps::of)
                    .orElse(null));
        }
        for (Maintenance kind : Maintenance.values()) {
            row.add(shards.stream()
                    .mapToLong(shard -> shard.runs(kind).count())
                    .max()
                    .orElse(0));
        }
        return row.toArray();
    }

    private static @Nullable Object @Nullable [] statisticsRow(TableDescriptor table, ColumnDescriptor column) {
        ColumnStatistics known = table.statistics().column(column.index());
        if (known == null) {
            return null;
        }
        return new @Nullable Object[] {
            table.namespace().name(),
            table.name(),
            column.name(),
            false,
            known.nullFraction(),
            known.averageWidth(),
            known.distinct(),
            array(column, known.commonValues()),
            known.commonFrequencies().isEmpty() ? null : known.commonFrequencies(),
            array(column, known.histogram()),
            known.correlation(),
            null,
            null,
            null
        };
    }

    private static @Nullable ArrayValue array(ColumnDescriptor column, List<AnyValue> values) {
        ArrayBuilder array = new ArrayBuilder(column.type().type());
        values.forEach(array::add);
        return values.isEmpty() ? null : array.build();
    }

    /// Of another role's vacuum, one sees only the process and the database.
    private static @Nullable Object[] progressRow(int pid, VacuumMonitor.Running vacuum, Access access) {
        @Nullable Object[] row = progressRow(pid, vacuum);
        if (!access.inherits(vacuum.role()) && !access.inherits(PredefinedRole.READ_ALL_STATS)) {
            Arrays.fill(row, 3, row.length, null);
        }
        return row;
    }

    private static @Nullable Object[] progressRow(int pid, VacuumMonitor.Running vacuum) {
        VacuumProgress.State state = vacuum.progress().state();
        return new Object[] {
            pid,
            vacuum.database().oid(),
            vacuum.database().name(),
            vacuum.table(),
            state.phase().label(),
            state.totalPages(),
            state.scannedPages(),
            state.vacuumedPages(),
            state.indexScans(),
            state.maxDeadRows(),
            state.deadRows()
        };
    }
}

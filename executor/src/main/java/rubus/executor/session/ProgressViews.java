package rubus.executor.session;

import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Database;
import rubus.catalog.system.Access;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.Progress.Work;

/// The views of long work other than VACUUM, with PostgreSQL's columns. Those that nothing here counts are NULL.
final class ProgressViews {
    private static final String SESSION = "pid int4, datid oid, datname name, relid oid, ";

    static final List<SystemRelation> ALL = List.of(
            view(12297, "analyze", Work.ANALYZE, """
                    phase text, sample_blks_total int8, sample_blks_scanned int8, ext_stats_total int8,
                    ext_stats_computed int8, child_tables_total int8, child_tables_done int8,
                    current_child_table_relid oid""", (row, progress, _) -> row.set("phase", progress.phase())),
            view(
                    12307,
                    "cluster",
                    Work.CLUSTER,
                    """
                    command text, phase text, cluster_index_relid oid, heap_tuples_scanned int8,
                    heap_tuples_written int8, heap_blks_total int8, heap_blks_scanned int8, index_rebuild_count int8""",
                    (row, progress, backend) -> row.set("command", progress.index() == 0 ? "VACUUM FULL" : "CLUSTER")
                            .set(
                                    "phase",
                                    Progress.of(backend, Work.INDEX_BUILD) == null
                                            ? progress.phase()
                                            : "rebuilding index")
                            .set("cluster_index_relid", progress.index())
                            .set("heap_tuples_written", progress.rows())),
            view(
                    12312,
                    "create_index",
                    Work.INDEX_BUILD,
                    """
                    index_relid oid, command text, phase text, lockers_total int8, lockers_done int8,
                    current_locker_pid int8, blocks_total int8, blocks_done int8, tuples_total int8, tuples_done int8,
                    partitions_total int8, partitions_done int8""",
                    (row, progress, _) -> row.set("index_relid", progress.index())
                            .set("phase", progress.phase())
                            .set("tuples_done", progress.rows())),
            view(
                    12322,
                    "copy",
                    Work.COPY,
                    """
                    command text, type text, bytes_processed int8, bytes_total int8, tuples_processed int8,
                    tuples_excluded int8""",
                    (row, progress, _) ->
                            row.set("command", progress.phase()).set("tuples_processed", progress.rows())));

    @FunctionalInterface
    private interface Details {
        void fill(SystemRow row, Progress progress, Backend backend);
    }

    private ProgressViews() {}

    private static SystemRelation view(int oid, String subject, Work work, String columns, Details details) {
        String name = "pg_stat_progress_" + subject;
        SystemRelation shape = SystemRelation.view(oid, name, SESSION + columns, (_, _) -> Stream.empty());
        return shape.generating((context, _) -> SessionContext.of(context).instance().sessions().all().stream()
                .flatMap(session -> {
                    Progress progress = Progress.of(session.backend(), work);
                    if (progress == null) {
                        return Stream.empty();
                    }
                    Database database = session.identity().database();
                    SystemRow row = new SystemRow(shape)
                            .set("pid", session.backend().pid())
                            .set("datid", database.oid())
                            .set("datname", database.name());
                    if (SessionViews.isVisible(session, Access.of(context))) {
                        details.fill(row.set("relid", progress.table()), progress, session.backend());
                    }
                    return Stream.of(row).map(SystemRow::values);
                }));
    }
}

package rubus.executor.maintenance;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.PlannerSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.type.TypeCategory;
import rubus.storage.error.Notice;
import rubus.storage.file.Fork;
import rubus.storage.page.Page;
import rubus.storage.relation.Shard;
import rubus.storage.table.PendingChanges;
import rubus.storage.table.ScanColumn;
import rubus.storage.table.TableActivity;
import rubus.storage.table.TableSample;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.BatchSource;

/// ANALYZE of one table, on which the caller holds SHARE UPDATE EXCLUSIVE.
final class TableAnalysis {
    /// Enough rows for each histogram bucket to be about right in a table of any size, as Chaudhuri, Motwani and
    /// Narasayya showed.
    private static final int ROWS_PER_BUCKET = 300;

    private final TableDescriptor table;
    private final Chores chores;
    private final FunctionContext context;
    private final CatalogEditor editor;
    private final SequencedMap<ColumnDescriptor, ColumnSummary> summaries = new LinkedHashMap<>();
    private long sampledRows;
    private double liveRows;
    private double deadRows;

    TableAnalysis(TableDescriptor table, List<ColumnDescriptor> columns, Chores chores, FunctionContext context) {
        this.table = table;
        this.chores = chores;
        this.context = context;
        this.editor = new CatalogEditor(context);
        // The statistics' own table has values of no particular type, about which nothing can be said.
        columns.stream()
                .filter(column -> target(column) > 0 && column.type().type().category() != TypeCategory.PSEUDO)
                .forEach(column ->
                        summaries.put(column, new ColumnSummary(column.type().type())));
    }

    void run() {
        try (Progress progress =
                new Progress(context.transaction(), Progress.Work.ANALYZE, table.oid(), 0, "acquiring sample rows")) {
            run(progress);
        }
    }

    private void run(Progress progress) {
        say("analyzing \"" + table.namespace().name() + "." + table.name() + "\"");
        List<Shard> counted = table.storage().shardsToRead(context.segment());
        double wanted = ROWS_PER_BUCKET
                * (double)
                        summaries.keySet().stream().mapToInt(this::target).max().orElse(1);
        double bytes = counted.stream()
                .mapToDouble(shard -> (double) shard.table().size(Fork.MAIN))
                .sum();
        try (Snapshot snapshot = context.transaction().latestSnapshot()) {
            for (Shard shard : table.storage().shards(context.segment())) {
                double share = (double) shard.table().size(Fork.MAIN) / Math.max(1, bytes);
                sample(shard, snapshot, (int) Math.max(1, wanted * share), counted.contains(shard));
            }
        }
        say(String.format(
                Locale.ROOT,
                "\"%s\": %d rows in sample, %.0f estimated total rows and %.0f dead rows",
                table.name(),
                sampledRows,
                liveRows,
                deadRows));
        progress.enter("computing statistics");
        while (sampledRows > 0 && !summaries.isEmpty()) {
            context.cancellation().check();
            Map.Entry<ColumnDescriptor, ColumnSummary> next = summaries.pollFirstEntry();
            ColumnDescriptor column = next.getKey();
            editor.storeStatistics(
                    table,
                    column,
                    next.getValue()
                            .finish(Math.max(liveRows, (double) sampledRows), target(column), context.cancellation()));
        }
        // Only now, so that autovacuum comes back to a table whose analysis was cancelled.
        for (Shard shard : table.storage().shards(context.segment())) {
            shard.table()
                    .spec()
                    .activity()
                    .ran(
                            chores.automatic()
                                    ? TableActivity.Maintenance.AUTOANALYZE
                                    : TableActivity.Maintenance.ANALYZE,
                            Instant.now());
        }
    }

    /// @param counts false for a further copy of a replicated table
    private void sample(Shard shard, Snapshot snapshot, int rows, boolean counts) {
        List<ScanColumn> columns = new ArrayList<>();
        for (ColumnDescriptor column : counts ? summaries.keySet() : List.<ColumnDescriptor>of()) {
            columns.add(new ScanColumn.Value(column.index()));
            columns.add(new ScanColumn.StoredSize(column.index()));
        }
        // A fixed seed gives the same data the same statistics, and so the same plans.
        TableSample sample = shard.table().sample(snapshot, columns, rows, new SplittableRandom(shard.segment()));
        try (BatchSource batches = sample.rows()) {
            for (Batch batch = batches.next(); counts && batch != null; batch = batches.next()) {
                context.cancellation().check();
                summarize(batch);
            }
        }
        if (counts) {
            liveRows += sample.liveRows();
            deadRows += sample.deadRows();
        }
        record(shard, sample);
    }

    private void summarize(Batch batch) {
        int column = 0;
        for (ColumnSummary summary : summaries.values()) {
            summary.add(batch.column(column), batch.longs(column + 1), batch.size());
            column += 2;
        }
        sampledRows += batch.size();
    }

    private void record(Shard shard, TableSample sample) {
        int pages = (int) Math.ceilDiv(shard.table().size(Fork.MAIN), Page.SIZE);
        editor.updateFigures(
                table,
                table.oid(),
                shard.segment(),
                figures -> figures.withSize(pages, sample.liveRows(), Math.min(pages, figures.allVisiblePages())));
        for (IndexDescriptor index : table.indexes()) {
            int indexPages =
                    (int) (shard.tree(table.storage().index(index.oid())).size() / Page.SIZE);
            editor.updateFigures(
                    table, index.oid(), shard.segment(), figures -> figures.withSize(indexPages, sample.liveRows(), 0));
        }
        PendingChanges.setRows(
                context.transaction(),
                shard.table().spec().activity(),
                Math.round(sample.liveRows()),
                Math.round(sample.deadRows()));
    }

    private int target(ColumnDescriptor column) {
        return column.statisticsTarget() >= 0
                ? column.statisticsTarget()
                : context.settings().get(PlannerSettings.DEFAULT_STATISTICS_TARGET);
    }

    private void say(String message) {
        if (chores.has(Chores.Flag.VERBOSE)) {
            context.notice(Notice.info(message));
        }
    }
}

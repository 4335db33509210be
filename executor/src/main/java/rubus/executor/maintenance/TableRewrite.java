package rubus.executor.maintenance;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.relation.TableContents;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.Fork;
import rubus.storage.page.Page;
import rubus.storage.relation.Maintenance;
import rubus.storage.relation.Shard;
import rubus.storage.table.PendingChanges;
import rubus.storage.table.RewriteOptions;
import rubus.storage.table.RewriteReport;
import rubus.storage.transaction.Progress;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.Xid;

/// VACUUM FULL and CLUSTER of one table, on which the caller holds ACCESS EXCLUSIVE.
final class TableRewrite {
    private TableRewrite() {}

    /// Copies the rows into new files, in the order of an index if one is given, and rebuilds every index. A
    /// table that would lose what older snapshots see is reorganized in its own files instead.
    static void run(TableDescriptor table, @Nullable IndexDescriptor order, boolean verbose, CommandContext context) {
        String command = order == null ? "VACUUM" : "CLUSTER";
        if (table.relation().isBuiltIn() || table.kind().isDependent()) {
            throw SqlException.notSupported("rewriting a system table");
        }
        context.requireNotInUse(table.oid(), table.name(), command);
        if (order != null) {
            TableContents.checkClusterable(order);
        }
        String name = "\"" + table.namespace().name() + "." + table.name() + "\"";
        if (verbose) {
            context.notice(Notice.info(
                    order == null ? "vacuuming " + name : "clustering " + name + " using sequential scan and sort"));
        }

        CatalogEditor editor = new CatalogEditor(context);
        boolean swaps = Maintenance.canRewrite(context.transaction(), table.storage());
        TableDefinition definition = swaps ? table.definition().withNewFiles(editor::newOid) : table.definition();
        TableDescriptor target = editor.alter(table, order == null ? definition : definition.clusteredOn(order));
        TableContents contents = new TableContents(context);
        long memory = context.settings().get(ResourceSettings.MAINTENANCE_WORK_MEM);
        RewriteOptions options = new RewriteOptions(order == null ? List.of() : order.keys(), memory);
        Maintenance.Rewritten done;
        try (var _ = new Progress(
                context.transaction(),
                Progress.Work.CLUSTER,
                table.oid(),
                order == null ? 0 : order.oid(),
                "seq scanning heap")) {
            done = swaps
                    ? Maintenance.rewrite(
                            context.transaction(),
                            table.storage(),
                            target.storage(),
                            options,
                            contents.workspace(),
                            contents.duplicates(target))
                    : Maintenance.reorganize(context.transaction(), target.storage(), options);
        }

        List<Shard> shards = target.storage().shards(FunctionContext.COORDINATOR);
        for (int i = 0; i < shards.size(); i++) {
            record(
                    editor,
                    context.transaction(),
                    target,
                    shards.get(i),
                    done.shards().get(i));
        }
        done.indexes()
                .forEach((index, report) ->
                        editor.recordBuild(target, requireNonNull(target.index(index.oid())), report));
        if (verbose) {
            context.notice(summary(name, done.shards()));
        }
    }

    private static void record(
            CatalogEditor editor, Transaction transaction, TableDescriptor table, Shard shard, RewriteReport report) {
        int pages = (int) Math.ceilDiv(shard.table().size(Fork.MAIN), Page.SIZE);
        editor.updateFigures(
                table,
                table.oid(),
                shard.segment(),
                figures ->
                        figures.withSize(pages, (double) report.liveRows(), 0).withFrozenXid(report.frozenXid()));
        TableDefinition toast = table.definition().toast();
        if (toast != null && report.frozenXid() != Xid.INVALID) {
            editor.updateFigures(
                    table, toast.oid(), shard.segment(), figures -> figures.withFrozenXid(report.frozenXid()));
        }
        PendingChanges.setRows(
                transaction, shard.table().spec().activity(), report.liveRows(), report.recentlyDeadRows());
    }

    private static Notice summary(String name, List<RewriteReport> reports) {
        long removed = reports.stream().mapToLong(RewriteReport::removedRows).sum();
        long live = reports.stream().mapToLong(RewriteReport::liveRows).sum();
        long dead = reports.stream().mapToLong(RewriteReport::recentlyDeadRows).sum();
        return new Notice(
                Notice.Severity.INFO,
                SqlState.SUCCESSFUL_COMPLETION,
                name + ": found " + removed + " removable, " + (live + dead) + " nonremovable row versions",
                dead + " dead row versions cannot be removed yet.");
    }
}

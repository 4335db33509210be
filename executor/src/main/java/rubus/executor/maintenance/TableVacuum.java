package rubus.executor.maintenance;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.maintenance.Chores.Flag;
import rubus.storage.error.Notice;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.Maintenance;
import rubus.storage.relation.Shard;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.TableActivity;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumProgress;
import rubus.storage.table.VacuumReport;

/// A lazy vacuum of one table or TOAST table, on which the caller holds SHARE UPDATE EXCLUSIVE.
final class TableVacuum {
    private final TableDescriptor table;
    private final Chores chores;
    private final FunctionContext context;
    private final CatalogEditor editor;

    TableVacuum(TableDescriptor table, Chores chores, FunctionContext context) {
        this.table = table;
        this.chores = chores;
        this.context = context;
        this.editor = new CatalogEditor(context);
    }

    void run(VacuumMonitor monitor) {
        String name = context.database() + "." + table.namespace().name() + "." + table.name();
        Map<Integer, RelationFigures> before = editor.figures(table.oid());
        try {
            for (Shard shard : table.storage().shards(context.segment())) {
                say((chores.has(Flag.FREEZE) ? "aggressively vacuuming \"" : "vacuuming \"") + name + "\"");
                VacuumOptions options =
                        options(requireNonNull(before.get(shard.segment())), monitor.begin(context, table.oid()));
                Maintenance.Vacuumed done = Maintenance.vacuum(context.transaction(), table.storage(), shard, options);
                record(shard, done);
                say(describe(name, done));
            }
        } finally {
            monitor.end(context);
        }
    }

    private VacuumOptions options(RelationFigures figures, VacuumProgress progress) {
        Tuning tuning = new Tuning(table.options(), context.settings(), chores.automatic());
        FreezeLimits limits =
                tuning.freezeLimits(context.engine().transactions().widen(figures.frozenXid()));
        boolean truncates = chores.truncate() != null ? chores.truncate() : tuning.truncates();
        return new VacuumOptions(
                chores.has(Flag.FREEZE) ? limits.freezingAll() : limits,
                figures.pages() > 0 ? figures.rows() / figures.pages() : -1,
                !chores.has(Flag.DISABLE_PAGE_SKIPPING),
                chores.indexCleanup() != null ? chores.indexCleanup() : tuning.indexCleanup(),
                truncates ? truncationLocks() : List.of(),
                context.settings().get(ResourceSettings.MAINTENANCE_WORK_MEM),
                tuning.throttle(),
                progress);
    }

    /// Those who read and write a TOAST table lock only its owner. The catalogs and side tables are read with no
    /// lock at all.
    private List<LockTag> truncationLocks() {
        if (table.relation().isBuiltIn() || table.kind().isSideTable() || isToastOfSideTable()) {
            return List.of();
        }
        return context.catalog().relations().stream()
                .filter(relation -> relation.kind() == RelationKind.TABLE && table.kind() == RelationKind.TOAST)
                .map(relation -> context.catalog().definition(relation.oid()))
                .filter(owner ->
                        owner != null && owner.toast() != null && owner.toast().oid() == table.oid())
                .<LockTag>map(owner ->
                        new LockTag.Relation(context.catalog().database().oid(), owner.oid()))
                .collect(Collectors.toCollection(() -> new ArrayList<>(List.of(table.lockTag()))));
    }

    private boolean isToastOfSideTable() {
        return table.kind() == RelationKind.TOAST
                && context.catalog().relations().stream()
                        .filter(relation -> relation.kind().isSideTable())
                        .map(relation -> context.catalog().definition(relation.oid()))
                        .anyMatch(side -> side != null
                                && side.toast() != null
                                && side.toast().oid() == table.oid());
    }

    private void record(Shard shard, Maintenance.Vacuumed done) {
        VacuumReport report = done.table();
        editor.updateFigures(
                table,
                table.oid(),
                shard.segment(),
                figures -> figures.withSize(
                                (int) report.pages().remaining(),
                                (double) report.rows().live(),
                                (int) report.pages().allVisible())
                        .withFrozenXid(report.frozenXid()));
        done.indexes()
                .forEach((index, swept) -> editor.updateFigures(
                        table,
                        index.oid(),
                        shard.segment(),
                        figures -> figures.withSize(swept.pages(), (double) swept.remainingEntries(), 0)));
        shard.table()
                .spec()
                .activity()
                .ran(
                        chores.automatic() ? TableActivity.Maintenance.AUTOVACUUM : TableActivity.Maintenance.VACUUM,
                        Instant.now());
    }

    private static String describe(String name, Maintenance.Vacuumed done) {
        StringJoiner lines = new StringJoiner("\n");
        lines.add("finished vacuuming \"" + name + "\": index scans: "
                + done.table().indexes().scans());
        done.table().describe().forEach(lines::add);
        done.indexes()
                .forEach((index, swept) ->
                        lines.add("index \"" + index.name() + "\": pages: " + swept.pages() + " in total, "
                                + swept.freedPages() + " newly deleted, " + swept.freePages() + " currently deleted"));
        return lines.toString();
    }

    private void say(String message) {
        if (chores.has(Flag.VERBOSE)) {
            context.notice(Notice.info(message));
        }
    }
}

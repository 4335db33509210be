package rubus.executor.maintenance;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.setting.VacuumSettings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.maintenance.Chores.Flag;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockTag;
import rubus.storage.relation.Maintenance;
import rubus.storage.relation.Shard;
import rubus.storage.table.FreezeLimits;
import rubus.storage.table.TableActivity;
import rubus.storage.table.VacuumOptions;
import rubus.storage.table.VacuumProgress;
import rubus.storage.table.VacuumReport;
import rubus.storage.transaction.TransactionManager;

/// A lazy vacuum of one table or TOAST table, on which the caller holds SHARE UPDATE EXCLUSIVE.
final class TableVacuum {
    private static final Logger LOG = LoggerFactory.getLogger(TableVacuum.class);

    private final TableDescriptor table;
    private final Chores chores;
    private final FunctionContext context;
    private final CatalogEditor editor;
    private final Tuning tuning;
    private final String name;

    TableVacuum(TableDescriptor table, Chores chores, FunctionContext context) {
        this.table = table;
        this.chores = chores;
        this.context = context;
        this.editor = new CatalogEditor(context);
        this.tuning = Tuning.of(table, context, chores.automatic());
        this.name = context.database() + "." + table.namespace().name() + "." + table.name();
    }

    void run(VacuumMonitor monitor) {
        warnIfHeldBack();
        Map<Integer, RelationFigures> before = editor.figures(table.oid());
        try {
            for (Shard shard : table.storage().shards(context.segment())) {
                vacuum(
                        shard,
                        options(requireNonNull(before.get(shard.segment())), monitor.begin(context, table.oid())));
            }
        } finally {
            monitor.end(context);
        }
    }

    private void vacuum(Shard shard, VacuumOptions options) {
        boolean aggressive =
                options.isAggressive(context.engine().transactions().nextXid());
        say((aggressive ? "aggressively vacuuming \"" : "vacuuming \"") + name + "\"");
        long started = System.nanoTime();
        Maintenance.Vacuumed done = Maintenance.vacuum(context.transaction(), table.storage(), shard, options);
        record(shard, done);

        VacuumReport report = done.table();
        if (report.failsafe()) {
            warn(
                    "bypassing nonessential maintenance of table \"" + name + "\" as a failsafe after "
                            + report.indexes().scans() + " index scans",
                    "The table's relfrozenxid is too far in the past.");
        }
        if (report.pages().removed() > 0) {
            say("table \"" + table.name() + "\": truncated " + report.pages().total() + " to "
                    + report.pages().remaining() + " pages");
        }
        say("finished vacuuming " + describe(done));
        if (tuning.isLogged(Duration.ofNanos(System.nanoTime() - started))) {
            LOG.info("automatic {} of table {}", report.aggressive() ? "aggressive vacuum" : "vacuum", describe(done));
        }
    }

    private void warnIfHeldBack() {
        TransactionManager manager = context.engine().transactions();
        if (manager.nextXid() - manager.horizon() > context.settings().get(VacuumSettings.AUTOVACUUM_FREEZE_MAX_AGE)) {
            warn("oldest xmin is far in the past", "Close open transactions soon to avoid wraparound problems.");
        }
    }

    private void warn(String message, String detail) {
        LOG.warn("{}", message);
        context.notice(new Notice(Notice.Severity.WARNING, SqlState.WARNING, message, detail));
    }

    private VacuumOptions options(RelationFigures figures, VacuumProgress progress) {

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
        if (table.relation().isBuiltIn() || table.kind().isSideTable()) {
            return List.of();
        }
        if (table.kind() != RelationKind.TOAST) {
            return List.of(table.lockTag());
        }
        TableDefinition owner = Tables.toastOwner(table, context);
        return owner == null || owner.relation().kind().isSideTable()
                ? List.of()
                : List.of(
                        table.lockTag(),
                        new LockTag.Relation(context.catalog().database().oid(), owner.oid()));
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

    private String describe(Maintenance.Vacuumed done) {
        StringJoiner lines = new StringJoiner("\n");
        lines.add("\"" + name + "\": index scans: " + done.table().indexes().scans());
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

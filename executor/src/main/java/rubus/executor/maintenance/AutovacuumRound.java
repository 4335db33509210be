package rubus.executor.maintenance;

import static rubus.catalog.function.FunctionContext.COORDINATOR;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_ANALYZE_SCALE_FACTOR;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_ANALYZE_THRESHOLD;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_USER_TABLES;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_VACUUM_INSERT_SCALE_FACTOR;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_VACUUM_INSERT_THRESHOLD;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_VACUUM_SCALE_FACTOR;
import static rubus.catalog.setting.VacuumSettings.AUTOVACUUM_VACUUM_THRESHOLD;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationFigures;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.storage.lock.LockMode;
import rubus.storage.table.TableActivity.Counter;
import rubus.storage.transaction.TransactionManager;

/// Decides which tables of a database autovacuum must attend to, by PostgreSQL's thresholds, and attends to them.
///
/// Rows are counted over all segments. A table whose oldest segment nears wraparound is vacuumed whatever is turned
/// off.
public final class AutovacuumRound {
    /// What is due on one table. A forced vacuum prevents wraparound, and so must not give way to other sessions.
    public record Job(Relation table, boolean vacuum, boolean analyze, boolean forced) {
        public String describe() {
            return (vacuum ? "VACUUM " : "")
                    + (analyze ? "ANALYZE " : "")
                    + table.qualifiedName()
                    + (forced ? " (to prevent wraparound)" : "");
        }
    }

    private final CommandContext context;
    private final VacuumMonitor monitor;

    AutovacuumRound(CommandContext context, VacuumMonitor monitor) {
        this.context = context;
        this.monitor = monitor;
    }

    /// What is due now, the forced vacuums first.
    public List<Job> jobs() {
        return Tables.stored(context).stream()
                .flatMap(relation -> Stream.ofNullable(context.catalog().describe(relation.oid())))
                .map(this::jobFor)
                .filter(job -> job.vacuum || job.analyze)
                .sorted(Comparator.comparing(job -> !job.forced))
                .toList();
    }

    /// Does a job, unless its table is busy and it can wait for another round.
    public void run(Job job) {
        TableDescriptor table = context.catalog().describe(job.table.oid());
        if (table != null) {
            monitor.unlessClaimed(table.lockTag(), () -> {
                if (job.forced || context.transaction().tryLock(table.lockTag(), LockMode.SHARE_UPDATE_EXCLUSIVE)) {
                    runIfStillDue(job);
                }
            });
        }
    }

    public void finish() {
        new CatalogEditor(context).advanceDatabaseAge();
    }

    /// Another worker or a user may have done the job since it was listed.
    private void runIfStillDue(Job listed) {
        TableDescriptor table = context.catalog().table(listed.table.oid(), LockMode.SHARE_UPDATE_EXCLUSIVE);
        if (table == null) {
            return;
        }
        Job due = jobFor(table);
        if (due.vacuum) {
            new TableVacuum(table, Chores.ofAutovacuum(), context).run(monitor);
        }
        if (due.analyze) {
            new TableAnalysis(table, table.liveColumns(), Chores.ofAutovacuum(), context).run();
        }
    }

    /// The figures are read from the catalog, because the descriptors of built-in tables have none.
    private Job jobFor(TableDescriptor table) {
        Settings settings = context.settings();
        Tuning tuning = Tuning.of(table, context, true);
        RelationFigures figures = new CatalogEditor(context)
                .figures(table.oid()).values().stream()
                        .reduce(RelationFigures::plus)
                        .orElse(RelationFigures.UNKNOWN);
        TransactionManager manager = context.engine().transactions();
        boolean forced = figures.frozenXid() != 0
                && manager.nextXid() - manager.widen(figures.frozenXid()) > tuning.forcingAge();
        boolean enabled = settings.get(AUTOVACUUM) && tuning.autovacuumIsEnabled();
        boolean builtIn = table.relation().isBuiltIn();
        double rows = figures.rows()
                * table.storage().shardsToRead(COORDINATOR).size()
                / table.storage().shards(COORDINATOR).size();
        boolean untidy = count(table, Counter.DEAD)
                        > tuning.threshold(AUTOVACUUM_VACUUM_THRESHOLD, AUTOVACUUM_VACUUM_SCALE_FACTOR, rows)
                || count(table, Counter.INSERTED_SINCE_VACUUM)
                        > tuning.threshold(
                                AUTOVACUUM_VACUUM_INSERT_THRESHOLD, AUTOVACUUM_VACUUM_INSERT_SCALE_FACTOR, rows)
                || table.storage().shards(FunctionContext.COORDINATOR).stream()
                        .anyMatch(shard -> shard.table().isFragmented());
        boolean stale = count(table, Counter.CHANGED_SINCE_ANALYZE)
                > tuning.threshold(AUTOVACUUM_ANALYZE_THRESHOLD, AUTOVACUUM_ANALYZE_SCALE_FACTOR, rows);
        return new Job(
                table.relation(),
                forced || (enabled && untidy && (builtIn || settings.get(AUTOVACUUM_USER_TABLES))),
                enabled && stale && !builtIn && table.kind().storesRows(),
                forced);
    }

    private static double count(TableDescriptor table, Counter counter) {
        return (double) Tables.count(table, COORDINATOR, counter);
    }
}

package rubus.executor.maintenance;

import java.util.List;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.system.Access;
import rubus.executor.command.LockCommand;
import rubus.executor.command.common.CommandContext;
import rubus.executor.syntax.tree.Maintenance;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// One server's way into maintenance: its commands, autovacuum's work, and the views of both.
public final class MaintenanceCommands implements Plugin {
    private final VacuumMonitor monitor = new VacuumMonitor();

    @Override
    public List<SystemRelation> relations() {
        return MaintenanceViews.all(monitor);
    }

    @Override
    public List<Class<?>> functions() {
        return List.of(ActivityFunctions.class, BackupFunctions.class);
    }

    /// Carries out a command and returns its tag.
    public String execute(Maintenance command, CommandContext context) {
        return switch (command) {
            case Maintenance.Vacuum vacuum -> {
                new VacuumCommand(Chores.ofVacuum(vacuum.options()), context, monitor).run(vacuum.tables());
                yield "VACUUM";
            }
            case Maintenance.Analyze analyze -> {
                new VacuumCommand(Chores.ofAnalyze(analyze.options()), context, monitor).run(analyze.tables());
                yield "ANALYZE";
            }
            case Maintenance.Cluster cluster -> {
                ClusterCommand.run(cluster, context);
                yield "CLUSTER";
            }
            case Maintenance.Reindex reindex -> {
                new ReindexCommand(reindex, context).run();
                yield "REINDEX";
            }
            case Maintenance.Checkpoint _ -> {
                if (!Access.of(context).inherits(PredefinedRole.CHECKPOINT)) {
                    throw new SqlException(
                            SqlState.INSUFFICIENT_PRIVILEGE,
                            "must be superuser or have privileges of pg_checkpoint to do CHECKPOINT");
                }
                context.engine().checkpoint();
                yield "CHECKPOINT";
            }
            case Maintenance.Lock lock -> LockCommand.execute(lock, context);
        };
    }

    public AutovacuumRound autovacuumRound(CommandContext context) {
        return new AutovacuumRound(context, monitor);
    }
}

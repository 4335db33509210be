package rubus.executor.maintenance;

import static rubus.storage.error.SqlState.DUPLICATE_COLUMN;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.lock.LockMode.ACCESS_EXCLUSIVE;
import static rubus.storage.lock.LockMode.SHARE_UPDATE_EXCLUSIVE;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.executor.command.common.CommandContext;
import rubus.executor.maintenance.Chores.Flag;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Maintenance.TableColumns;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;

/// VACUUM and ANALYZE: finds the tables, and locks each in turn for its chores.
final class VacuumCommand {
    private record Target(Relation relation, List<Identifier> columns, boolean named) {}

    private final Chores chores;
    private final CommandContext context;
    private final VacuumMonitor monitor;

    /// Whether each table gets a transaction of its own.
    private boolean commits;

    VacuumCommand(Chores chores, CommandContext context, VacuumMonitor monitor) {
        this.chores = chores;
        this.context = context;
        this.monitor = monitor;
    }

    void run(List<TableColumns> tables) {
        if (chores.has(Flag.VACUUM)) {
            context.requireOutsideBlock("VACUUM");
        }
        if (!chores.has(Flag.ANALYZE)
                && tables.stream().anyMatch(table -> !table.columns().isEmpty())) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "ANALYZE option must be specified when a column list is provided");
        }
        List<Target> targets = chores.has(Flag.ONLY_DATABASE_STATS)
                ? List.of()
                : targets(tables).stream().filter(this::isPermitted).toList();
        commits = chores.has(Flag.VACUUM) || (targets.size() > 1 && !context.isInBlock());
        for (Target target : targets) {
            if (chores.has(Flag.VACUUM)) {
                vacuum(target);
            }
            if (chores.has(Flag.ANALYZE)) {
                analyze(target);
            }
        }
        if (chores.has(Flag.VACUUM) && !chores.has(Flag.SKIP_DATABASE_STATS)) {
            context.commitAndBegin();
            new CatalogEditor(context).advanceDatabaseAge();
        }
    }

    private List<Target> targets(List<TableColumns> tables) {
        if (tables.isEmpty()) {
            return Tables.stored(context).stream()
                    .filter(relation -> relation.kind().storesRows())
                    .map(relation -> new Target(relation, List.of(), false))
                    .toList();
        }
        List<Target> targets = new ArrayList<>();
        for (TableColumns table : tables) {
            Relation relation = Tables.find(table.table(), context);
            if (relation.kind().storesRows() || relation.kind().isDependent()) {
                addWithPartitions(new Target(relation, table.columns(), true), targets);
            } else {
                context.notice(Notice.warning(
                        SqlState.WARNING,
                        "skipping \"" + relation.name() + "\" --- cannot "
                                + (chores.has(Flag.VACUUM) ? "vacuum" : "analyze")
                                + " non-tables or special system tables"));
            }
        }
        return targets;
    }

    private void addWithPartitions(Target target, List<Target> targets) {
        targets.add(target);
        TableDescriptor table = context.catalog().describe(target.relation.oid());
        for (PartitionMap.Member member : (table == null ? PartitionMap.EMPTY : table.partitions()).members()) {
            Relation partition = context.catalog().relation(member.oid());
            if (partition != null) {
                addWithPartitions(new Target(partition, target.columns, false), targets);
            }
        }
    }

    private boolean isPermitted(Target target) {
        Access access = Access.of(context);
        boolean isShared = context.catalog().databaseOf(target.relation.oid()) == RelationFile.SHARED_DATABASE;
        if (access.owns(target.relation) || (!isShared && access.inherits(PredefinedRole.DATABASE_OWNER))) {
            return true;
        }
        String who = isShared
                ? "superuser"
                : target.relation.isBuiltIn() ? "superuser or database owner" : "table or database owner";
        context.notice(Notice.warning(
                SqlState.WARNING,
                "skipping \"" + target.relation.name() + "\" --- only " + who + " can "
                        + (chores.has(Flag.VACUUM) ? "vacuum" : "analyze") + " it"));
        return false;
    }

    private void vacuum(Target target) {
        boolean rewrites = chores.has(Flag.FULL) && (target.named || !target.relation.isBuiltIn());
        TableDescriptor table = open(target, rewrites ? ACCESS_EXCLUSIVE : SHARE_UPDATE_EXCLUSIVE, "vacuum");
        if (table == null) {
            return;
        }
        if (rewrites) {
            TableRewrite.run(table, null, chores.has(Flag.VERBOSE), context);
            return;
        }
        if (chores.has(Flag.PROCESS_MAIN)) {
            new TableVacuum(table, chores, context).run(monitor);
        }
        table.definition().sides().forEach(side -> vacuum(new Target(side.relation(), List.of(), false)));
        TableDefinition toast = table.definition().toast();
        if (toast != null && chores.has(Flag.PROCESS_TOAST)) {
            vacuum(new Target(toast.relation(), List.of(), false));
        }
    }

    private void analyze(Target target) {
        TableDescriptor table = open(target, SHARE_UPDATE_EXCLUSIVE, "analyze");
        if (table == null || table.kind().isDependent()) {
            return;
        }
        List<ColumnDescriptor> columns = new ArrayList<>();
        for (Identifier name : target.columns) {
            ColumnDescriptor column = table.requireColumn(name.name());
            if (columns.contains(column)) {
                throw new SqlException(
                        DUPLICATE_COLUMN,
                        "column \"" + column.name() + "\" of relation \"" + table.name() + "\" appears more than once");
            }
            columns.add(column);
        }
        new TableAnalysis(table, columns.isEmpty() ? table.liveColumns() : columns, chores, context).run();
    }

    /// The table, locked in a new transaction if that is allowed; null if it is gone, busy or has no storage.
    private @Nullable TableDescriptor open(Target target, LockMode mode, String verb) {
        Relation relation = target.relation;
        if (commits) {
            context.commitAndBegin();
        }
        if (chores.has(Flag.SKIP_LOCKED) && !Tables.tryLock(relation, mode, context)) {
            warnOfSkipping(target, verb, SqlState.LOCK_NOT_AVAILABLE, "lock not available");
            return null;
        }
        TableDescriptor table = context.catalog().table(relation.oid(), mode);
        if (table == null) {
            warnOfSkipping(target, verb, SqlState.UNDEFINED_TABLE, "relation no longer exists");
        }
        return table != null && table.definition().fileNode() != 0 && !(table.isPartitioned() && verb.equals("analyze"))
                ? table
                : null;
    }

    private void warnOfSkipping(Target target, String verb, SqlState state, String reason) {
        if (target.named) {
            context.notice(
                    Notice.warning(state, "skipping " + verb + " of \"" + target.relation.name() + "\" --- " + reason));
        }
    }
}

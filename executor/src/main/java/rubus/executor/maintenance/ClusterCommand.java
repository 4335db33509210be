package rubus.executor.maintenance;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;
import static rubus.storage.lock.LockMode.ACCESS_EXCLUSIVE;
import static rubus.storage.lock.LockMode.SHARE_UPDATE_EXCLUSIVE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ResourceSettings;
import rubus.catalog.system.Access;
import rubus.executor.command.common.CommandContext;
import rubus.executor.syntax.tree.Maintenance;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;

/// CLUSTER: rewrites a table in the order of an index, or sorts one that has an order of its own. With no
/// table, it does so for every table that has been clustered on an index or has such an order.
final class ClusterCommand {
    private ClusterCommand() {}

    static void run(Maintenance.Cluster command, CommandContext context) {
        boolean verbose = Chores.isVerbose(command.options(), "CLUSTER");
        if (command.table() != null) {
            Relation named = Tables.find(command.table(), context);
            Access.of(context).requireOwner(named);
            TableDefinition definition = context.catalog().definition(named.oid());
            if (definition != null && definition.partitioning().key() != null) {
                throw SqlException.notSupported("clustering a partitioned table")
                        .hint("Cluster its partitions.");
            }
            if (command.index() == null && clusterInOwnOrder(named, verbose, context)) {
                return;
            }
            TableDescriptor table = Tables.lock(command.table(), ACCESS_EXCLUSIVE, context);
            TableRewrite.run(table, orderOf(table, command.index(), context), verbose, context);
            return;
        }
        context.requireOutsideBlock("CLUSTER");
        for (Relation relation :
                Tables.stored(context).stream().filter(Access.of(context)::owns).toList()) {
            if (clusterInOwnOrder(relation, verbose, context)) {
                context.commitAndBegin();
            } else if (clusteredIndex(context.catalog().definition(relation.oid())) != null) {
                context.commitAndBegin();
                TableDescriptor table = context.catalog().table(relation.oid(), ACCESS_EXCLUSIVE);
                IndexDescriptor order = table == null ? null : clusteredIndex(table.definition());
                if (table != null && order != null) {
                    TableRewrite.run(table, order, verbose, context);
                }
            }
        }
    }

    /// Returns false if the table has no such order. Readers and writers go on meanwhile.
    private static boolean clusterInOwnOrder(Relation relation, boolean verbose, CommandContext context) {
        if (!relation.kind().storesRows() || !hasOwnOrder(context.catalog().describe(relation.oid()))) {
            return false;
        }
        TableDescriptor table = context.catalog().table(relation.oid(), SHARE_UPDATE_EXCLUSIVE);
        if (table == null || !hasOwnOrder(table)) {
            return false;
        }
        context.requireNotInUse(table.oid(), table.name(), "CLUSTER");
        MemoryBudget memory = new MemoryBudget(context.settings().get(ResourceSettings.WORK_MEM));
        Workspace workspace = new Workspace(memory, context.engine().temporaryFiles(), context.cancellation());
        long rows = rubus.storage.relation.Maintenance.cluster(
                context.transaction(), table.storage(), context.segment(), workspace);
        if (verbose) {
            context.notice(Notice.info("\"" + relation.qualifiedName() + "\": sorted " + rows + " rows"));
        }
        return true;
    }

    private static boolean hasOwnOrder(@Nullable TableDescriptor table) {
        return table != null
                && table.hasStorage()
                && table.storage()
                        .shards(FunctionContext.COORDINATOR)
                        .getFirst()
                        .table()
                        .hasOwnOrder();
    }

    private static IndexDescriptor orderOf(TableDescriptor table, @Nullable String name, CommandContext context) {
        IndexDescriptor index = name == null ? clusteredIndex(table.definition()) : named(table, name, context);
        if (index == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "there is no previously clustered index for table \"" + table.name() + "\"");
        }
        if (!index.isValid()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot cluster on invalid index \"" + index.name() + "\"");
        }
        return index;
    }

    private static IndexDescriptor named(TableDescriptor table, String name, CommandContext context) {
        Relation relation = context.catalog().relation(table.namespace().name(), name);
        if (relation == null) {
            throw new SqlException(
                    UNDEFINED_OBJECT, "index \"" + name + "\" for table \"" + table.name() + "\" does not exist");
        }
        IndexDescriptor index = table.index(relation.oid());
        if (index == null) {
            throw new SqlException(
                    WRONG_OBJECT_TYPE, "\"" + name + "\" is not an index for table \"" + table.name() + "\"");
        }
        return index;
    }

    private static @Nullable IndexDescriptor clusteredIndex(@Nullable TableDefinition table) {
        return table == null
                ? null
                : table.indexes().stream()
                        .filter(IndexDescriptor::clustered)
                        .findFirst()
                        .orElse(null);
    }
}

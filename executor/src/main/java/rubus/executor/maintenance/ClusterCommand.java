package rubus.executor.maintenance;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;
import static rubus.storage.lock.LockMode.ACCESS_EXCLUSIVE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.IndexDescriptor;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.command.CommandContext;
import rubus.executor.syntax.tree.Maintenance;
import rubus.storage.error.SqlException;

/// CLUSTER: rewrites a table in the order of an index, or every table that has been clustered before.
final class ClusterCommand {
    private ClusterCommand() {}

    static void run(Maintenance.Cluster command, CommandContext context) {
        boolean verbose = Chores.isVerbose(command.options(), "CLUSTER");
        if (command.table() != null) {
            TableDescriptor table = Tables.lock(command.table(), ACCESS_EXCLUSIVE, context);
            TableRewrite.run(table, orderOf(table, command.index(), context), verbose, context);
            return;
        }
        context.requireOutsideBlock("CLUSTER");
        for (Relation relation : Tables.stored(context)) {
            if (clusteredIndex(context.catalog().definition(relation.oid())) != null) {
                context.commitAndBegin();
                TableDescriptor table = context.catalog().table(relation.oid(), ACCESS_EXCLUSIVE);
                IndexDescriptor order = table == null ? null : clusteredIndex(table.definition());
                if (table != null && order != null) {
                    TableRewrite.run(table, order, verbose, context);
                }
            }
        }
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

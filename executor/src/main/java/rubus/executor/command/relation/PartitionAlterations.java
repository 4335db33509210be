package rubus.executor.command.relation;

import java.util.List;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.ConstraintDescriptor;
import rubus.catalog.schema.PartitionKey;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.executor.command.common.CommandContext;
import rubus.executor.syntax.tree.AlterAction;
import rubus.executor.syntax.tree.Constraint;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// What the actions of ALTER TABLE mean in a tree of partitions: which are refused, and which are repeated on each
/// partition. [Inheritance] passes on the rest.
///
/// @param only whether the statement leaves the table's partitions out
record PartitionAlterations(boolean only, LockMode mode, CommandContext context) {
    /// Checks an action, and returns the tables below `table` that it is to be repeated on.
    List<TableDescriptor> reach(TableDescriptor table, AlterAction action) {
        if (table.isPartition()) {
            checkOnPartition(table, action);
        }
        if (!table.isPartitioned()) {
            return List.of();
        }
        if (only && !table.partitions().members().isEmpty()) {
            checkWithOnly(table, action);
        }
        checkOnParent(table, action);
        if (only || !(isRepeated(action) || isPassedOn(action))) {
            return List.of();
        }
        List<TableDescriptor> below = below(table);
        below.forEach(each -> Access.of(context).requireOwner(each.relation()));
        return isRepeated(action) ? below : List.of();
    }

    private List<TableDescriptor> below(TableDescriptor table) {
        List<TableDescriptor> below = PartitionTree.family(table, mode, context.catalog()).stream()
                .skip(1)
                .toList();
        below.forEach(each -> context.requireNotInUse(each.oid(), each.name(), "ALTER TABLE"));
        return below;
    }

    private static boolean isRepeated(AlterAction action) {
        return switch (action) {
            case AlterAction.SetDefault _,
                    AlterAction.SetNotNull _,
                    AlterAction.SetType _,
                    AlterAction.SetStorage _,
                    AlterAction.SetStatistics _,
                    AlterAction.RenameColumn _,
                    AlterAction.SetExpression _,
                    AlterAction.DropExpression _,
                    AlterAction.SetDistribution _ -> true;
            default -> false;
        };
    }

    /// Whether the partitions change too, though the action is not repeated on them.
    private static boolean isPassedOn(AlterAction action) {
        return switch (action) {
            case AlterAction.AddColumn _,
                    AlterAction.DropColumn _,
                    AlterAction.AddConstraint _,
                    AlterAction.DropConstraint _,
                    AlterAction.RenameConstraint _,
                    AlterAction.ValidateConstraint _ -> true;
            default -> false;
        };
    }

    private void checkOnPartition(TableDescriptor table, AlterAction action) {
        switch (action) {
            case AlterAction.AddColumn _ ->
                throw new SqlException(SqlState.WRONG_OBJECT_TYPE, "cannot add column to a partition");
            case AlterAction.DropColumn drop -> refuseInherited(table, drop.column(), "drop");
            case AlterAction.SetType change -> refuseInherited(table, change.column(), "alter");
            case AlterAction.RenameColumn rename -> refuseInherited(table, rename.column(), "rename");
            case AlterAction.DropExpression _ ->
                throw invalid("cannot drop generation expression from inherited column");
            case AlterAction.SetNotNull(String column, boolean notNull)
            when !notNull && table.column(column) != null -> {
                if (PartitionTree.ancestors(table, context.catalog())
                        .getFirst()
                        .requireColumn(column)
                        .notNull()) {
                    throw invalid("column \"" + column + "\" is marked NOT NULL in parent table");
                }
            }
            case AlterAction.DropConstraint drop
            when isInherited(table, drop.name()) ->
                throw invalid(
                        "cannot drop inherited constraint \"" + drop.name() + "\" of relation \"" + table.name() + '"');
            case AlterAction.RenameConstraint rename
            when isInherited(table, rename.name())
                    && table.definition().constraint(rename.name()) instanceof ConstraintDescriptor.Check ->
                throw invalid("cannot rename inherited constraint \"" + rename.name() + '"');
            case AlterAction.AlterConstraint change
            when isInherited(table, change.name()) ->
                throw new SqlException(
                        SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                        "cannot alter constraint \"" + change.name() + "\" on relation \"" + table.name() + '"');
            default -> {}
        }
    }

    private void checkWithOnly(TableDescriptor table, AlterAction action) {
        switch (action) {
            case AlterAction.AddColumn _ -> throw invalid("column must be added to child tables too");
            case AlterAction.DropColumn _ -> throw withOnly("drop column");
            case AlterAction.SetType change ->
                throw invalid(
                        "type of inherited column \"" + change.column() + "\" must be changed in child tables too");
            case AlterAction.RenameColumn rename ->
                throw invalid("inherited column \"" + rename.column() + "\" must be renamed in child tables too");
            case AlterAction.DropExpression _ ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "ALTER TABLE / DROP EXPRESSION must be applied to child tables too");
            case AlterAction.DropConstraint _ -> throw withOnly("remove constraint");
            case AlterAction.SetNotNull(String column, boolean notNull) -> {
                if (!notNull) {
                    throw withOnly("remove constraint");
                }
                if (below(table).stream()
                        .anyMatch(each -> !each.requireColumn(column).notNull())) {
                    throw invalid("constraint must be added to child tables too");
                }
            }
            case AlterAction.AddConstraint(Constraint.Check _) ->
                throw invalid("constraint must be added to child tables too");
            case AlterAction.AddConstraint(Constraint.Reference reference) ->
                throw new SqlException(
                        SqlState.WRONG_OBJECT_TYPE,
                        "cannot use ONLY for foreign key on partitioned table \"" + table.name()
                                + "\" referencing relation \""
                                + reference.parent().name() + '"');
            default -> {}
        }
    }

    private void checkOnParent(TableDescriptor table, AlterAction action) {
        switch (action) {
            case AlterAction.DropColumn drop -> refuseKeyColumn(table, drop.column(), "drop");
            case AlterAction.SetType change -> refuseKeyColumn(table, change.column(), "alter");
            case AlterAction.AddColumn add
            when add.column().identity() != null
                    && !table.partitions().members().isEmpty() ->
                throw invalid("cannot recursively add identity column to table that has child tables");
            case AlterAction.AddConstraint(Constraint.Key key)
            when key.existingIndex() != null ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED,
                        "ALTER TABLE / ADD CONSTRAINT USING INDEX is not supported on partitioned tables");
            case AlterAction.ClusterOn _ ->
                throw new SqlException(
                        SqlState.FEATURE_NOT_SUPPORTED, "cannot mark index clustered in partitioned table");
            default -> {}
        }
    }

    private void refuseKeyColumn(TableDescriptor table, String name, String verb) {
        for (TableDescriptor each : PartitionTree.family(table, mode, context.catalog())) {
            ColumnDescriptor column = each.column(name);
            PartitionKey key = each.partitioning().key();
            if (column != null && key != null && key.columns().contains(column.index())) {
                throw invalid("cannot " + verb + " column \"" + name
                        + "\" because it is part of the partition key of relation \"" + each.name() + '"');
            }
        }
    }

    private static void refuseInherited(TableDescriptor table, String column, String verb) {
        if (table.column(column) != null) {
            throw invalid("cannot " + verb + " inherited column \"" + column + '"');
        }
    }

    private static boolean isInherited(TableDescriptor table, String name) {
        ConstraintDescriptor constraint = table.definition().constraint(name);
        return constraint != null && table.partitioning().originOf(constraint.oid()) != 0;
    }

    private static SqlException withOnly(String change) {
        return invalid("cannot " + change + " from only the partitioned table when partitions exist")
                .hint("Do not specify the ONLY keyword.");
    }

    private static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_TABLE_DEFINITION, message);
    }
}

package rubus.executor.command;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.HashSet;
import java.util.Set;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.PartitionMap;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.schema.ViewQuery;
import rubus.catalog.system.Access;
import rubus.catalog.system.Dependencies;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.Maintenance;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;

/// LOCK TABLE.
public final class LockCommand {
    private LockCommand() {}

    /// Takes the locks, and returns the command tag.
    public static String execute(Maintenance.Lock statement, CommandContext context) {
        LockMode mode = LockMode.valueOf(statement.level().name());
        for (QualifiedName name : statement.tables()) {
            Relation relation = new Targets(context)
                    .require(
                            name,
                            mode,
                            !statement.nowait(),
                            found -> Access.of(context).require(found, sufficientFor(mode)));
            if (relation.kind() != RelationKind.TABLE && relation.kind() != RelationKind.VIEW) {
                throw new SqlException(WRONG_OBJECT_TYPE, "cannot lock relation \"" + relation.name() + "\"")
                        .detail(relation.kind().notSupportedDetail());
            }
            if (!name.only() || relation.kind() == RelationKind.VIEW) {
                lockBelow(relation, mode, !statement.nowait(), new HashSet<>(), context);
            }
        }
        return "LOCK TABLE";
    }

    /// Locks a table's partitions, or the tables and views that a view reads.
    private static void lockBelow(
            Relation relation, LockMode mode, boolean wait, Set<Integer> seen, CommandContext context) {
        Catalog catalog = context.catalog();
        for (PartitionMap.Member member :
                requireNonNull(catalog.describe(relation.oid())).partitions().members()) {
            Relation partition = requireNonNull(catalog.relation(member.oid()));
            catalog.lock(partition.namespace().name(), partition.name(), mode, wait);
            lockBelow(partition, mode, wait, seen, context);
        }
        if (relation.kind() != RelationKind.VIEW || relation.isBuiltIn() || !seen.add(relation.oid())) {
            return;
        }
        TableDefinition view = requireNonNull(catalog.definition(relation.oid()));
        ViewQuery query = requireNonNull(view.view());
        int role = ViewQuery.SECURITY_INVOKER.valueIn(view.options(), false) ? context.roleOid() : relation.owner();
        for (int oid : new Dependencies(context).relationsReadBy(query)) {
            Relation read = requireNonNull(catalog.relation(oid));
            if (read.kind() == RelationKind.TABLE || read.kind() == RelationKind.VIEW) {
                Privileges held = Access.of(context).allowance(role, read).privileges();
                if (!held.overlaps(Privileges.of(sufficientFor(mode)))) {
                    throw Access.denied(read.kind().noun(), read.name());
                }
                catalog.lock(read.namespace().name(), read.name(), mode, wait);
                lockBelow(read, mode, wait, seen, context);
            }
        }
    }

    private static Privilege[] sufficientFor(LockMode mode) {
        return switch (mode) {
            case ACCESS_SHARE -> new Privilege[] {Privilege.SELECT};
            case ROW_EXCLUSIVE ->
                new Privilege[] {Privilege.INSERT, Privilege.UPDATE, Privilege.DELETE, Privilege.TRUNCATE};
            default -> new Privilege[] {Privilege.UPDATE, Privilege.DELETE, Privilege.TRUNCATE};
        };
    }
}

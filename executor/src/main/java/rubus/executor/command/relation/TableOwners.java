package rubus.executor.command.relation;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.system.Access;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.PrivilegeEditor;
import rubus.executor.command.common.CommandContext;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;

/// Gives a relation a new owner, together with all that must have the same one.
public record TableOwners(CommandContext context) {
    /// `OWNER TO`, for a relation that the current role owns.
    public void change(Relation relation, Role owner) {
        if (relation.owner() == owner.oid()) {
            return;
        }
        if (relation.kind() == RelationKind.INDEX) {
            context.notice(Notice.warning(
                    SqlState.WRONG_OBJECT_TYPE, "cannot change owner of index \"" + relation.name() + "\""));
            return;
        }
        if (isLinkedSequence(relation)) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot change owner of sequence \"" + relation.name() + "\"")
                    .detail("It is linked to a table.");
        }
        requireMayGive(owner, relation.namespace(), context);
        transfer(relation.oid(), owner);
    }

    /// Fails unless the current role could have created the object as its new owner.
    public static void requireMayGive(Role owner, @Nullable Namespace schema, FunctionContext context) {
        Access access = Access.of(context);
        access.requireMember(owner);
        if (schema != null
                && !access.isSuperuser()
                && !access.allowance(owner.oid(), Securable.SCHEMA, schema.oid())
                        .privileges()
                        .contains(Privilege.CREATE)) {
            throw Access.denied("schema", schema.name());
        }
    }

    /// Whether a relation is a sequence that belongs to a column, and so follows its table.
    public boolean isLinkedSequence(Relation relation) {
        return relation.kind() == RelationKind.SEQUENCE
                && new Dependencies(context)
                        .of(ObjectAddress.ofRelation(relation.oid())).stream()
                                .anyMatch(each -> each.referenced().column() != 0);
    }

    /// Makes no checks.
    public void transfer(int oid, Role owner) {
        TableDescriptor table = context.catalog().table(oid, LockMode.ACCESS_EXCLUSIVE);
        if (table != null) {
            PrivilegeEditor editor = new PrivilegeEditor(context);
            table.definition()
                    .relations()
                    .forEach(each -> editor.change(
                            each.kind().securable(), each.oid(), protection -> protection.ownedBy(owner.oid())));
            new Dependencies(context)
                    .sequencesOwnedBy(ObjectAddress.ofRelation(oid))
                    .forEach(sequence -> transfer(sequence, owner));
        }
    }
}

package rubus.executor.access;

import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_GRANT_OPERATION;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.Membership;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.Role;
import rubus.catalog.system.Access;
import rubus.catalog.system.RoleEditor;
import rubus.executor.command.common.RoleNames;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.RoleName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// GRANT and REVOKE of roles.
final class Memberships {
    private final AccessContext context;
    private final Access access;
    private final RoleEditor editor;

    Memberships(AccessContext context) {
        this.context = context;
        this.access = Access.of(context);
        this.editor = new RoleEditor(context);
    }

    void change(AccessControl.ChangeMembership statement) {
        int grantor = statement.grantor() == null
                ? context.roleOid()
                : RoleNames.find(statement.grantor(), context).oid();
        for (RoleName name : statement.roles()) {
            Role role = RoleNames.find(name, context);
            if (statement.grants()) {
                add(role, statement.members(), statement.adminOption(), grantor);
            } else {
                remove(role, statement.members(), statement.adminOption());
            }
        }
    }

    void add(Role role, List<RoleName> members, boolean admin, int grantor) {
        requireAdministrator(role);
        if (role.oid() == PredefinedRole.DATABASE_OWNER.oid()) {
            throw new SqlException(
                    INVALID_GRANT_OPERATION, "role \"" + role.name() + "\" cannot have explicit members");
        }
        if (grantor != context.roleOid()) {
            access.requireSuperuser("set grantor");
        }
        for (RoleName name : members) {
            Role member = RoleNames.find(name, context);
            if (member.oid() == PredefinedRole.DATABASE_OWNER.oid()) {
                throw new SqlException(
                        INVALID_GRANT_OPERATION, "role \"" + member.name() + "\" cannot be a member of any role");
            }
            if (access.roles().reachedFrom(role.oid(), false, 0).contains(member.oid())) {
                throw new SqlException(
                        INVALID_GRANT_OPERATION,
                        "role \"" + role.name() + "\" is a member of role \"" + member.name() + "\"");
            }
            Membership old = find(role, member);
            if (old != null && (old.admin() || !admin)) {
                context.notice(Notice.notice(
                        "role \"" + member.name() + "\" is already a member of role \"" + role.name() + "\""));
                continue;
            }
            if (old != null) {
                editor.remove(old);
            }
            editor.add(new Membership(role.oid(), member.oid(), grantor, admin));
        }
    }

    private void remove(Role role, List<RoleName> members, boolean onlyAdminOption) {
        requireAdministrator(role);
        for (RoleName name : members) {
            Role member = RoleNames.find(name, context);
            Membership old = find(role, member);
            if (old == null) {
                context.notice(Notice.warning(
                        SqlState.WARNING,
                        "role \"" + member.name() + "\" is not a member of role \"" + role.name() + "\""));
                continue;
            }
            editor.remove(old);
            if (onlyAdminOption) {
                editor.add(new Membership(old.role(), old.member(), old.grantor(), false));
            }
        }
    }

    private @Nullable Membership find(Role role, Role member) {
        return access.roles().membershipsOf(member.oid()).stream()
                .filter(each -> each.role() == role.oid())
                .findFirst()
                .orElse(null);
    }

    private void requireAdministrator(Role role) {
        if (role.superuser()) {
            access.requireSuperuser("alter superusers");
        } else if (!access.may(Role.Attribute.CREATEROLE) && !access.administers(context.roleOid(), role.oid())) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "must have admin option on role \"" + role.name() + "\"");
        }
    }
}

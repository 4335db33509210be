package rubus.executor.command.common;

import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Role;
import rubus.catalog.system.Access;
import rubus.catalog.system.RoleEditor;
import rubus.executor.syntax.tree.RoleName;

/// Finds the roles that statements name.
public final class RoleNames {
    private RoleNames() {}

    public static Role find(RoleName role, FunctionContext context) {
        return Access.of(context)
                .roles()
                .require(
                        switch (role.kind()) {
                            case NAMED, PUBLIC -> role.name();
                            case CURRENT_USER -> context.user();
                            case SESSION_USER -> context.sessionUser();
                        });
    }

    /// Finds a role that an object is about to mention, and keeps it from being dropped meanwhile.
    public static Role pin(RoleName role, FunctionContext context) {
        return RoleEditor.pin(context, find(role, context).oid());
    }
}

package rubus.catalog.generated;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.Role;

/// The views that present roles by name.
final class SchemaViews {
    private static final String HIDDEN_PASSWORD = "********";

    static final List<SystemRelation> ALL = List.of(
            SystemRelation.view(
                    12000,
                    "pg_roles",
                    """
                    rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool, rolcanlogin bool,
                    rolreplication bool, rolconnlimit int4, rolpassword text, rolvaliduntil timestamptz,
                    rolbypassrls bool, rolconfig text[], oid oid""",
                    (context, _) -> context.catalog().roles().stream().map(SchemaViews::role)),
            SystemRelation.view(
                    12014,
                    "pg_user",
                    """
                    usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool, usebypassrls bool,
                    passwd text, valuntil timestamptz, useconfig text[]""",
                    (context, _) -> context.catalog().roles().stream()
                            .filter(Role::canLogin)
                            .map(SchemaViews::user)));

    private SchemaViews() {}

    private static @Nullable Object[] role(Role role) {
        boolean all = role.superuser();
        return new @Nullable Object[] {
            role.name(), all, true, all, all, role.canLogin(), all, -1, HIDDEN_PASSWORD, null, all, null, role.oid()
        };
    }

    private static @Nullable Object[] user(Role role) {
        boolean all = role.superuser();
        return new @Nullable Object[] {role.name(), role.oid(), all, all, all, all, HIDDEN_PASSWORD, null, null};
    }
}

package rubus.executor.access;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Role;
import rubus.catalog.system.RoleMention;
import rubus.catalog.system.StoredSettings;

/// The views of roles. Only `pg_shadow`, which is for superusers, shows their passwords.
public final class AccessViews {
    private static final String HIDDEN_PASSWORD = "********";
    private static final String USER_COLUMNS = """
            usename name, usesysid oid, usecreatedb bool, usesuper bool, userepl bool, usebypassrls bool, passwd text,
            valuntil timestamptz, useconfig text[]""";

    public static final List<SystemRelation> ALL = List.of(
            SystemRelation.view(
                    12000,
                    "pg_roles",
                    """
                    rolname name, rolsuper bool, rolinherit bool, rolcreaterole bool, rolcreatedb bool, rolcanlogin bool,
                    rolreplication bool, rolconnlimit int4, rolpassword text, rolvaliduntil timestamptz,
                    rolbypassrls bool, rolconfig text[], oid oid""",
                    (context, _) -> context.catalog().roles().stream().map(role -> role(role, context))),
            SystemRelation.view(
                    12005,
                    "pg_shadow",
                    USER_COLUMNS,
                    (context, _) -> users(context).map(role -> user(role, role.password(), context))),
            SystemRelation.view(
                    12014,
                    "pg_user",
                    USER_COLUMNS,
                    (context, _) -> users(context).map(role -> user(role, HIDDEN_PASSWORD, context))),
            SystemRelation.table(
                            1214,
                            "pg_shdepend",
                            "dbid oid, classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, deptype char")
                    .sharedByDatabases()
                    .generating((context, _) -> Stream.concat(
                                    RoleMention.inDatabase(context).stream(), RoleMention.elsewhere(context).stream())
                            .map(AccessViews::dependency)));

    private AccessViews() {}

    private static Stream<Role> users(FunctionContext context) {
        return context.catalog().roles().stream().filter(Role::canLogin);
    }

    private static @Nullable Object[] role(Role role, FunctionContext context) {
        return new @Nullable Object[] {
            role.name(),
            role.superuser(),
            role.has(Role.Attribute.INHERIT),
            role.has(Role.Attribute.CREATEROLE),
            role.has(Role.Attribute.CREATEDB),
            role.canLogin(),
            role.has(Role.Attribute.REPLICATION),
            role.connectionLimit(),
            HIDDEN_PASSWORD,
            role.validUntil(),
            role.has(Role.Attribute.BYPASSRLS),
            settings(role, context),
            role.oid()
        };
    }

    private static @Nullable Object[] user(Role role, @Nullable String password, FunctionContext context) {
        return new @Nullable Object[] {
            role.name(),
            role.oid(),
            role.has(Role.Attribute.CREATEDB),
            role.superuser(),
            role.has(Role.Attribute.REPLICATION),
            role.has(Role.Attribute.BYPASSRLS),
            password,
            role.validUntil(),
            settings(role, context)
        };
    }

    private static @Nullable List<String> settings(Role role, FunctionContext context) {
        Map<String, String> values = new StoredSettings(context).get(StoredSettings.ALL, role.oid());
        return values.isEmpty()
                ? null
                : values.entrySet().stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                        .toList();
    }

    private static Object[] dependency(RoleMention mention) {
        return new Object[] {
            mention.database(),
            mention.catalog(),
            mention.oid(),
            mention.column(),
            ObjectAddress.Kind.ROLE.catalog(),
            mention.role(),
            mention.owns() ? 'o' : 'a'
        };
    }
}

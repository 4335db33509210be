package rubus.executor.access;

import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;
import static rubus.storage.error.SqlState.DUPLICATE_OBJECT;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;
import static rubus.storage.error.SqlState.OBJECT_IN_USE;
import static rubus.storage.error.SqlState.RESERVED_NAME;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.Role.Attribute;
import rubus.catalog.system.Access;
import rubus.catalog.system.CatalogEditor;
import rubus.catalog.system.Comments;
import rubus.catalog.system.RoleEditor;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.command.common.RoleNames;
import rubus.executor.command.common.Targets;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.RoleName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LongVector;

/// CREATE, ALTER and DROP ROLE.
final class RoleCommands {
    /// The attributes that only a superuser may give or take.
    private static final List<Attribute> GUARDED =
            List.of(Attribute.SUPERUSER, Attribute.REPLICATION, Attribute.BYPASSRLS);

    private final AccessContext context;
    private final Access access;
    private final RoleEditor editor;

    RoleCommands(AccessContext context) {
        this.context = context;
        this.access = Access.of(context);
        this.editor = new RoleEditor(context);
    }

    void create(AccessControl.CreateRole statement) {
        Map<String, Option> options = new HashMap<>(statement.options().values());
        options.putIfAbsent("login", new Option("login", Boolean.toString(statement.isUser()), 0));
        Role role = withOptions(Role.plain(new CatalogEditor(context).newOid(), statement.name()), options);
        GUARDED.stream()
                .filter(role::has)
                .forEach(attribute -> access.requireSuperuser(
                        attribute == Attribute.SUPERUSER
                                ? "create superusers"
                                : "create " + keyword(attribute) + " users"));
        requireManager("create role");
        requireFreeName(role.name());
        editor.create(role);

        Map<String, List<RoleName>> related = statement.options().related();
        Memberships memberships = new Memberships(context);
        for (RoleName group : related.getOrDefault("in role", List.of())) {
            memberships.add(
                    RoleNames.find(group, context), List.of(RoleName.named(role.name())), false, context.roleOid());
        }
        for (String relation : List.of("admin", "role")) {
            if (related.containsKey(relation)) {
                memberships.add(role, related.get(relation), relation.equals("admin"), context.roleOid());
            }
        }
    }

    void alter(AccessControl.AlterRole statement) {
        Map<String, Option> options = statement.options().values();
        Role role = RoleNames.find(statement.role(), context);
        requireNotReserved(role.name());
        for (Attribute attribute : GUARDED) {
            boolean changes = options.containsKey(keyword(attribute));
            if (attribute == Attribute.BYPASSRLS ? changes : changes || role.has(attribute)) {
                access.requireSuperuser(
                        (attribute == Attribute.BYPASSRLS ? "" : "alter " + keyword(attribute) + " roles or ")
                                + "change " + keyword(attribute) + " attribute");
            }
        }
        boolean setsOwnPassword =
                role.oid() == context.roleOid() && options.keySet().equals(Set.of("password"));
        if (!setsOwnPassword && !access.may(Attribute.CREATEROLE)) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied");
        }
        Role changed = withOptions(role, options);
        if (role.oid() == Role.BOOTSTRAP_OID && !changed.superuser()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "permission denied to alter role")
                    .detail("The bootstrap user must have the SUPERUSER attribute.");
        }
        editor.replace(changed);
    }

    void rename(AccessControl.RenameRole statement) {
        Role role = access.roles().require(statement.name());
        if (role.oid() == context.sessionRoleOid() || role.oid() == context.roleOid()) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    (role.oid() == context.sessionRoleOid() ? "session" : "current") + " user cannot be renamed");
        }
        requireNotReserved(role.name());
        requireFreeName(statement.newName());
        if (role.superuser()) {
            access.requireSuperuser("rename superusers");
        }
        requireManager("rename role");
        editor.replace(role.withName(statement.newName()));
    }

    void drop(AccessControl.DropRole statement) {
        requireManager("drop role");
        for (RoleName name : statement.roles()) {
            if (name.kind() != RoleName.Kind.NAMED) {
                throw new SqlException(INVALID_PARAMETER_VALUE, "cannot use special role specifier in DROP ROLE");
            }
            Role role = access.roles().get(name.name());
            if (role == null) {
                new Targets(context).failOrSkip(Role.undefined(name.name()), statement.ifExists());
            } else {
                drop(role);
            }
        }
    }

    private void drop(Role role) {
        if (role.oid() == context.roleOid() || role.oid() == context.sessionRoleOid()) {
            throw new SqlException(
                    OBJECT_IN_USE,
                    (role.oid() == context.roleOid() ? "current" : "session") + " user cannot be dropped");
        }
        if (role.superuser()) {
            access.requireSuperuser("drop superusers");
        }
        if (Relation.isBuiltIn(role.oid())) {
            throw new SqlException(
                    DEPENDENT_OBJECTS_STILL_EXIST,
                    "cannot drop role " + role.name() + " because it is required by the database system");
        }
        editor.lockToDrop(role);
        String dependents = new Ownership(context).describeMentions(role);
        if (!dependents.isEmpty()) {
            throw new SqlException(
                            DEPENDENT_OBJECTS_STILL_EXIST,
                            "role \"" + role.name() + "\" cannot be dropped because some objects depend on it")
                    .detail(dependents);
        }
        new Comments(context).set(ObjectAddress.Kind.ROLE.address(role.oid()), null);
        editor.drop(role);
    }

    private Role withOptions(Role role, Map<String, Option> options) {
        Set<Attribute> attributes = Arrays.stream(Attribute.values())
                .filter(each -> Optional.ofNullable(options.get(keyword(each)))
                        .map(Option::booleanValue)
                        .orElse(role.has(each)))
                .collect(Collectors.toUnmodifiableSet());
        Option limit = options.get("connection limit");
        Option password = options.get("password");
        Option expiry = options.get("valid until");
        return new Role(
                role.oid(),
                role.name(),
                attributes,
                limit == null ? role.connectionLimit() : DatabaseOptions.connectionLimit(limit),
                password == null ? role.password() : verifier(password.value()),
                expiry == null ? role.validUntil() : Long.valueOf(timestamp(expiry.requiredValue())));
    }

    private @Nullable String verifier(@Nullable String password) {
        if (password != null && password.isEmpty()) {
            context.notice(Notice.notice("empty string is not a valid password, clearing password"));
        }
        return password == null || password.isEmpty() ? null : context.verifier(password);
    }

    private long timestamp(String text) {
        LongVector value = new LongVector();
        Types.TIMESTAMPTZ.parse(Bytes.of(text), DataType.NO_TYPMOD, value, 0, context);
        return value.get(0);
    }

    private void requireManager(String action) {
        if (!access.may(Attribute.CREATEROLE)) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied to " + action);
        }
    }

    private void requireFreeName(String name) {
        requireNotReserved(name);
        if (access.roles().get(name) != null) {
            throw new SqlException(DUPLICATE_OBJECT, "role \"" + name + "\" already exists");
        }
    }

    static void requireNotReserved(String name) {
        if (name.startsWith("pg_")) {
            throw new SqlException(RESERVED_NAME, "role name \"" + name + "\" is reserved")
                    .detail("Role names starting with \"pg_\" are reserved.");
        }
    }

    private static String keyword(Attribute attribute) {
        return attribute.name().toLowerCase(Locale.ROOT);
    }
}

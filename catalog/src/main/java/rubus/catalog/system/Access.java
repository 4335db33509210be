package rubus.catalog.system;

import static java.util.Objects.requireNonNullElse;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.privilege.Protection;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.Roles;
import rubus.catalog.type.DataType;
import rubus.storage.error.SqlException;

/// Decides what roles may do, for one session. Where no role is named, it is the session's current one.
///
/// It remembers what it has read until the catalog changes, so a repeated check costs a few hash lookups. The session's
/// parallel workers may use it too.
public final class Access {
    private static final Privileges READING = Privileges.of(Privilege.SELECT);
    private static final Privileges WRITING = Privileges.of(Privilege.INSERT, Privilege.UPDATE, Privilege.DELETE);

    private record Key(Securable kind, int oid) {}

    /// What holds for one version of the catalog.
    ///
    /// @param inherited for each role, those whose privileges it has
    private record Known(
            long version, Roles roles, Map<Key, Protection> protections, Map<Integer, Set<Integer>> inherited) {}

    private final SessionCatalog catalog;
    private final FunctionContext session;
    private volatile @Nullable Known known;

    Access(SessionCatalog catalog, FunctionContext session) {
        this.catalog = catalog;
        this.session = session;
    }

    public static Access of(FunctionContext session) {
        return SessionCatalog.of(session).access();
    }

    public Roles roles() {
        return known().roles;
    }

    public boolean isSuperuser() {
        return isSuperuser(session.roleOid());
    }

    public boolean isSuperuser(int role) {
        return roles().has(role, Role.Attribute.SUPERUSER);
    }

    /// Whether the role has the attribute, or is a superuser and needs none.
    public boolean may(Role.Attribute attribute) {
        return isSuperuser() || roles().has(session.roleOid(), attribute);
    }

    public boolean inherits(PredefinedRole role) {
        return inherits(role.oid());
    }

    public boolean inherits(int role) {
        return inherits(session.roleOid(), role);
    }

    /// Whether `member` has the privileges of `role` without SET ROLE.
    public boolean inherits(int member, int role) {
        return member == role || isSuperuser(member) || inherited(member).contains(role);
    }

    /// A role and those whose privileges it has been given, the nearest first.
    public Set<Integer> inherited(int member) {
        Known now = known();
        return now.inherited.computeIfAbsent(
                member, _ -> new LinkedHashSet<>(now.roles.reachedFrom(member, true, databaseOwner())));
    }

    /// Whether `member` may SET ROLE to `role`.
    public boolean isMember(int member, int role) {
        return member == role
                || isSuperuser(member)
                || roles().reachedFrom(member, false, databaseOwner()).contains(role);
    }

    /// Whether `member` may add members to `role`.
    public boolean administers(int member, int role) {
        Roles roles = roles();
        return isSuperuser(member)
                || roles.reachedFrom(member, false, databaseOwner()).stream()
                        .flatMap(reached -> roles.membershipsOf(reached).stream())
                        .anyMatch(membership -> membership.role() == role && membership.admin());
    }

    /// Large objects come and go without changing the catalog's version, so they are read every time.
    public Protection protection(Securable kind, int oid) {
        Supplier<Protection> read =
                () -> catalog.read(reader -> reader.protections().of(kind, oid));
        return kind == Securable.LARGE_OBJECT
                ? read.get()
                : known().protections.computeIfAbsent(new Key(kind, oid), _ -> read.get());
    }

    public Allowance allowance(int role, Securable kind, int oid) {
        if (isSuperuser(role) || (kind == Securable.SCHEMA && oid == catalog.temporarySchema())) {
            return Allowance.ALL;
        }
        Protection protection = protection(kind, oid);
        Set<Integer> roles = inherited(role);
        return protection
                .acl()
                .allowance(protection.owner(), roles::contains)
                .plus(Allowance.of(overAllData(kind, roles)));
    }

    /// TOAST and side tables hold pieces of every column, so they are for superusers. System tables change only by DDL.
    public Allowance allowance(int role, Relation relation) {
        if (relation.kind().isDependent() && !isSuperuser(role)) {
            return Allowance.NONE;
        }
        Allowance allowance = allowance(role, relation.kind().securable(), relation.oid());
        return relation.isBuiltIn() && !isSuperuser(role) ? allowance.minus(Allowance.of(WRITING)) : allowance;
    }

    /// What a role may do with a column, by its own list or by that of its relation.
    public Allowance allowance(int role, Relation relation, int columnNumber) {
        Protection protection = protection(relation.kind().securable(), relation.oid());
        return allowance(role, relation)
                .plus(protection.column(columnNumber).allowance(protection.owner(), inherited(role)::contains));
    }

    public Allowance allowanceOnAnyColumn(int role, Relation relation) {
        return protection(relation.kind().securable(), relation.oid()).columns().keySet().stream()
                .map(number -> allowance(role, relation, number))
                .reduce(allowance(role, relation), Allowance::plus);
    }

    public boolean has(Securable kind, int oid, Privilege privilege) {
        return allowance(session.roleOid(), kind, oid).privileges().contains(privilege);
    }

    public boolean has(Relation relation, Privilege... anyOf) {
        return allowance(session.roleOid(), relation).privileges().overlaps(Privileges.of(anyOf));
    }

    public boolean owns(Relation relation) {
        return inherits(relation.owner());
    }

    public boolean owns(Securable kind, int oid) {
        return isSuperuser() || inherits(protection(kind, oid).owner());
    }

    public void require(Securable kind, int oid, String name, Privilege privilege) {
        if (!has(kind, oid, privilege)) {
            throw denied(kind.noun(), name);
        }
    }

    public void require(Relation relation, Privilege... anyOf) {
        if (!has(relation, anyOf)) {
            throw denied(relation.kind().noun(), relation.name());
        }
    }

    /// Fails unless a role has a privilege on each of these columns, or if none is given, on any column.
    public void require(int role, Relation relation, Privilege privilege, Collection<Integer> columnNumbers) {
        boolean allowed = allowance(role, relation).privileges().contains(privilege)
                || (columnNumbers.isEmpty()
                        ? allowanceOnAnyColumn(role, relation).privileges().contains(privilege)
                        : columnNumbers.stream()
                                .allMatch(number -> allowance(role, relation, number)
                                        .privileges()
                                        .contains(privilege)));
        if (!allowed) {
            throw denied(relation.kind().noun(), relation.name());
        }
    }

    /// Fails unless the role may make something depend on a type.
    public void requireUsage(DataType type) {
        DataType element = requireNonNullElse(type.elementType(), type);
        if (element.isUserDefined()) {
            require(Securable.TYPE, element.oid(), catalog.typeName(element), Privilege.USAGE);
        }
    }

    /// Whether a message may show values of these columns, by index.
    public boolean mayShow(Relation relation, Collection<Integer> columns) {
        return columns.stream()
                .allMatch(index -> allowance(session.roleOid(), relation, index + 1)
                        .privileges()
                        .contains(Privilege.SELECT));
    }

    public void requireOwner(Relation relation) {
        if (!owns(relation)) {
            throw notOwner(relation.kind().noun(), relation.name());
        }
    }

    public void requireOwner(Securable kind, int oid, String name) {
        if (!owns(kind, oid)) {
            throw notOwner(kind.noun(), name);
        }
    }

    public void requireMember(Role role) {
        if (!isMember(session.roleOid(), role.oid())) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "must be member of role \"" + role.name() + "\"");
        }
    }

    /// Fails with "must be superuser to" and the action.
    public void requireSuperuser(String action) {
        if (!isSuperuser()) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "must be superuser to " + action);
        }
    }

    public static SqlException denied(String noun, String name) {
        return new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied for " + noun + " " + name);
    }

    public static SqlException notOwner(String noun, String name) {
        return new SqlException(INSUFFICIENT_PRIVILEGE, "must be owner of " + noun + " " + name);
    }

    private static Privileges overAllData(Securable kind, Set<Integer> roles) {
        boolean reads = roles.contains(PredefinedRole.READ_ALL_DATA.oid());
        boolean writes = roles.contains(PredefinedRole.WRITE_ALL_DATA.oid());
        if (kind == Securable.SCHEMA) {
            return reads || writes ? Privileges.of(Privilege.USAGE) : Privileges.NONE;
        }
        return kind == Securable.TABLE || kind == Securable.SEQUENCE
                ? (reads ? READING : Privileges.NONE).plus(writes ? WRITING : Privileges.NONE)
                : Privileges.NONE;
    }

    private int databaseOwner() {
        return protection(Securable.DATABASE, catalog.database().oid()).owner();
    }

    private Known known() {
        long version = catalog.version();
        Known now = known;
        if (now == null || now.version != version) {
            Roles roles = catalog.edits().touches(CatalogTables.ROLE.oid())
                    ? catalog.read(DefinitionReader::roles)
                    : catalog.server().roles();
            now = new Known(version, roles, new ConcurrentHashMap<>(), new ConcurrentHashMap<>());
            known = now;
        }
        return now;
    }
}

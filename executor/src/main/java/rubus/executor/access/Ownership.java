package rubus.executor.access;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static rubus.storage.error.SqlState.DEPENDENT_OBJECTS_STILL_EXIST;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TypeDefinition;
import rubus.catalog.system.Access;
import rubus.catalog.system.DefaultPrivileges;
import rubus.catalog.system.Dependencies;
import rubus.catalog.system.PrivilegeEditor;
import rubus.catalog.system.RoleMention;
import rubus.catalog.type.TypeBody;
import rubus.executor.command.common.RoleNames;
import rubus.executor.command.common.Targets;
import rubus.executor.command.relation.TableOwners;
import rubus.executor.command.removal.ObjectClasses;
import rubus.executor.command.removal.Removal;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.RoleName;
import rubus.storage.error.SqlException;

/// OWNER TO, REASSIGN OWNED and DROP OWNED.
final class Ownership {
    /// A message lists no more objects than this.
    private static final int MAX_LISTED = 100;

    private final AccessContext context;
    private final Access access;
    private final PrivilegeEditor editor;

    Ownership(AccessContext context) {
        this.context = context;
        this.access = Access.of(context);
        this.editor = new PrivilegeEditor(context);
    }

    void change(AccessControl.ChangeOwner statement) {
        QualifiedName name = statement.object().name();
        if (statement.ifExists() && context.catalog().relation(name.schema(), name.name()) == null) {
            new Targets(context).failOrSkip(Catalog.undefinedRelation(null, name.name()), true);
            return;
        }
        Secured object = new SecuredObjects(context).find(statement.type(), statement.object());
        if (object.isRelation()) {
            Relation relation = requireNonNull(context.catalog().relation(object.oid()));
            access.requireOwner(relation);
            new TableOwners(context).change(relation, RoleNames.pin(statement.owner(), context));
            return;
        }
        Role owner = RoleNames.pin(statement.owner(), context);
        if (access.protection(object.kind(), object.oid()).owner() != owner.oid()) {
            access.requireOwner(object.kind(), object.oid(), object.name());
            TableOwners.requireMayGive(owner, object.schema(), context);
            requireCreator(object.kind());
            transfer(object.kind(), object.oid(), owner);
        }
    }

    void reassign(AccessControl.ReassignOwned statement) {
        Set<Integer> owners = owners(statement.owners(), "reassign", "reassign ownership of");
        Role newOwner = RoleNames.pin(statement.newOwner(), context);
        if (!access.inherits(newOwner.oid())) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied to reassign objects");
        }
        for (RoleMention mention : RoleMention.inDatabase(context)) {
            if (mention.owns() && !mention.isDefault() && owners.contains(mention.role())) {
                Relation relation = mention.kind().catalog() == Securable.TABLE.catalog()
                        ? context.catalog().relation(mention.oid())
                        : null;
                TableOwners.requireMayGive(newOwner, relation == null ? null : relation.namespace(), context);
                requireCreator(mention.kind());
                transfer(mention.kind(), mention.oid(), newOwner);
            }
        }
    }

    /// Databases stay, and lose only the privileges.
    void drop(AccessControl.DropOwned statement) {
        Set<Integer> owners = owners(statement.owners(), "drop", "drop");
        List<ObjectAddress> doomed = new ArrayList<>();
        for (RoleMention mention : RoleMention.inDatabase(context)) {
            if (mention.isDefault() || !owners.contains(mention.role())) {
                continue;
            }
            if (!mention.owns()) {
                editor.change(
                        mention.kind(),
                        mention.oid(),
                        protection -> protection.withEach(
                                acl -> acl.withoutRole(mention.role(), protection.owner(), access::inherits)));
            } else if (mention.kind() != Securable.DATABASE) {
                doomed.add(address(mention));
            }
        }
        owners.forEach(new DefaultPrivileges(context)::forgetRole);
        Dependencies dependencies = new Dependencies(context);
        doomed.removeIf(object -> dependencies.wholeOf(object) != null);
        new Removal(context).drop(doomed, statement.cascade());
    }

    /// What keeps a role from being dropped, a line for each object; empty if nothing does.
    String describeMentions(Role role) {
        Stream<String> here = RoleMention.inDatabase(context).stream()
                .filter(mention -> mention.role() == role.oid())
                .sorted(Comparator.comparing(RoleMention::oid, Integer::compareUnsigned))
                .map(mention -> (mention.owns() ? "owner of " : "privileges for ") + describe(mention))
                .limit(MAX_LISTED);
        Map<Integer, Long> counts = RoleMention.elsewhere(context).stream()
                .filter(mention -> mention.role() == role.oid())
                .collect(Collectors.groupingBy(RoleMention::database, Collectors.counting()));
        Stream<String> elsewhere = context.catalog().databases().stream()
                .filter(database -> counts.containsKey(database.oid()))
                .map(database -> {
                    long count = requireNonNull(counts.get(database.oid()));
                    return count + (count == 1 ? " object" : " objects") + " in database " + database.name();
                });
        return Stream.concat(here, elsewhere).collect(joining("\n"));
    }

    private String describe(RoleMention mention) {
        if (mention.isDefault()) {
            return "default privileges on new "
                    + (mention.kind() == Securable.TABLE
                            ? "relation"
                            : mention.kind().noun()) + "s"
                    + (mention.name().isEmpty() ? "" : " in schema " + mention.name());
        }
        return mention.kind() == Securable.DATABASE
                ? "database " + mention.name()
                : ObjectClasses.describe(address(mention), context);
    }

    private static ObjectAddress address(RoleMention mention) {
        return mention.kind() == Securable.LARGE_OBJECT
                ? ObjectAddress.Kind.LARGE_OBJECT.address(mention.oid())
                : new ObjectAddress(
                        requireNonNull(ObjectAddress.Kind.listedIn(mention.catalog())),
                        mention.oid(),
                        mention.column());
    }

    private void transfer(Securable kind, int oid, Role owner) {
        if (kind == Securable.TABLE || kind == Securable.SEQUENCE) {
            new TableOwners(context).transfer(oid, owner);
        } else {
            editor.change(kind, oid, protection -> protection.ownedBy(owner.oid()));
            TypeDefinition type = kind == Securable.TYPE ? context.catalog().typeDefinition(oid) : null;
            if (type != null && type.body() instanceof TypeBody.Fields fields) {
                new TableOwners(context).transfer(fields.relation(), owner);
            }
        }
    }

    private void requireCreator(Securable kind) {
        if (kind == Securable.SCHEMA) {
            access.require(
                    Securable.DATABASE, context.catalog().database().oid(), context.database(), Privilege.CREATE);
        } else if (kind == Securable.DATABASE && !access.may(Role.Attribute.CREATEDB)) {
            throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied to change owner of database");
        }
    }

    private Set<Integer> owners(List<RoleName> names, String verb, String action) {
        Set<Integer> owners = new HashSet<>();
        for (RoleName name : names) {
            Role role = RoleNames.find(name, context);
            if (!access.inherits(role.oid())) {
                throw new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied to " + verb + " objects");
            }
            if (Relation.isBuiltIn(role.oid())) {
                throw new SqlException(
                        DEPENDENT_OBJECTS_STILL_EXIST,
                        "cannot " + action + " objects owned by role " + role.name()
                                + " because they are required by the database system");
            }
            owners.add(role.oid());
        }
        return owners;
    }
}

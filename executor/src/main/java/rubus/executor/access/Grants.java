package rubus.executor.access;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INSUFFICIENT_PRIVILEGE;
import static rubus.storage.error.SqlState.INVALID_GRANT_OPERATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;
import static rubus.storage.error.SqlState.UNDEFINED_COLUMN;
import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.privilege.Protection;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDefinition;
import rubus.catalog.system.Access;
import rubus.catalog.system.DefaultPrivileges;
import rubus.catalog.system.PrivilegeEditor;
import rubus.catalog.system.RoleEditor;
import rubus.executor.command.common.RoleNames;
import rubus.executor.syntax.tree.AccessControl;
import rubus.executor.syntax.tree.AccessControl.Requested;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.RoleName;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// GRANT and REVOKE of privileges, on objects and on those that are yet to be created.
final class Grants {
    private final AccessContext context;
    private final Access access;
    private final AccessControl.Change change;
    private final Securable kind;

    Grants(AccessContext context, AccessControl.Change change) {
        this.context = context;
        this.access = Access.of(context);
        this.change = change;
        this.kind = SecuredObjects.kindOf(change.type());
    }

    void apply(AccessControl.ChangePrivileges statement) {
        if (statement.grantor() != null
                && RoleNames.find(statement.grantor(), context).oid() != context.roleOid()) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "grantor must be current user");
        }
        SecuredObjects finder = new SecuredObjects(context);
        List<Secured> objects = new ArrayList<>();
        statement
                .objects()
                .forEach(name -> objects.addAll(
                        statement.inSchemas()
                                ? finder.allIn(change.type(), name.name().name())
                                : List.of(finder.find(change.type(), name))));
        List<Integer> grantees = grantees();
        if (namesColumns() && kind != Securable.TABLE) {
            throw new SqlException(INVALID_GRANT_OPERATION, "column privileges are only valid for relations");
        }
        // ON TABLE may name a sequence too.
        Privileges wanted = requested(
                kind == Securable.TABLE ? kind.privileges().plus(Securable.SEQUENCE.privileges()) : kind.privileges());
        for (Secured object : objects) {
            new PrivilegeEditor(context)
                    .change(object.kind(), object.oid(), protection -> changed(protection, object, wanted, grantees));
        }
    }

    void applyToDefaults(AccessControl.ChangeDefaults statement) {
        if (namesColumns()) {
            throw new SqlException(INVALID_GRANT_OPERATION, "default privileges cannot be set for columns");
        }
        if (kind == Securable.SCHEMA && !statement.schemas().isEmpty()) {
            throw new SqlException(
                    INVALID_GRANT_OPERATION, "cannot use IN SCHEMA clause when using GRANT/REVOKE ON SCHEMAS");
        }
        List<Integer> grantees = grantees();
        Privileges wanted = requested(kind.privileges());
        List<Integer> schemas = statement.schemas().isEmpty()
                ? List.of(DefaultPrivileges.ANY_SCHEMA)
                : statement.schemas().stream()
                        .map(name -> new SecuredObjects(context).schema(name).oid())
                        .toList();
        for (RoleName name :
                statement.owners().isEmpty() ? List.of(RoleName.named(context.user())) : statement.owners()) {
            Role owner = RoleNames.pin(name, context);
            access.requireMember(owner);
            schemas.forEach(schema -> new DefaultPrivileges(context)
                    .change(owner.oid(), schema, kind, acl -> merged(acl, owner.oid(), owner.oid(), wanted, grantees)));
        }
    }

    private Protection changed(Protection protection, Secured object, Privileges named, List<Integer> grantees) {
        TableDefinition table = object.isRelation() ? context.catalog().definition(object.oid()) : null;
        if (object.isRelation() && table == null) {
            throw new SqlException(WRONG_OBJECT_TYPE, "\"" + object.name() + "\" is an index");
        }
        Privileges wanted = applicable(named, object);
        Protection result = protection;
        if (!wanted.isEmpty()) {
            result = result.with(changed(
                    protection.acl(), protection, protection.acl(), wanted, new Subject(object, null), grantees));
        }
        if (table != null) {
            for (Map.Entry<ColumnDescriptor, Privileges> entry :
                    onColumns(table, wanted).entrySet()) {
                int number = entry.getKey().number();
                Acl own = protection.column(number);
                if (namesColumns() || !own.items().isEmpty()) {
                    result = result.withColumn(
                            number,
                            changed(
                                    own,
                                    protection,
                                    protection.acl().plus(own),
                                    entry.getValue(),
                                    new Subject(object, entry.getKey().name()),
                                    grantees));
                }
            }
        }
        return result;
    }

    /// An object or one of its columns, for messages.
    private record Subject(Secured object, @Nullable String column) {
        String quoted() {
            return (column == null ? "" : "column \"" + column + "\" of relation ") + "\"" + object.name() + "\"";
        }
    }

    /// Changes one list, as far as the grant options that the current role has in `effective` go.
    private Acl changed(
            Acl acl, Protection protection, Acl effective, Privileges wanted, Subject subject, List<Integer> grantees) {
        int owner = protection.owner();
        int grantor = access.inherits(owner) ? owner : bestGrantor(effective, wanted);
        Privileges possible =
                grantor == owner ? wanted : grantOptions(effective, grantor).within(wanted);
        if (possible.isEmpty() && effective.allowance(owner, access::inherits).isEmpty()) {
            throw subject.column == null
                    ? Access.denied(subject.object.kind().noun(), subject.object.name())
                    : new SqlException(INSUFFICIENT_PRIVILEGE, "permission denied for " + subject.quoted());
        }
        if (possible.isEmpty() || (!possible.equals(wanted) && !namesAll())) {
            String what = (possible.isEmpty() ? "no" : "not all")
                    + (change.grants() ? " privileges were granted for " : " privileges could be revoked for ");
            context.notice(Notice.warning(
                    change.grants() ? SqlState.WARNING_PRIVILEGE_NOT_GRANTED : SqlState.WARNING_PRIVILEGE_NOT_REVOKED,
                    what + subject.quoted()));
        }
        return merged(acl, owner, RoleEditor.pin(context, grantor).oid(), possible, grantees);
    }

    /// The nearest of the roles whose privileges the current one has that holds most of the grant options itself.
    private int bestGrantor(Acl acl, Privileges wanted) {
        return Collections.max(
                access.inherited(context.roleOid()),
                Comparator.comparingInt(
                        role -> grantOptions(acl, role).within(wanted).size()));
    }

    private static Privileges grantOptions(Acl acl, int role) {
        return acl.allowance(AclItem.PUBLIC, other -> other == role).grantOptions();
    }

    private Acl merged(Acl acl, int owner, int grantor, Privileges privileges, List<Integer> grantees) {
        Allowance allowance = new Allowance(
                change.grants() || !change.grantOption() ? privileges : Privileges.NONE,
                !change.grants() || change.grantOption() ? privileges : Privileges.NONE);
        Acl result = acl;
        for (int grantee : grantees) {
            AclItem item = new AclItem(grantee, grantor, allowance);
            result = change.grants()
                    ? result.grant(item, owner, this::inherits)
                    : result.revoke(item, owner, this::inherits, change.cascade());
        }
        return result;
    }

    private boolean inherits(int member, int role) {
        return access.inherits(member, role);
    }

    /// Those of the named privileges that the object's own kind has.
    private Privileges applicable(Privileges named, Secured object) {
        Privileges valid = named.within(object.kind().privileges());
        if (!valid.equals(named) && !namesAll()) {
            if (object.kind() == Securable.TABLE) {
                throw invalid(Privilege.USAGE, "table");
            }
            context.notice(Notice.warning(
                    SqlState.INVALID_GRANT_OPERATION,
                    "sequence \"" + object.name() + "\" only supports USAGE, SELECT, and UPDATE privileges"));
        }
        return valid;
    }

    /// What is revoked from a table is revoked from each of its columns too.
    private Map<ColumnDescriptor, Privileges> onColumns(TableDefinition table, Privileges onTable) {
        Map<ColumnDescriptor, Privileges> columns = new TreeMap<>(Comparator.comparingInt(ColumnDescriptor::number));
        if (!change.grants() && onTable.overlaps(Privileges.ON_COLUMNS)) {
            table.columns().stream()
                    .filter(column -> !column.dropped())
                    .forEach(column -> columns.put(column, onTable.within(Privileges.ON_COLUMNS)));
        }
        for (Requested each : change.privileges()) {
            for (Identifier name : each.columns()) {
                ColumnDescriptor column = table.column(name.name());
                if (column == null || table.relation().kind() == RelationKind.SEQUENCE) {
                    throw new SqlException(
                            UNDEFINED_COLUMN,
                            "column \"" + name.name() + "\" of relation \""
                                    + table.relation().name() + "\" does not exist");
                }
                columns.merge(column, privileges(each, Privileges.ON_COLUMNS, "column"), Privileges::plus);
            }
        }
        return columns;
    }

    /// The privileges that are named without columns.
    private Privileges requested(Privileges valid) {
        String noun = kind == Securable.TABLE
                ? "relation"
                : change.type().name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return change.privileges().stream()
                .filter(each -> each.columns().isEmpty())
                .map(each -> privileges(each, valid, noun))
                .reduce(Privileges.NONE, Privileges::plus);
    }

    private static Privileges privileges(Requested requested, Privileges valid, String noun) {
        if (requested.name() == null) {
            return valid;
        }
        Privilege privilege = Privilege.named(requested.name());
        if (privilege == null) {
            throw new SqlException(SYNTAX_ERROR, "unrecognized privilege type \"" + requested.name() + "\"");
        }
        if (!valid.contains(privilege)) {
            throw invalid(privilege, noun);
        }
        return Privileges.of(privilege);
    }

    private List<Integer> grantees() {
        return change.grantees().stream()
                .map(role -> role.kind() == RoleName.Kind.PUBLIC
                        ? AclItem.PUBLIC
                        : RoleNames.pin(role, context).oid())
                .toList();
    }

    private boolean namesAll() {
        return change.privileges().getFirst().name() == null;
    }

    private boolean namesColumns() {
        return change.privileges().stream().anyMatch(each -> !each.columns().isEmpty());
    }

    private static SqlException invalid(Privilege privilege, String noun) {
        return new SqlException(
                INVALID_GRANT_OPERATION,
                "invalid privilege type " + (privilege == Privilege.TEMPORARY ? "TEMP" : privilege.sqlName()) + " for "
                        + noun);
    }
}

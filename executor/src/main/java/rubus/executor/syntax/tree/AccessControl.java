package rubus.executor.syntax.tree;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A statement about roles, databases, privileges or owners.
public sealed interface AccessControl extends Statement {
    /// What CREATE ROLE and ALTER ROLE can say.
    ///
    /// @param values by name: `password`, `connection limit`, `valid until`, and the keywords of attributes
    /// @param related the roles after `in role`, `role` and `admin`
    record RoleOptions(Map<String, Option> values, Map<String, List<RoleName>> related) {}

    /// CREATE ROLE, GROUP or USER, of which only the last may log in by default.
    record CreateRole(String name, boolean isUser, RoleOptions options) implements AccessControl {}

    record AlterRole(RoleName role, RoleOptions options) implements AccessControl {}

    record RenameRole(String name, String newName) implements AccessControl {}

    record DropRole(List<RoleName> roles, boolean ifExists) implements AccessControl {}

    /// GRANT or REVOKE of roles, or ALTER GROUP.
    ///
    /// @param adminOption whether that is granted as well, or is all that is revoked
    record ChangeMembership(
            String tag,
            boolean grants,
            List<RoleName> roles,
            List<RoleName> members,
            boolean adminOption,
            @Nullable RoleName grantor)
            implements AccessControl {}

    /// SET or RESET in ALTER ROLE or ALTER DATABASE.
    ///
    /// @param role null for all
    /// @param database null for all
    /// @param change a [SettingCommand.Show] stands for SET FROM CURRENT
    record StoreSetting(
            String tag, @Nullable RoleName role, @Nullable String database, SettingCommand change)
            implements AccessControl {}

    /// The kinds of object, named by their keywords.
    enum ObjectType {
        TABLE,
        VIEW,
        MATERIALIZED_VIEW,
        INDEX,
        SEQUENCE,
        DATABASE,
        SCHEMA,
        FUNCTION,
        PROCEDURE,
        ROUTINE,
        TYPE,
        DOMAIN,
        LARGE_OBJECT,
        LANGUAGE,
        TABLESPACE
    }

    /// An object as a statement names it. A large object's name is its number.
    ///
    /// @param parameters those that follow the name of a routine, if any do
    record ObjectName(QualifiedName name, @Nullable List<RoutineCommand.Parameter> parameters) {}

    /// One privilege in a GRANT or REVOKE.
    ///
    /// @param name null for ALL
    record Requested(@Nullable String name, List<Identifier> columns) {}

    /// What a GRANT or REVOKE does to each of its objects.
    ///
    /// @param grantOption whether that is granted as well, or is all that is revoked
    record Change(
            boolean grants,
            List<Requested> privileges,
            ObjectType type,
            List<RoleName> grantees,
            boolean grantOption,
            boolean cascade) {}

    /// GRANT or REVOKE of privileges.
    ///
    /// @param inSchemas whether the names are those of schemas, in which all objects of the type are meant
    record ChangePrivileges(
            Change change,
            List<ObjectName> objects,
            boolean inSchemas,
            @Nullable RoleName grantor) implements AccessControl {}

    /// ALTER DEFAULT PRIVILEGES.
    ///
    /// @param owners empty for the current role
    /// @param schemas empty for any
    record ChangeDefaults(List<RoleName> owners, List<String> schemas, Change change) implements AccessControl {}

    record ChangeOwner(ObjectType type, ObjectName object, boolean ifExists, RoleName owner) implements AccessControl {}

    record ReassignOwned(List<RoleName> owners, RoleName newOwner) implements AccessControl {}

    record DropOwned(List<RoleName> owners, boolean cascade) implements AccessControl {}

    /// CREATE DATABASE.
    ///
    /// @param options by name; one that is given as DEFAULT has no value
    record CreateDatabase(String name, Map<String, Option> options) implements AccessControl {}

    record AlterDatabase(String name, Map<String, Option> options) implements AccessControl {}

    record RenameDatabase(String name, String newName) implements AccessControl {}

    record DropDatabase(String name, boolean ifExists, boolean force) implements AccessControl {}
}

package rubus.catalog.system;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Membership;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.Roles;
import rubus.catalog.type.builtin.Types;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.BytesVector;

/// The stored catalogs that hold nothing but who may do what, and their rows.
final class AccessTables {
    static final SystemRelation MEMBERSHIP = SystemRelation.table(
                    1261, "pg_auth_members", "roleid oid, member oid, grantor oid, admin_option bool")
            .sharedByDatabases()
            .withUniqueIndex(2694, "pg_auth_members_role_member_index", "roleid", "member");

    static final SystemRelation SETTINGS = SystemRelation.table(
                    2964, "pg_db_role_setting", "setdatabase oid, setrole oid, setconfig text[]?")
            .sharedByDatabases()
            .withUniqueIndex(2965, "pg_db_role_setting_databaseid_rol_index", "setdatabase", "setrole");

    static final SystemRelation DEFAULT_PRIVILEGES = SystemRelation.table(
                    826,
                    "pg_default_acl",
                    "oid oid, defaclrole oid, defaclnamespace oid, defaclobjtype char, defaclacl aclitem[]")
            .withUniqueIndex(
                    827, "pg_default_acl_role_nsp_obj_index", "defaclrole", "defaclnamespace", "defaclobjtype");

    private AccessTables() {}

    static SystemRow row(Role role) {
        SystemRow row = new SystemRow(CatalogTables.ROLE)
                .set("oid", role.oid())
                .set("rolname", role.name())
                .set("rolconnlimit", role.connectionLimit())
                .set("rolpassword", role.password())
                .set("rolvaliduntil", role.validUntil());
        role.attributes().forEach(attribute -> row.set(attribute.column(), true));
        return row;
    }

    static SystemRow row(Membership membership) {
        return new SystemRow(MEMBERSHIP)
                .set("roleid", membership.role())
                .set("member", membership.member())
                .set("grantor", membership.grantor())
                .set("admin_option", membership.admin());
    }

    static SystemRow row(Database database) {
        return new SystemRow(CatalogTables.DATABASE)
                .set("oid", database.oid())
                .set("datname", database.name())
                .set("datdba", database.owner())
                .set("encoding", Database.UTF8_ENCODING)
                .set("datlocprovider", 'c')
                .set("datistemplate", database.isTemplate())
                .set("datallowconn", database.allowsConnections())
                .set("datconnlimit", database.connectionLimit())
                .set("dattablespace", StorageCatalogs.DEFAULT_TABLESPACE)
                .set("datcollate", Database.LOCALE)
                .set("datctype", Database.LOCALE);
    }

    static Database database(SystemRow row) {
        return new Database(
                row.getInt("oid"),
                row.getString("datname"),
                row.getInt("datdba"),
                row.getBoolean("datistemplate"),
                row.getBoolean("datallowconn"),
                row.getInt("datconnlimit"));
    }

    static Roles roles(CatalogStore store, Snapshot snapshot) {
        return new Roles(
                store.all(CatalogTables.ROLE, snapshot).stream()
                        .map(AccessTables::role)
                        .toList(),
                store.all(MEMBERSHIP, snapshot).stream()
                        .map(row -> new Membership(
                                row.getInt("roleid"),
                                row.getInt("member"),
                                row.getInt("grantor"),
                                row.getBoolean("admin_option")))
                        .toList());
    }

    /// The list in a column, which is empty if the column is NULL.
    static Acl acl(SystemRow row, String column) {
        return new Acl(row.getArray(column, Types.ACLITEM).stream()
                .map(item -> AclItem.from(((BytesVector) item.vector()).get(item.row())))
                .toList());
    }

    private static Role role(SystemRow row) {
        return new Role(
                row.getInt("oid"),
                row.getString("rolname"),
                Arrays.stream(Role.Attribute.values())
                        .filter(each -> row.getBoolean(each.column()))
                        .collect(Collectors.toUnmodifiableSet()),
                row.getInt("rolconnlimit"),
                Objects.toString(row.get("rolpassword"), null),
                (Long) row.get("rolvaliduntil"));
    }
}

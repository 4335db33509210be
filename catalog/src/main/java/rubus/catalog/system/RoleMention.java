package rubus.catalog.system;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.Acl;
import rubus.catalog.privilege.Protection;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Relation;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;

/// The fact that an object is owned by a role, or has it in an access control list: a row of `pg_shdepend`.
///
/// These are not stored but found by reading the catalogs of every database, which only DROP ROLE and its kin need.
///
/// @param database 0 for an object that all databases share
/// @param isDefault whether the object is the default privileges for a `kind` of object, and `name` that of their
/// schema or empty
/// @param column the number of the column whose list it is; otherwise 0
public record RoleMention(
        int database, Securable kind, boolean isDefault, int oid, String name, int column, int role, boolean owns) {
    /// The OID of the catalog that lists the object.
    public int catalog() {
        return isDefault ? AccessTables.DEFAULT_PRIVILEGES.oid() : kind.catalog();
    }

    /// The mentions of roles that can be dropped, in the session's database and in shared objects.
    public static List<RoleMention> inDatabase(FunctionContext session) {
        SessionCatalog catalog = SessionCatalog.of(session);
        try (Snapshot snapshot = session.transaction().latestSnapshot()) {
            Protections protections = new Protections(catalog.shared().store(), snapshot);
            return Stream.concat(
                            local(catalog.database().oid(), protections),
                            ofKind(RelationFile.SHARED_DATABASE, Securable.DATABASE, protections))
                    .filter(mention -> !Relation.isBuiltIn(mention.role))
                    .toList();
        }
    }

    /// The same in all other databases, which cannot be dropped until the transaction ends.
    public static List<RoleMention> elsewhere(FunctionContext session) {
        SessionCatalog catalog = SessionCatalog.of(session);
        List<RoleMention> mentions = new ArrayList<>();
        for (Database listed : catalog.read(DefinitionReader::databasesInUse)) {
            Database other = listed.oid() == catalog.database().oid()
                    ? null
                    : new DatabaseEditor(session).lock(listed.name(), LockMode.ACCESS_SHARE);
            if (other != null) {
                CatalogStore store = catalog.server().open(other.oid()).store();
                try (Snapshot snapshot = session.transaction().latestSnapshot()) {
                    local(other.oid(), new Protections(store, snapshot))
                            .filter(mention -> !Relation.isBuiltIn(mention.role))
                            .forEach(mentions::add);
                }
            }
        }
        return mentions;
    }

    private static Stream<RoleMention> local(int database, Protections protections) {
        return Stream.concat(
                Arrays.stream(Securable.values())
                        .filter(kind -> kind != Securable.DATABASE)
                        .flatMap(kind -> ofKind(database, kind, protections)),
                protections.store().all(AccessTables.DEFAULT_PRIVILEGES, protections.snapshot()).stream()
                        .flatMap(row -> {
                            SystemRow schema = protections.row(Securable.SCHEMA, row.getInt("defaclnamespace"));
                            return new RoleMention(
                                            database,
                                            DefaultPrivileges.kindOf(row),
                                            true,
                                            row.getInt("oid"),
                                            schema == null ? "" : schema.getString("nspname"),
                                            0,
                                            row.getInt("defaclrole"),
                                            true)
                                    .andGrantees(new Protection(
                                            row.getInt("defaclrole"), AccessTables.acl(row, "defaclacl"), Map.of()));
                        }));
    }

    private static Stream<RoleMention> ofKind(int database, Securable kind, Protections protections) {
        return protections
                .rows(kind)
                .filter(row -> !isPartOfAnother(kind, row, protections))
                .flatMap(row -> {
                    Protection protection = protections.of(kind, row);
                    return new RoleMention(
                                    database,
                                    kind,
                                    false,
                                    row.getInt("oid"),
                                    row.getString(kind.nameColumn()),
                                    0,
                                    protection.owner(),
                                    true)
                            .andGrantees(protection);
                });
    }

    /// Indexes, TOAST and side tables, array types and the row types of tables go wherever their whole goes.
    private static boolean isPartOfAnother(Securable kind, SystemRow row, Protections protections) {
        if (kind == Securable.TYPE) {
            SystemRow relation = protections.row(Securable.TABLE, row.getInt("typrelid"));
            return row.getInt("typarray") == 0 || (relation != null && relation.getChar("relkind") != 'c');
        }
        return kind == Securable.TABLE && "rpvm".indexOf(row.getChar("relkind")) < 0;
    }

    /// This mention of an owner, and those of the other roles in the object's lists.
    private Stream<RoleMention> andGrantees(Protection protection) {
        Map<Integer, Acl> lists = new TreeMap<>(protection.columns());
        lists.put(0, protection.acl());
        return Stream.concat(
                Stream.of(this),
                lists.entrySet().stream()
                        .flatMap(list -> list.getValue().items().stream()
                                .flatMap(item -> Stream.of(item.grantee(), item.grantor()))
                                .filter(other -> other != role)
                                .distinct()
                                .map(other -> new RoleMention(
                                        database, kind, isDefault, oid, name, list.getKey(), other, false))));
    }
}

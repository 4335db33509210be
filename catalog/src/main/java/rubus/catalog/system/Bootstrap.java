package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.privilege.AclItem;
import rubus.catalog.privilege.Allowance;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Privileges;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Membership;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PredefinedRole;
import rubus.catalog.schema.Role;
import rubus.storage.file.RelationFile;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.transaction.Transaction;

/// Creates the stored system tables that a data directory or a database does not have yet, with their first rows.
///
/// It all happens in one transaction, and recovery removes the files of one that did not commit. So a table whose file
/// exists is complete.
final class Bootstrap {
    private static final Namespace PUBLIC = new Namespace(2200, "public", PredefinedRole.DATABASE_OWNER.oid());

    private final DatabaseCatalog database;
    private final Transaction transaction;
    private final Supplier<String> password;

    /// @param password gives the verifier of the first role, and is called only if that has to be made
    Bootstrap(DatabaseCatalog database, Transaction transaction, Supplier<String> password) {
        this.database = database;
        this.transaction = transaction;
        this.password = password;
    }

    void createMissingTables() {
        List<SystemRow> rows = new ArrayList<>();
        for (SystemRelation table : database.builtIns().declarations()) {
            int databaseOid = database.storage().databaseOf(table.oid());
            RelationFile file =
                    new RelationFile(table.isOnSegments() ? 0 : RelationFile.COORDINATOR, databaseOid, table.oid());
            boolean belongsHere = table.shared() || databaseOid != RelationFile.SHARED_DATABASE;
            if (table.isStored() && belongsHere && !database.engine().buffers().exists(file)) {
                database.store().open(table.oid()).create(transaction);
                requireNonNull(database.builtIns().definition(table.oid()))
                        .relations()
                        .forEach(each -> rows.addAll(database.figures()
                                .newRows(
                                        each,
                                        database.figures().initial(transaction, each.kind(), HeapAccessMethod.OID))));
                rows.addAll(firstRows(table));
            }
        }
        database.store().insert(transaction, rows);
    }

    private List<SystemRow> firstRows(SystemRelation table) {
        if (table.equals(CatalogTables.NAMESPACE)) {
            return List.of(DefinitionRows.of(PUBLIC)
                    .set(
                            "nspacl",
                            List.of(
                                    new AclItem(
                                            PUBLIC.owner(),
                                            PUBLIC.owner(),
                                            Allowance.of(Securable.SCHEMA.privileges())),
                                    new AclItem(
                                            AclItem.PUBLIC,
                                            PUBLIC.owner(),
                                            Allowance.of(Privileges.of(Privilege.USAGE))))));
        }
        if (table.equals(CatalogTables.COMMENT)) {
            return List.of(Comments.row(ObjectAddress.Kind.SCHEMA.address(PUBLIC.oid()), "standard public schema"));
        }
        if (table.equals(CatalogTables.EXTENSION)) {
            return InstalledExtensions.firstRows(database.builtIns());
        }
        if (table.equals(CatalogTables.DATABASE)) {
            return List.of(
                    database(5, "postgres", false, true),
                    database(1, "template1", true, true),
                    database(4, "template0", true, false));
        }
        if (table.equals(AccessTables.MEMBERSHIP)) {
            return Stream.of(
                            PredefinedRole.READ_ALL_SETTINGS,
                            PredefinedRole.READ_ALL_STATS,
                            PredefinedRole.STAT_SCAN_TABLES)
                    .map(role -> AccessTables.row(
                            new Membership(role.oid(), PredefinedRole.MONITOR.oid(), Role.BOOTSTRAP_OID, false)))
                    .toList();
        }
        return table.equals(CatalogTables.ROLE) ? roles().map(AccessTables::row).toList() : List.of();
    }

    private SystemRow database(int oid, String name, boolean isTemplate, boolean allowsConnections) {
        int owner = Role.BOOTSTRAP_OID;
        List<AclItem> connectOnly = List.of(
                new AclItem(AclItem.PUBLIC, owner, Allowance.of(Privileges.of(Privilege.CONNECT))),
                new AclItem(owner, owner, Allowance.of(Securable.DATABASE.privileges())));
        return AccessTables.row(new Database(oid, name, owner, isTemplate, allowsConnections, -1))
                .set("datfrozenxid", (int) transaction.manager().horizon())
                .set("datacl", isTemplate ? connectOnly : null);
    }

    private Stream<Role> roles() {
        Role superuser = new Role(
                Role.BOOTSTRAP_OID, Role.BOOTSTRAP_NAME, Set.of(Role.Attribute.values()), -1, password.get(), null);
        return Stream.concat(
                Stream.of(superuser),
                Arrays.stream(PredefinedRole.values()).map(role -> Role.plain(role.oid(), role.roleName())));
    }
}

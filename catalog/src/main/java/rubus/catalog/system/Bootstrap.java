package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import rubus.catalog.generated.StorageCatalogs;
import rubus.catalog.plugin.SystemRelation;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.Role;
import rubus.storage.file.RelationFile;
import rubus.storage.heap.HeapAccessMethod;
import rubus.storage.transaction.Transaction;

/// Creates the stored system tables that a data directory or a database does not have yet, with their first rows.
///
/// It all happens in one transaction, and recovery removes the files of one that did not commit. So a table whose file
/// exists is complete.
final class Bootstrap {
    static final Database POSTGRES = new Database(5, "postgres", true);

    private static final Database TEMPLATE1 = new Database(1, "template1", true);
    private static final Database TEMPLATE0 = new Database(4, "template0", false);
    private static final Namespace PUBLIC = new Namespace(2200, "public", Role.BOOTSTRAP_OID);
    private static final String LOCALE = "C.UTF-8";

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
            if (table.isStored() && !database.engine().buffers().exists(file)) {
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
            return List.of(DefinitionRows.of(PUBLIC));
        }
        if (table.equals(CatalogTables.COMMENT)) {
            return List.of(Comments.row(ObjectAddress.Kind.SCHEMA.address(PUBLIC.oid()), "standard public schema"));
        }
        if (table.equals(CatalogTables.DATABASE)) {
            return Stream.of(POSTGRES, TEMPLATE1, TEMPLATE0).map(this::row).toList();
        }
        return table.equals(CatalogTables.ROLE) ? List.of(superuser()) : List.of();
    }

    private SystemRow row(Database first) {
        return new SystemRow(CatalogTables.DATABASE)
                .set("oid", first.oid())
                .set("datname", first.name())
                .set("datdba", Role.BOOTSTRAP_OID)
                .set("encoding", Database.UTF8_ENCODING)
                .set("datlocprovider", 'c')
                .set("datistemplate", !first.equals(POSTGRES))
                .set("datallowconn", first.allowsConnections())
                .set("datconnlimit", -1)
                .set("datfrozenxid", (int) transaction.manager().horizon())
                .set("dattablespace", StorageCatalogs.DEFAULT_TABLESPACE)
                .set("datcollate", LOCALE)
                .set("datctype", LOCALE);
    }

    private SystemRow superuser() {
        SystemRow row = new SystemRow(CatalogTables.ROLE)
                .set("oid", Role.BOOTSTRAP_OID)
                .set("rolname", Role.BOOTSTRAP_NAME)
                .set("rolconnlimit", -1)
                .set("rolpassword", password.get());
        Stream.of(
                        "rolsuper",
                        "rolinherit",
                        "rolcreaterole",
                        "rolcreatedb",
                        "rolcanlogin",
                        "rolreplication",
                        "rolbypassrls")
                .forEach(right -> row.set(right, true));
        return row;
    }
}

package rubus.catalog.system;

import static java.util.Objects.requireNonNull;
import static rubus.storage.error.SqlState.DUPLICATE_DATABASE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Database;
import rubus.storage.engine.DatabaseFiles;
import rubus.storage.error.SqlException;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.lock.LockTag;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;
import rubus.storage.transaction.TransactionListener;

/// Creates, changes and drops databases, in a session's transaction. The caller has checked that it may.
///
/// A session holds a weak lock on its database while it connects, and not afterwards. So whoever holds a stronger one
/// and then sees no session in the database has it to themselves.
public final class DatabaseEditor {
    private final FunctionContext session;
    private final Transaction transaction;
    private final SessionCatalog catalog;
    private final CatalogStore store;

    public DatabaseEditor(FunctionContext session) {
        this.session = session;
        this.transaction = session.transaction();
        this.catalog = SessionCatalog.of(session);
        this.store = catalog.shared().store();
    }

    /// Finds a database and locks it. `SHARE` and stronger modes keep new sessions out.
    public @Nullable Database lock(String name, LockMode mode) {
        return lock(transaction, store, name, mode);
    }

    static @Nullable Database lock(Transaction transaction, CatalogStore store, String name, LockMode mode) {
        Database database = find(transaction, store, name);
        while (database != null) {
            LockTag tag = new LockTag.CatalogObject(
                    RelationFile.SHARED_DATABASE, CatalogTables.DATABASE.oid(), database.oid());
            transaction.lock(tag, mode);
            Database current = find(transaction, store, name);
            if (current != null && current.oid() == database.oid()) {
                return current;
            }
            transaction.unlock(tag, mode);
            database = current;
        }
        return null;
    }

    /// Fails unless the name is free. If it is, no other transaction can take it until this one ends.
    public void claimName(String name) {
        if (!NameLocks.claim(
                transaction,
                NameLocks.tag(catalog, CatalogTables.DATABASE, name),
                () -> find(transaction, store, name) == null)) {
            throw new SqlException(DUPLICATE_DATABASE, "database \"" + name + "\" already exists");
        }
    }

    /// Creates a copy of a database that nobody else is in. A template that has never been connected to has no files
    /// yet, and then neither has the copy.
    public void create(Database database, Database template) {
        if (figures(template).findAny().isPresent()) {
            catalog.server().open(template.oid()).sequences().releaseReserves();
        }
        List<SystemRow> rows = new ArrayList<>();
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            SystemRow original = requireNonNull(store.row(CatalogTables.DATABASE, snapshot, "oid", template.oid()));
            rows.add(AccessTables.row(database).set("datfrozenxid", original.get("datfrozenxid")));
        }
        figures(template).forEach(row -> rows.add(row.set("dbid", database.oid())));
        store.insert(transaction, rows);
        new DatabaseFiles(session.engine(), template.oid()).copyTo(database.oid(), transaction);
    }

    /// Stores the name and the options of a database.
    public void replace(Database database) {
        store.update(
                transaction,
                AccessTables.row(database),
                List.of("datname", "datistemplate", "datallowconn", "datconnlimit"));
    }

    /// Drops a database that nobody is in.
    public void drop(Database database) {
        store.delete(transaction, AccessTables.row(database));
        figures(database).forEach(row -> store.delete(transaction, row));
        new StoredSettings(store, transaction).forget("setdatabase", database.oid());
        new DatabaseFiles(session.engine(), database.oid()).drop(transaction);
        transaction.addListener(new TransactionListener() {
            @Override
            public void committed() {
                catalog.server().forget(database.oid());
            }
        });
    }

    private Stream<SystemRow> figures(Database database) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return store.rows(CatalogTables.FIGURES, snapshot, "dbid", database.oid()).stream();
        }
    }

    private static @Nullable Database find(Transaction transaction, CatalogStore store, String name) {
        try (Snapshot snapshot = transaction.latestSnapshot()) {
            return new DefinitionReader(store, snapshot).database(name);
        }
    }
}

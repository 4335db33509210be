package rubus.catalog.system;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.Plugins;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Roles;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.file.RelationFile;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// The catalog of a whole server: its roles and databases, and the way into each database. Any thread may use it.
public final class SystemCatalog {
    private final StorageEngine engine;
    private final BuiltIns builtIns;
    private final ActivityStore activity;
    private final Supplier<String> firstPassword;
    private final AtomicLong stamps = new AtomicLong();

    /// Added to under this object's lock.
    private final Map<Integer, DatabaseCatalog> databases = new ConcurrentHashMap<>();

    /// Held while the roles are read and while they are discarded, so that an old reading cannot outlast a change.
    private final Object rolesLock = new Object();

    private volatile @Nullable Roles roles;

    /// It has only the tables that all databases share.
    private final CatalogStore shared;

    private SystemCatalog(StorageEngine engine, BuiltIns builtIns, Supplier<String> firstPassword) {
        this.engine = engine;
        this.builtIns = builtIns;
        this.activity = new ActivityStore(engine);
        this.firstPassword = firstPassword;
        this.shared = open(RelationFile.SHARED_DATABASE).store();
    }

    /// Opens the catalog, and creates it if the data directory is new.
    ///
    /// @param firstPassword gives the SCRAM verifier of `postgres`, and is called only for a new directory
    public static SystemCatalog open(
            StorageEngine engine, Plugins plugins, TypeRegistry types, Supplier<String> firstPassword) {
        return new SystemCatalog(engine, new BuiltIns(plugins, types), firstPassword);
    }

    /// The roles as they have been committed.
    public Roles roles() {
        Roles known = roles;
        if (known != null) {
            return known;
        }
        synchronized (rolesLock) {
            Roles current = roles == null ? read(DefinitionReader::roles) : roles;
            roles = current;
            return current;
        }
    }

    /// Finds a database and keeps it from being copied, renamed or dropped until `admission` has made a session known.
    public <T> T enter(String name, Function<Database, T> admission) {
        try (Backend backend = engine.transactions().connect(new Cancellation())) {
            Database database =
                    DatabaseEditor.lock(backend.begin(Isolation.READ_COMMITTED), shared, name, LockMode.ROW_EXCLUSIVE);
            if (database == null) {
                throw Database.undefined(name);
            }
            return admission.apply(database);
        }
    }

    public @Nullable Database database(String name) {
        return read(reader -> reader.database(name));
    }

    public boolean hasAccessMethod(String name) {
        return builtIns.accessMethods().stream()
                .anyMatch(method -> method.name().equals(name));
    }

    /// The databases that have tables, since somebody has connected to them.
    public List<Database> databasesInUse() {
        return read(DefinitionReader::databasesInUse);
    }

    /// A view of a database for a session, which is to return it from [FunctionContext#catalog].
    public SessionCatalog connect(Database database, FunctionContext session) {
        return new SessionCatalog(this, database, open(database.oid()), session);
    }

    /// Lets the tables' running counts and the sequences go on without a gap after a restart. Call it when all sessions
    /// have ended.
    public synchronized void close() {
        if (!engine.isStopped()) {
            databases.values().forEach(database -> database.sequences().releaseReserves());
        }
        activity.save();
    }

    /// Makes every session see a committed change of roles or of a database's privileges.
    void sharedObjectsChanged(Set<Integer> catalogs) {
        synchronized (rolesLock) {
            roles = null;
        }
        databases.values().forEach(database -> database.cache().evict(catalogs, false));
    }

    /// Gives up what is left of a database that has been dropped.
    void forget(int database) {
        databases.remove(database);
        activity.forget(database);
    }

    synchronized DatabaseCatalog open(int database) {
        return databases.computeIfAbsent(database, oid -> {
            DatabaseCatalog catalog = new DatabaseCatalog(engine, builtIns, activity, oid, stamps);
            write(transaction -> new Bootstrap(catalog, transaction, firstPassword).createMissingTables());
            return catalog;
        });
    }

    private <T extends @Nullable Object> T read(Function<DefinitionReader, T> query) {
        try (Backend backend = engine.transactions().connect(new Cancellation());
                Snapshot snapshot = backend.begin(Isolation.READ_COMMITTED).latestSnapshot()) {
            return query.apply(new DefinitionReader(shared, snapshot));
        }
    }

    private void write(Consumer<Transaction> work) {
        try (Backend backend = engine.transactions().connect(new Cancellation())) {
            Transaction transaction = backend.begin(Isolation.READ_COMMITTED);
            work.accept(transaction);
            transaction.commit();
        }
    }
}

package rubus.catalog.system;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.plugin.Plugins;
import rubus.catalog.plugin.SystemRow;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Role;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.Cancellation;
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

    /// Guarded by this object.
    private final Map<Integer, DatabaseCatalog> databases = new HashMap<>();

    /// Any database would do for reading the shared tables.
    private final CatalogStore shared;

    private SystemCatalog(StorageEngine engine, BuiltIns builtIns, Supplier<String> firstPassword) {
        this.engine = engine;
        this.builtIns = builtIns;
        this.activity = new ActivityStore(engine);
        this.firstPassword = firstPassword;
        this.shared = open(Bootstrap.POSTGRES).store();
    }

    /// Opens the catalog, and creates it if the data directory is new.
    ///
    /// @param firstPassword gives the SCRAM verifier of `postgres`, and is called only for a new directory
    public static SystemCatalog open(
            StorageEngine engine, Plugins plugins, TypeRegistry types, Supplier<String> firstPassword) {
        return new SystemCatalog(engine, new BuiltIns(plugins, types), firstPassword);
    }

    public @Nullable Role role(String name) {
        return read(reader -> reader.role("rolname", name));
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

    /// Gives an existing role a new SCRAM verifier.
    public void setPassword(String name, String verifier) {
        SystemRow row = new SystemRow(CatalogTables.ROLE)
                .set("oid", requireNonNull(role(name)).oid())
                .set("rolpassword", verifier);
        write(transaction -> shared.update(transaction, row, List.of("rolpassword")));
    }

    /// A view of a database for a session, which is to return it from [FunctionContext#catalog].
    public SessionCatalog connect(Database database, FunctionContext session) {
        return new SessionCatalog(database, open(database), session);
    }

    /// Lets the tables' running counts and the sequences go on without a gap after a restart. Call it when all sessions
    /// have ended.
    public synchronized void close() {
        if (!engine.isStopped()) {
            databases.values().forEach(database -> database.sequences().releaseReserves());
        }
        activity.save();
    }

    private synchronized DatabaseCatalog open(Database database) {
        return databases.computeIfAbsent(database.oid(), oid -> {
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

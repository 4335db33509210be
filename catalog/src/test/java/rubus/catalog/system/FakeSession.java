package rubus.catalog.system;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Routines;
import rubus.catalog.function.Signature;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Role;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.setting.Settings;
import rubus.catalog.type.DataType;
import rubus.catalog.type.ObjectKind;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.error.Notice;
import rubus.storage.filter.ScanFilter;
import rubus.storage.transaction.Backend;
import rubus.storage.transaction.Isolation;
import rubus.storage.transaction.Transaction;

/// The little of a session that the catalog uses. It begins a transaction whenever one is needed.
final class FakeSession implements FunctionContext, AutoCloseable {
    private final StorageEngine engine;
    private final Backend backend;
    private final Settings settings = new Settings(ServerSettings.defaults(List.of()), _ -> {});
    private final SessionCatalog catalog;
    private Transaction transaction;

    FakeSession(StorageEngine engine, SystemCatalog system, String database) {
        this.engine = engine;
        this.backend = engine.transactions().connect(new Cancellation());
        this.catalog = system.connect(system.database(database), this);
    }

    CatalogEditor editor() {
        return new CatalogEditor(this);
    }

    boolean isWaiting() {
        return backend.awaitedLock() != null;
    }

    void commit() {
        transaction().commit();
        transaction = null;
    }

    void abort() {
        transaction().abort();
        transaction = null;
    }

    @Override
    public Transaction transaction() {
        if (transaction == null) {
            transaction = backend.begin(Isolation.READ_COMMITTED);
        }
        return transaction;
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public StorageEngine engine() {
        return engine;
    }

    @Override
    public Catalog catalog() {
        return catalog;
    }

    @Override
    public Map<Integer, Signature> supportFunctions() {
        return catalog.supportFunctions();
    }

    @Override
    public int segment() {
        return COORDINATOR;
    }

    @Override
    public int roleOid() {
        return Role.BOOTSTRAP_OID;
    }

    @Override
    public <T> T runAs(int role, Supplier<T> work) {
        throw unused();
    }

    @Override
    public ScanFilter scanFilter(TableDescriptor table, String condition) {
        throw unused();
    }

    @Override
    public <T> T runRestrictedAs(int role, Supplier<T> work) {
        throw unused();
    }

    @Override
    public void requireUnrestricted(String action) {
        throw unused();
    }

    @Override
    public String sessionUser() {
        return user();
    }

    @Override
    public String user() {
        return Role.BOOTSTRAP_NAME;
    }

    @Override
    public String database() {
        return catalog.database().name();
    }

    @Override
    public int processId() {
        return backend.pid();
    }

    @Override
    public Cancellation cancellation() {
        return backend.cancellation();
    }

    @Override
    public DataType type(int oid) {
        return catalog.types().byOid(oid);
    }

    @Override
    public void close() {
        backend.close();
    }

    @Override
    public FunctionRegistry functions() {
        throw unused();
    }

    @Override
    public <T> T ofServer(Class<T> kind, Supplier<T> first) {
        throw unused();
    }

    @Override
    public Instant statementStart() {
        throw unused();
    }

    @Override
    public Instant transactionStart() {
        throw unused();
    }

    @Override
    public void notice(Notice notice) {
        throw unused();
    }

    @Override
    public RandomGenerator random() {
        throw unused();
    }

    @Override
    public void seedRandom(long seed) {
        throw unused();
    }

    @Override
    public int objectOid(ObjectKind kind, String name) {
        throw unused();
    }

    @Override
    public String objectName(ObjectKind kind, int oid) {
        throw unused();
    }

    private static AssertionError unused() {
        return new AssertionError("the catalog has no use for this");
    }

    @Override
    public Routines routines() {
        throw new UnsupportedOperationException();
    }
}

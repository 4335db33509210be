package rubus.executor.session;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.setting.ConnectionSettings.MAX_CONNECTIONS;
import static rubus.storage.error.SqlState.INVALID_AUTHORIZATION_SPECIFICATION;
import static rubus.storage.error.SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import rubus.catalog.appendoptimized.AppendOptimizedPlugin;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.plugin.Plugin;
import rubus.catalog.plugin.Plugins;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Role;
import rubus.catalog.setting.ServerSettings;
import rubus.catalog.system.SystemCatalog;
import rubus.catalog.type.builtin.TypeRegistry;
import rubus.executor.function.BuiltinFunctions;
import rubus.executor.maintenance.MaintenanceCommands;
import rubus.executor.session.activity.MemoryGuard;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.activity.SessionRegistry;
import rubus.executor.session.channel.Channels;
import rubus.executor.session.statement.PlanCache;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.SqlException;

/// A running database, without its network: what all sessions share, and the way to open one.
public final class Instance implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Instance.class);

    private final StorageEngine engine;
    private final ServerSettings settings;
    private final FunctionRegistry functions;
    private final SystemCatalog catalog;
    private final UnaryOperator<String> verifiers;
    private final SessionRegistry sessions;
    private final MaintenanceCommands maintenance;
    private final Autovacuum autovacuum = new Autovacuum(this);
    private final Instant started = Instant.now();
    private final PlanCache plans = new PlanCache();
    private final Channels channels = new Channels();
    private final Map<Class<?>, Object> shared = new ConcurrentHashMap<>();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("rubus-timeouts").daemon().factory());

    /// Opens the catalog of an engine, which stays the caller's to close.
    ///
    /// @param plugins from [#loadPlugins]
    /// @param firstPassword the SCRAM verifier of `postgres`, asked for only if the catalog has yet to be made
    /// @param verifiers makes what is stored of a password

    public Instance(
            StorageEngine engine,
            Plugins plugins,
            ServerSettings settings,
            Supplier<String> firstPassword,
            UnaryOperator<String> verifiers) {
        this.verifiers = verifiers;
        TypeRegistry types = new TypeRegistry(plugins.all(Plugin::types));
        FunctionRegistry.Builder declared = BuiltinFunctions.declare(types);
        plugins.all(Plugin::functions).forEach(declared::scan);
        this.engine = engine;
        this.settings = settings;
        this.functions = declared.build();
        this.catalog = SystemCatalog.open(engine, plugins, types, firstPassword);
        this.sessions = new SessionRegistry(engine.transactions(), settings.get(MAX_CONNECTIONS));
        this.maintenance = plugins.member(MaintenanceCommands.class);
        timer.setRemoveOnCancelPolicy(true);
        autovacuum.start();
        long period = MemoryGuard.PERIOD.toMillis();
        var _ = timer.scheduleWithFixedDelay(new MemoryGuard(sessions), period, period, TimeUnit.MILLISECONDS);
    }

    /// What is built in, and the plug-ins on the class path.
    public static Plugins loadPlugins() {
        return Plugins.load(new AppendOptimizedPlugin(), new SessionPlugin(), new MaintenanceCommands());
    }

    /// Opens a session for the calling thread.
    public Session connect(Login login, Frontend frontend) {
        Role role = role(login.user());
        SessionHandle handle = catalog.enter(login.database(), database -> {
            requireOpen(database);
            return sessions.admit(
                    new SessionHandle.Identity(role, database, login.address(), login.tls(), login.segment(), false),
                    frontend::hangUp);
        });
        try {
            return new Session(new SessionContext(this, handle, frontend), login.settings());
        } catch (RuntimeException | Error refused) {
            sessions.remove(handle);
            throw refused;
        }
    }

    public SystemCatalog catalog() {
        return catalog;
    }

    public SessionRegistry sessions() {
        return sessions;
    }

    <T> T shared(Class<T> kind, Supplier<T> first) {
        return kind.cast(shared.computeIfAbsent(kind, _ -> first.get()));
    }

    /// To be called when all sessions have been closed.
    @Override
    public void close() {
        autovacuum.close();
        timer.shutdown();
        try {
            catalog.close();
        } catch (SqlException e) {
            LOG.warn("could not save the counters of tables and sequences: {}", e.getMessage());
        }
    }

    SessionHandle admitWorker(Database database) {
        Role owner = requireNonNull(catalog.roles().get(Role.BOOTSTRAP_OID));
        return catalog.enter(
                database.name(),
                current -> sessions.admit(
                        new SessionHandle.Identity(owner, current, null, null, FunctionContext.COORDINATOR, true),
                        _ -> {}));
    }

    String verifier(String password) {
        return verifiers.apply(password);
    }

    MaintenanceCommands maintenance() {
        return maintenance;
    }

    Channels channels() {
        return channels;
    }

    Instant started() {
        return started;
    }

    public StorageEngine engine() {
        return engine;
    }

    public ServerSettings settings() {
        return settings;
    }

    FunctionRegistry functions() {
        return functions;
    }

    PlanCache plans() {
        return plans;
    }

    ScheduledExecutorService timer() {
        return timer;
    }

    private Role role(String name) {
        Role role = catalog.roles().get(name);
        if (role == null || !role.canLogin()) {
            String reason = role == null ? "does not exist" : "is not permitted to log in";
            throw new SqlException(INVALID_AUTHORIZATION_SPECIFICATION, "role \"" + name + "\" " + reason);
        }
        return role;
    }

    private static void requireOpen(Database database) {
        if (!database.allowsConnections()) {
            throw new SqlException(
                    OBJECT_NOT_IN_PREREQUISITE_STATE,
                    "database \"" + database.name() + "\" is not currently accepting connections");
        }
    }
}

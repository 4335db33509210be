package rubus.executor.session;

import static java.util.Objects.requireNonNull;
import static rubus.catalog.setting.ResourceSettings.WORK_MEM;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.FunctionRegistry;
import rubus.catalog.function.Signature;
import rubus.catalog.schema.Catalog;
import rubus.catalog.schema.Database;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.Relation;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.setting.ClientSettings;
import rubus.catalog.setting.Settings;
import rubus.catalog.system.SessionCatalog;
import rubus.catalog.type.DataType;
import rubus.catalog.type.ObjectKind;
import rubus.catalog.type.user.DomainType;
import rubus.executor.access.AccessContext;
import rubus.executor.analysis.Analyzer;
import rubus.executor.command.TemporaryObjects;
import rubus.executor.command.common.CommandContext;
import rubus.executor.expression.FilterTranslator;
import rubus.executor.expression.Scope;
import rubus.executor.function.catalog.ObjectNames;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.TableReference;
import rubus.executor.operator.IndexExpressions;
import rubus.executor.routine.RoutineRunner;
import rubus.executor.session.activity.SessionHandle;
import rubus.executor.session.activity.Timeouts;
import rubus.executor.session.channel.SessionChannels;
import rubus.executor.session.statement.Plans;
import rubus.executor.session.statement.Portals;
import rubus.executor.session.statement.PreparedStatements;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.tree.Definition;
import rubus.storage.engine.StorageEngine;
import rubus.storage.error.Cancellation;
import rubus.storage.error.Notice;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.filter.ScanFilter;
import rubus.storage.relation.IndexFormula;
import rubus.storage.sort.MemoryBudget;
import rubus.storage.sort.Workspace;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// The state of one session, and the view of it that functions and commands get.
final class SessionContext implements AccessContext, CommandContext {
    private final Instance instance;
    private final SessionHandle handle;
    /// Null in a background worker.
    private final @Nullable Frontend frontend;
    private final PreparedStatements statements = new PreparedStatements();
    private final Portals portals = new Portals();
    private final TemporaryObjects temporaries = new TemporaryObjects(this);
    private final DomainChecks domains = new DomainChecks(this);
    private final Settings settings;
    private final Authorization authorization;
    private final Timeouts timeouts;
    private final SessionChannels channels;
    private final TransactionBlock block;
    private final SessionCatalog catalog;
    private final Plans plans;
    private final RoutineRunner routines;
    private RandomGenerator random = new SplittableRandom();

    /// The statement of a Query message that is being read, which unlike those of the extended protocol has no portal.
    private @Nullable Result running;

    SessionContext(Instance instance, SessionHandle handle, @Nullable Frontend frontend) {
        this.instance = instance;
        this.handle = handle;
        this.frontend = frontend;
        this.channels = new SessionChannels(
                instance.channels(),
                handle.identity().database().oid(),
                handle.backend().pid(),
                frontend == null ? () -> {} : frontend::wake);
        this.settings = new Settings(instance.settings(), new SettingRules(this));
        this.authorization = new Authorization(this, handle.identity().role());
        this.timeouts = new Timeouts(instance.timer(), handle, settings);
        this.block = new TransactionBlock(handle, settings, portals, timeouts, this::notice);
        this.catalog = instance.catalog().connect(handle.identity().database(), this);
        this.plans = new Plans(this, instance.plans());
        this.routines = new RoutineRunner(new RoutineHost(this));
        block.beforeEachCommit(temporaries::beforeCommit);
        handle.backend().provide(IndexFormula.Compiler.class, IndexExpressions.compiler(this));
    }

    /// The session behind the context that a function or view of this package is given.
    static SessionContext of(FunctionContext context) {
        return (SessionContext) context;
    }

    Instance instance() {
        return instance;
    }

    SessionHandle handle() {
        return handle;
    }

    Frontend frontend() {
        return requireNonNull(frontend);
    }

    PreparedStatements statements() {
        return statements;
    }

    Portals portals() {
        return portals;
    }

    SessionChannels channels() {
        return channels;
    }

    Plans plans() {
        return plans;
    }

    void setRunning(@Nullable Result statement) {
        running = statement;
    }

    @Override
    public RoutineRunner routines() {
        return routines;
    }

    Authorization authorization() {
        return authorization;
    }

    Timeouts timeouts() {
        return timeouts;
    }

    TransactionBlock block() {
        return block;
    }

    /// Room for the rows of a cursor.
    Workspace newWorkspace() {
        return new Workspace(new MemoryBudget(settings.get(WORK_MEM)), engine().temporaryFiles(), cancellation());
    }

    @Override
    public Settings settings() {
        return settings;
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
    public Transaction transaction() {
        return block.transaction();
    }

    @Override
    public StorageEngine engine() {
        return instance.engine();
    }

    @Override
    public FunctionRegistry functions() {
        return instance.functions();
    }

    @Override
    public <T> T ofServer(Class<T> kind, Supplier<T> first) {
        return instance.shared(kind, first);
    }

    @Override
    public int segment() {
        return handle.identity().segment();
    }

    @Override
    public Instant statementStart() {
        return handle.status().queryStart();
    }

    @Override
    public Instant transactionStart() {
        Instant start = handle.transactionStart();
        return start != null ? start : statementStart();
    }

    @Override
    public String user() {
        return authorization.nameOf(roleOid());
    }

    @Override
    public String sessionUser() {
        return authorization.nameOf(sessionRoleOid());
    }

    @Override
    public int roleOid() {
        return authorization.currentRole();
    }

    @Override
    public int sessionRoleOid() {
        return authorization.sessionRole();
    }

    @Override
    public <T extends @Nullable Object> T runAs(int role, Supplier<T> work) {
        return authorization.runAs(role, work);
    }

    @Override
    public <T extends @Nullable Object> T runRestrictedAs(int role, Supplier<T> work) {
        return authorization.runRestrictedAs(role, work);
    }

    @Override
    public void requireUnrestricted(String action) {
        authorization.requireUnrestricted(action);
    }

    @Override
    public List<SessionHandle> othersIn(Database database) {
        return instance.sessions().all().stream()
                .filter(other ->
                        !other.equals(handle) && other.identity().database().oid() == database.oid())
                .toList();
    }

    @Override
    public String verifier(String password) {
        return instance.verifier(password);
    }

    @Override
    public String database() {
        return handle.identity().database().name();
    }

    @Override
    public int processId() {
        return handle.backend().pid();
    }

    @Override
    public Cancellation cancellation() {
        return handle.backend().cancellation();
    }

    @Override
    public void notice(Notice notice) {
        if (frontend != null && ClientSettings.wants(settings, notice)) {
            frontend.notice(notice);
        }
    }

    @Override
    public ScanFilter scanFilter(TableDescriptor table, String condition) {
        TableReference reference = TableReference.of(table);
        Expression test = Analyzer.copyCondition(Parser.parseExpression(condition), reference, this);
        if (Expressions.isVolatile(test) || Expressions.callsRoutine(test)) {
            throw SqlException.notSupported("a volatile or user-defined function in this condition");
        }
        return new FilterTranslator(test, reference, Scope.withoutSubqueries(this, List.of())).get();
    }

    @Override
    public RandomGenerator random() {
        return random;
    }

    @Override
    public void seedRandom(long seed) {
        random = new SplittableRandom(seed);
    }

    @Override
    public @Nullable DataType type(int oid) {
        return catalog.type(oid);
    }

    @Override
    public void checkDomain(DataType domain, Vector values, Selection rows) {
        domains.check((DomainType) domain, values, rows);
    }

    @Override
    public int objectOid(ObjectKind kind, String name) {
        return ObjectNames.oid(this, kind, name);
    }

    @Override
    public @Nullable String objectName(ObjectKind kind, int oid) {
        return ObjectNames.name(this, kind, oid);
    }

    @Override
    public void requireOutsideBlock(String command) {
        if (routines.isActive() && !block.isInBlock()) {
            throw new SqlException(SqlState.ACTIVE_SQL_TRANSACTION, command + " cannot be executed from a function");
        }
        block.requireOutsideBlock(command);
    }

    @Override
    public Namespace temporarySchema() {
        return temporaries.schema();
    }

    @Override
    public void atEachCommit(Relation table, Definition.OnCommit action) {
        temporaries.atCommit(table, action);
    }

    TemporaryObjects temporaries() {
        return temporaries;
    }

    @Override
    public boolean isInBlock() {
        return block.isInBlock() || routines.isActive();
    }

    @Override
    public void commitAndBegin() {
        block.commitAndBegin();
    }

    @Override
    public void requireNotInUse(int table, String tableName, String command) {
        if (portals.anyReads(table) || routines.uses(table) || (running != null && running.reads(table))) {
            throw new SqlException(
                    SqlState.OBJECT_IN_USE,
                    "cannot %s \"%s\" because it is being used by active queries in this session"
                            .formatted(command, tableName));
        }
        if (transaction().deferredWork().isWaitingOn(table)) {
            throw new SqlException(
                    SqlState.OBJECT_IN_USE,
                    "cannot %s \"%s\" because it has pending trigger events".formatted(command, tableName));
        }
    }

    /// Warns of a command that will have no effect, because its transaction ends with it.
    void warnOutsideBlock(String command) {
        if (!isInBlock()) {
            notice(Notice.warning(SqlState.NO_ACTIVE_SQL_TRANSACTION, TransactionBlock.needsBlock(command)));
        }
    }
}

package rubus.executor.session.statement;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.Setting;
import rubus.catalog.setting.Settings;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.Analyzer;
import rubus.executor.command.common.CommandContext;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.plan.Plan;
import rubus.executor.plan.Planner;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.lexer.Shape;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TransactionControl;
import rubus.storage.transaction.Transaction;
import rubus.storage.vector.Vector;

/// How one session gets from a statement to something that it can run. It tries, in this order: what ran the same
/// [Source] before, the plans that the session has used lately, the shared [PlanCache], and planning.
public final class Plans {
    private static final int MAX_RECENT = 128;

    /// A larger statement is most likely a bulk load, which will not come again.
    private static final int MAX_CACHED_LITERALS = 2_000;

    private static final int MAX_CACHED_BYTES = 64 << 10;

    private final CommandContext context;
    private final PlanCache shared;
    private final List<Setting<?>> planSettings;
    private final LinkedHashMap<PlanCache.Key, List<PlanInstance>> recent = new LinkedHashMap<>(16, 0.75f, true);

    /// BEGIN and COMMIT come as often as the statements between them.
    private final Map<Shape, Statement> transactionControls = new HashMap<>();

    private String environment = "";
    private long settingsVersion = -1;
    private int role;
    private int temporarySchema;

    public Plans(CommandContext context, PlanCache shared) {
        this.context = context;
        this.shared = shared;
        this.planSettings = context.settings().having(Setting.Trait.SHAPES_PLANS);
    }

    /// Checks a statement's syntax, by parsing it unless its shape is known.
    public Source recognize(LexedStatement lexed, List<SqlType> parameterTypes) {
        if (lexed.literalCount() > MAX_CACHED_LITERALS || lexed.shape().length() > MAX_CACHED_BYTES) {
            return new Source(lexed, parameterTypes, Parser.parse(lexed), false);
        }
        Statement tree = transactionControls.get(lexed.shape());
        if (tree == null) {
            PlanCache.Key key = new PlanCache.Key(lexed.shape(), parameterTypes, environment());
            if (!recent.containsKey(key) && !shared.knows(key)) {
                tree = parse(lexed);
            }
        }
        return new Source(lexed, parameterTypes, tree, true);
    }

    /// A valid plan for a query or write, with its tables locked, that no portal is using.
    public PlanInstance prepare(Source source) {
        Transaction transaction = context.transaction();
        if (transaction.isolation().keepsSnapshot() && !transaction.hasTakenSnapshot()) {
            // As in PostgreSQL, the transaction's snapshot is from before any wait for a lock.
            transaction.statementSnapshot().close();
        }
        PlanInstance instance = cached(source);
        if (instance == null || !instance.lockAndValidate()) {
            instance = compile(source);
        }
        source.instance = instance;
        return instance.isRunning() ? new PlanInstance(instance.cached(), context) : instance;
    }

    /// `DISCARD PLANS`.
    public void forget() {
        recent.clear();
    }

    private Statement parse(LexedStatement lexed) {
        Statement tree = Parser.parse(lexed);
        if (tree instanceof TransactionControl && lexed.literalCount() == 0) {
            if (transactionControls.size() == MAX_RECENT) {
                transactionControls.clear();
            }
            transactionControls.put(lexed.shape(), tree);
        }
        return tree;
    }

    private @Nullable PlanInstance cached(Source source) {
        long version = context.catalog().version();
        PlanInstance last = source.instance;
        if (last != null
                && last.cached().catalogVersion() == version
                && last.cached().environment().equals(environment())) {
            return last;
        }
        if (!source.isCacheable()) {
            return null;
        }
        PlanCache.Key key = keyOf(source);
        List<PlanInstance> variants = recent.getOrDefault(key, List.of());
        for (int i = 0; i < variants.size(); i++) {
            if (variants.get(i).cached().fits(source.lexed(), version)) {
                return variants.get(i);
            }
        }
        CachedPlan plan = shared.find(key, source.lexed(), version);
        return plan == null ? null : remember(key, new PlanInstance(plan, context));
    }

    private PlanInstance compile(Source source) {
        // Read first: if the catalog changes meanwhile, the plan is good for this one run and then counts as stale.
        long version = context.catalog().version();
        AnalyzedStatement analyzed = Analyzer.analyze(
                (Plannable) source.tree(), source.parameterTypes(), source.isCacheable(), source.variables, context);
        if (source.keepsAddresses()) {
            analyzed = analyzed.withAddresses();
        }
        Vector[] parameters = PlanInstance.newParameters(analyzed);
        PlanInstance.readLiterals(analyzed, source.lexed(), parameters, context);
        Plan plan = Planner.plan(analyzed, parameters, context);
        CachedPlan cached = CachedPlan.of(plan, source, environment(), version);
        PlanInstance instance = new PlanInstance(cached, context);
        if (source.isCacheable()) {
            remember(keyOf(source), instance);
            if (!context.catalog().hasUncommittedChanges()) {
                shared.add(keyOf(source), cached);
            }
        }
        return instance;
    }

    private PlanInstance remember(PlanCache.Key key, PlanInstance instance) {
        recent.put(
                key,
                PlanCache.with(instance, recent.get(key), each -> each.cached().catalogVersion()));
        if (recent.size() > MAX_RECENT) {
            recent.pollFirstEntry();
        }
        return instance;
    }

    private PlanCache.Key keyOf(Source source) {
        return new PlanCache.Key(source.lexed().shape(), source.parameterTypes(), environment());
    }

    /// All that plans depend on besides the catalog, as text.
    public String environment() {
        Settings settings = context.settings();
        if (settings.version() != settingsVersion
                || context.roleOid() != role
                || context.catalog().temporarySchema() != temporarySchema) {
            temporarySchema = context.catalog().temporarySchema();
            role = context.roleOid();
            StringBuilder text = new StringBuilder();
            text.append(context.catalog().database().oid())
                    .append('\0')
                    .append(context.segment())
                    .append('\0')
                    .append(role)
                    .append('\0')
                    .append(temporarySchema);
            for (Setting<?> setting : planSettings) {
                text.append('\0').append(settings.show(setting));
            }
            if (!environment.contentEquals(text)) {
                environment = text.toString();
            }
            settingsVersion = settings.version();
        }
        return environment;
    }
}

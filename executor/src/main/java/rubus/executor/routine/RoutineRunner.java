package rubus.executor.routine;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_FUNCTION_DEFINITION;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Routines;
import rubus.catalog.function.TriggerFunction;
import rubus.catalog.privilege.Privilege;
import rubus.catalog.privilege.Securable;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.schema.TriggerDescriptor;
import rubus.catalog.setting.ClientSettings;
import rubus.catalog.system.Access;
import rubus.catalog.system.RoutineCatalog;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.TypeCategory;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.RoutineExpressions;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.analysis.typing.RoutineTypes;
import rubus.executor.command.common.CommandContext;
import rubus.executor.command.routine.RoutineProperties;
import rubus.executor.routine.frame.CallStack;
import rubus.executor.routine.frame.Host;
import rubus.executor.routine.frame.PreparedCall;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.Result;
import rubus.executor.syntax.tree.Invocation;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.BatchSource;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// A session's [Routines], and what it keeps of those that it has looked up and run.
public final class RoutineRunner implements Routines {
    private static final int MAX_KEPT = 1024;

    private record CallKey(Routine routine, @Nullable TriggerSite site) {}

    private final CallStack stack;
    private final CommandContext context;
    private final Map<String, List<Routine>> byName = new HashMap<>();
    private final Map<Integer, Optional<Routine>> byOid = new HashMap<>();
    private final Map<Routine, Body> bodies = new HashMap<>();
    private final Map<CallKey, CompiledRoutine> compiled = new HashMap<>();

    /// Spares each call the comparison of two definitions.
    private final IdentityHashMap<Routine, CompiledRoutine> callSites = new IdentityHashMap<>();

    private long catalogVersion = -1;

    public RoutineRunner(Host host) {
        this.stack = new CallStack(host);
        this.context = host.context();
    }

    /// Whether a routine is running.
    public boolean isActive() {
        return !stack.isEmpty();
    }

    /// Whether a routine that is running is in the middle of a statement on the table with this OID.
    public boolean uses(int table) {
        return stack.uses(table);
    }

    @Override
    public synchronized List<Routine> named(String name) {
        forgetStaleDefinitions();
        return byName.computeIfAbsent(name, new RoutineCatalog(context)::named);
    }

    @Override
    public synchronized @Nullable Routine byOid(int oid) {
        forgetStaleDefinitions();
        return byOid.computeIfAbsent(oid, _ -> Optional.ofNullable(new RoutineCatalog(context).byOid(oid)))
                .orElse(null);
    }

    @Override
    public void validate(Routine routine) {
        checkTypes(routine);
        if (routine.hasStandardBody() || context.settings().get(ClientSettings.CHECK_FUNCTION_BODIES)) {
            Runnable restore = context.settings().override(routine.traits().settings());
            try {
                Body.parse(routine).validate(routine, stack);
            } finally {
                restore.run();
            }
        }
    }

    @Override
    public BoundBody bind(Routine routine) {
        return SqlBody.parse(routine).bind(routine, stack);
    }

    @Override
    public void apply(Routine routine, Vector[] arguments, Selection rows, Vector out) {
        CompiledRoutine function = compiled(routine);
        for (int i = 0; i < rows.size(); i++) {
            context.cancellation().check();
            function.call(arguments, rows.row(i), out);
        }
    }

    @Override
    public BatchSource open(Routine routine, Vector[] arguments, int row) {
        return compiled(routine).open(arguments, row);
    }

    @Override
    public TriggerFunction bind(TableDescriptor table, TriggerDescriptor trigger) {
        Routine routine = Objects.requireNonNull(byOid(trigger.function()));
        return new BoundTrigger(compiled(routine, new TriggerSite(table.relation(), trigger)), table, trigger);
    }

    @Override
    public int triggerDepth() {
        return stack.triggerDepth();
    }

    /// CALL or DO.
    public Result run(Invocation statement, Arguments arguments) {
        return switch (statement) {
            case Invocation.Call call ->
                new PreparedCall(analyze(call, arguments.types(), arguments.variables()), context)
                        .run(arguments.values());
            case Invocation.Do block -> {
                run(block);
                yield Result.done("DO");
            }
        };
    }

    public RoutineExpressions.ProcedureCall analyze(
            Invocation.Call call, List<SqlType> parameterTypes, @Nullable RoutineVariables variables) {
        return RoutineExpressions.call(call.call(), parameterTypes, variables, context);
    }

    private void run(Invocation.Do block) {
        if (RoutineProperties.language(block.language()) != Routine.Language.PLPGSQL) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    "language \"" + block.language() + "\" does not support inline code execution");
        }
        Routine routine = Routine.anonymous(block.body().text());
        context.transaction().statementSnapshot().close();
        Body body;
        try {
            body = Body.parse(routine);
        } catch (SqlException e) {
            throw block.body().locate(e);
        }
        body.instantiate(routine, null, stack).run();
    }

    private CompiledRoutine compiled(Routine routine) {
        if (!Access.of(context).has(Securable.FUNCTION, routine.oid(), Privilege.EXECUTE)) {
            throw Access.denied(routine.isProcedure() ? "procedure" : "function", routine.name());
        }
        CompiledRoutine known = callSites.get(routine);
        if (known == null) {
            if (routine.result() == Types.TRIGGER) {
                throw new SqlException(FEATURE_NOT_SUPPORTED, "trigger functions can only be called as triggers");
            }
            known = compiled(routine, null);
            makeRoom(callSites);
            callSites.put(routine, known);
        }
        return known;
    }

    private CompiledRoutine compiled(Routine routine, @Nullable TriggerSite site) {
        makeRoom(bodies);
        makeRoom(compiled);
        try {
            return compiled.computeIfAbsent(
                    new CallKey(routine, site),
                    _ -> new CompiledRoutine(routine, site, bodies.computeIfAbsent(routine, Body::parse), stack));
        } catch (SqlException e) {
            throw e.inQuery(routine.body());
        }
    }

    private void forgetStaleDefinitions() {
        long version = context.catalog().version();
        if (version != catalogVersion) {
            catalogVersion = version;
            byName.clear();
            byOid.clear();
        }
        makeRoom(byName);
        makeRoom(byOid);
    }

    private static void makeRoom(Map<?, ?> cache) {
        if (cache.size() >= MAX_KEPT) {
            cache.clear();
        }
    }

    private static void checkTypes(Routine routine) {
        boolean isSql = routine.language() == Routine.Language.SQL;
        if (routine.result() == Types.TRIGGER && !isSql && !routine.arguments().isEmpty()) {
            throw new SqlException(INVALID_FUNCTION_DEFINITION, "trigger functions cannot have declared arguments")
                    .hint("The arguments of the trigger can be accessed through TG_NARGS and TG_ARGV instead.");
        }
        SqlState refusal = isSql ? INVALID_FUNCTION_DEFINITION : FEATURE_NOT_SUPPORTED;
        String subject = (isSql ? "SQL" : "PL/pgSQL") + " functions cannot ";
        DataType result = routine.result();
        if (isPseudo(result) && result != Types.RECORD && result != Types.VOID && (isSql || result != Types.TRIGGER)) {
            throw new SqlException(refusal, subject + "return type " + result);
        }
        for (Routine.Argument argument : routine.arguments()) {
            if (isPseudo(argument.type())
                    && (argument.type() != Types.RECORD
                            || (isSql && argument.mode().isInput()))) {
                throw new SqlException(
                        refusal, subject + (isSql ? "have arguments of type " : "accept type ") + argument.type());
            }
            if (routine.hasStandardBody() && RoutineTypes.isPolymorphic(argument.type())) {
                throw new SqlException(
                        INVALID_FUNCTION_DEFINITION,
                        "SQL function with unquoted function body cannot have polymorphic arguments");
            }
        }
    }

    private static boolean isPseudo(DataType type) {
        return (type.category() == TypeCategory.PSEUDO || type == Types.UNKNOWN) && !RoutineTypes.isPolymorphic(type);
    }
}

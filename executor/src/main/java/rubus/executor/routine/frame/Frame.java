package rubus.executor.routine.frame;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.Routine;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.RoutineVariables;
import rubus.executor.command.Definitions;
import rubus.executor.command.common.CommandContext;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.routine.syntax.Symbol;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.PlanInstance;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.Copy;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TransactionControl;
import rubus.storage.error.ErrorField;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Snapshot;
import rubus.storage.transaction.Transaction;

/// The variables of one call of a routine, and the rules under which its statements run.
public final class Frame {
    private final CallStack stack;
    private final Host host;
    private final CommandContext context;
    private final Routine routine;
    private final RoutineVariables.Conflicts conflicts;
    private final Map<Symbol, Holder> variables = new HashMap<>();
    private final Map<String, Function.SetReturning> tables = new HashMap<>();
    private final long catalogVersion;
    private final String environment;

    private Supplier<String> place = () -> "";

    /// The snapshot of every statement; null in a volatile routine.
    private @Nullable Snapshot snapshot;

    private @Nullable Sql running;
    private @Nullable Result open;
    private boolean controlsTransactions;
    private boolean callsProcedure;

    /// The OID of the table whose trigger this is, or 0.
    private int triggerTable;

    public Frame(Routine routine, RoutineVariables.Conflicts conflicts, CallStack stack) {
        this.stack = stack;
        this.host = stack.host();
        this.context = host.context();
        this.routine = routine;
        this.conflicts = conflicts;
        this.catalogVersion = context.catalog().version();
        this.environment = host.plans().environment();
    }

    public CallStack stack() {
        return stack;
    }

    public CommandContext context() {
        return context;
    }

    public Routine routine() {
        return routine;
    }

    /// Whether the names in the routine still mean what they did when the frame was made.
    public boolean isCurrent() {
        return catalogVersion == context.catalog().version()
                && environment.equals(host.plans().environment());
    }

    public Holder define(Symbol symbol, SqlType type, boolean notNull) {
        Holder holder = type.type() instanceof RecordType
                ? new RecordCell(symbol.name(), type.type(), notNull, context)
                : new Cell(symbol.name(), type, notNull, context);
        variables.put(symbol, holder);
        return holder;
    }

    public Holder define(Symbol symbol, DataType type) {
        return define(symbol, SqlType.of(type), false);
    }

    public Holder variable(Symbol symbol) {
        return Objects.requireNonNull(variables.get(symbol));
    }

    /// Lets statements read the rows of a function as a table of its name.
    public void defineTable(Function.SetReturning rows) {
        tables.put(rows.name(), rows);
    }

    public void setTriggerTable(int table) {
        triggerTable = table;
    }

    boolean isOfTrigger() {
        return triggerTable != 0;
    }

    /// Says how the context of an error is to describe where the routine is.
    public void setPlace(Supplier<String> description) {
        place = description;
    }

    /// Runs the routine's body, as the innermost call of the session.
    public void run(Runnable body) {
        Transaction transaction = context.transaction();
        Snapshot callers = transaction.activeSnapshot();
        controlsTransactions = routine.isProcedure()
                && !routine.traits().runsAsOwner()
                && routine.traits().settings().isEmpty()
                && stack.allowsTransactionControl();
        stack.push(this);
        Snapshot own = null;
        try {
            if (routine.traits().volatility() != Volatility.VOLATILE) {
                own = callers == null || !callers.isOpen() ? transaction.statementSnapshot() : null;
                snapshot = own != null ? own : callers;
            }
            body.run();
        } catch (SqlException e) {
            throw stack.locate(e);
        } finally {
            stack.pop();
            recover();
            if (own != null) {
                own.close();
            }
            if (callers != null) {
                transaction.setActiveSnapshot(callers);
            }
        }
    }

    /// Forgets the statement that an error has interrupted.
    public void recover() {
        running = null;
        open = null;
        callsProcedure = false;
    }

    /// Hands the result of a statement to `reader`, and closes it.
    public <T> T read(Sql sql, Supplier<Result> statement, java.util.function.Function<Result, T> reader) {
        T answer;
        try (Result result = start(sql, statement)) {
            running = sql;
            open = result;
            answer = reader.apply(result);
        }
        recover();
        if (snapshot == null) {
            context.transaction().advanceCommand();
        }
        return answer;
    }

    /// Starts a statement, which errors name until it returns.
    public Result start(Sql sql, Supplier<Result> statement) {
        Result result = blaming(sql, statement);
        running = null;
        return result;
    }

    /// Does some work for a piece of SQL, whose text an error then shows in one way or the other.
    public <T> T blaming(Sql sql, Supplier<T> work) {
        running = sql;
        try {
            T result = work.get();
            running = null;
            return result;
        } catch (SqlException e) {
            if (e.fields().containsKey(ErrorField.POSITION)) {
                running = null;
            }
            throw sql.blame(e);
        }
    }

    /// Says that what follows is an error of the routine's own, and not of the statement that it is reading.
    public SqlException ownError(SqlException error) {
        running = null;
        return error;
    }

    /// Runs a CALL or DO, which may end transactions if this routine may.
    public <T> T callingProcedure(Sql sql, Supplier<T> call) {
        callsProcedure = true;
        T result = blaming(sql, call);
        callsProcedure = false;
        return result;
    }

    /// Runs any statement. The values of its parameters are asked for once it has been analyzed.
    public Result execute(Source source, Arguments arguments) {
        if (!source.isPlannable()) {
            requireAllowed(source);
            beginStatement();
            return host.command(source, arguments);
        }
        beginStatement();
        PlanInstance plan = host.plans().prepare(source);
        plan.setParameters(arguments.values());
        return execute(source, plan);
    }

    Result execute(Source source, PlanInstance plan) {
        if (snapshot != null && (plan.statement().writes() || plan.locksRows())) {
            throw notVolatile(
                    plan.statement().writes() ? plan.statement().command().name() : "SELECT FOR UPDATE");
        }
        return plan.run(source, snapshot);
    }

    void beginStatement() {
        if (snapshot == null) {
            context.transaction().advanceCommand();
        }
    }

    /// The snapshot for the functions that an expression calls, which the caller closes.
    Snapshot expressionSnapshot() {
        beginStatement();
        Transaction transaction = context.transaction();
        Snapshot taken = snapshot == null ? transaction.statementSnapshot() : snapshot.copy();
        transaction.setActiveSnapshot(taken);
        return taken;
    }

    RoutineVariables.Conflicts conflicts() {
        return conflicts;
    }

    Function.@Nullable SetReturning table(String name) {
        return tables.get(name);
    }

    boolean hasTables() {
        return !tables.isEmpty();
    }

    boolean controlsTransactions() {
        return controlsTransactions;
    }

    boolean passesTransactionControl() {
        return controlsTransactions && callsProcedure;
    }

    boolean uses(int table) {
        return table == triggerTable || (open != null && open.reads(table));
    }

    String describe() {
        if (running == null || routine.language() == Routine.Language.SQL) {
            return place.get();
        }
        return "SQL " + (running.isExpression() ? "expression" : "statement") + " \"" + running.text() + "\"\n"
                + place.get();
    }

    private void requireAllowed(Source source) {
        Statement command = source.tree();
        boolean isSql = routine.language() == Routine.Language.SQL;
        if (command instanceof Copy copy && copy.file() == null) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "cannot COPY to/from client in " + (isSql ? "an SQL function" : "PL/pgSQL"));
        }
        if (controlsTransactions(command)) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    isSql
                            ? keyword(source) + " is not allowed in an SQL function"
                            : "unsupported transaction command in PL/pgSQL");
        }
        if (snapshot != null) {
            throw notVolatile(command instanceof Definition definition ? Definitions.tag(definition) : keyword(source));
        }
    }

    /// Fails unless the routine may have effects.
    public void requireVolatile(String command) {
        if (snapshot != null) {
            throw notVolatile(command);
        }
    }

    /// Whether a command begins or ends a transaction or a savepoint, rather than set the modes of one.
    static boolean controlsTransactions(Statement command) {
        return switch (command) {
            case TransactionControl.Begin _,
                    TransactionControl.Commit _,
                    TransactionControl.Rollback _,
                    TransactionControl.Savepoint _,
                    TransactionControl.Release _,
                    TransactionControl.RollbackTo _ -> true;
            default -> false;
        };
    }

    private static String keyword(Source source) {
        return source.lexed().tokens().key().toUpperCase(Locale.ROOT);
    }

    private static SqlException notVolatile(String command) {
        return new SqlException(FEATURE_NOT_SUPPORTED, command + " is not allowed in a non-volatile function");
    }
}

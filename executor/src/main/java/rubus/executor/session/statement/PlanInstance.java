package rubus.executor.session.statement;

import static rubus.catalog.setting.TransactionSettings.TRANSACTION_READ_ONLY;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.type.DataType;
import rubus.catalog.type.SqlType;
import rubus.executor.command.common.CommandContext;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.AnalyzedStatement.LiftedLiteral;
import rubus.executor.logical.AnalyzedStatement.TableLock;
import rubus.executor.logical.Variable;
import rubus.executor.operator.Execution;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.storage.error.SqlException;
import rubus.storage.lock.LockMode;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Vector;

/// One session's means of running a plan: its operators and the vectors of its parameters, used again for every run.
public final class PlanInstance {
    private static final long KEPT_PARAMETER_BYTES = 16 << 10;

    private final CachedPlan cached;
    private final AnalyzedStatement statement;
    private final CommandContext context;
    private final Vector[] parameters;
    private final boolean locksRows;

    /// Operators keep the buffers that their largest run needed, so they are given up when memory is short.
    private @Nullable SoftReference<Execution> idleExecution;

    private boolean running;

    PlanInstance(CachedPlan cached, CommandContext context) {
        this.cached = cached;
        this.statement = cached.plan().statement();
        this.context = context;
        this.parameters = newParameters(statement);
        this.locksRows = statement.locks().stream().anyMatch(lock -> lock.mode() == LockMode.ROW_SHARE);
    }

    public AnalyzedStatement statement() {
        return statement;
    }

    /// Null if the statement returns no rows.
    public @Nullable List<OutputColumn> columns() {
        return cached.columns();
    }

    public List<SqlType> parameterTypes() {
        return statement.parameterTypes();
    }

    /// The client's parameters, to be filled in before [#run], and after them the lifted literals.
    public Vector[] parameters() {
        return parameters;
    }

    /// Like [#parameters()], with the lifted literals read from `source`.
    public Vector[] parameters(Source source) {
        readLiterals(statement, source.lexed(), parameters, context);
        return parameters;
    }

    public void setParameters(Vector[] values) {
        for (int i = 0; i < values.length; i++) {
            parameters[i].reset(1);
            parameters[i].copy(0, values[i], 0);
        }
    }

    /// Whether the statement has FOR UPDATE or one of its kin.
    public boolean locksRows() {
        return locksRows;
    }

    /// Fails if the statement writes or locks rows that are not temporary, and the transaction is read-only.
    public void checkReadOnly() {
        if (!context.settings().get(TRANSACTION_READ_ONLY)
                || statement.locks().stream()
                        .allMatch(lock -> lock.mode() == LockMode.ACCESS_SHARE
                                || lock.table().namespace().isTemporary())) {
            return;
        }
        if (statement.writes()) {
            context.requireWritable(statement.command().name());
        } else if (locksRows()) {
            context.requireWritable("SELECT FOR UPDATE");
        }
    }

    /// Runs the plan for `source`. A query takes its snapshot now, and a write when its result is first read.
    public Result run(Source source) {
        return run(source, null);
    }

    /// Like [#run(Source)], but if a snapshot is given the statement sees what that does.
    public Result run(Source source, @Nullable Snapshot given) {
        readLiterals(statement, source.lexed(), parameters, context);
        Execution execution = idleExecution == null ? null : idleExecution.get();
        if (execution == null) {
            execution = new Execution(cached.plan(), context);
            idleExecution = new SoftReference<>(execution);
        }
        Run run = new Run(execution, given);
        if (!statement.writes()) {
            run.start();
        }
        return run;
    }

    CachedPlan cached() {
        return cached;
    }

    boolean isRunning() {
        return running;
    }

    boolean lockAndValidate() {
        List<TableLock> locks = statement.locks();
        for (int i = 0; i < locks.size(); i++) {
            context.transaction()
                    .lock(locks.get(i).table().lockTag(), locks.get(i).mode());
        }
        return context.catalog().version() == cached.catalogVersion();
    }

    static Vector[] newParameters(AnalyzedStatement statement) {
        Stream<SqlType> lifted = statement.liftedLiterals().stream().map(LiftedLiteral::type);
        return Arguments.emptyFor(Stream.concat(statement.parameterTypes().stream(), lifted)
                        .toList())
                .values();
    }

    static void readLiterals(
            AnalyzedStatement statement, LexedStatement lexed, Vector[] parameters, FunctionContext context) {
        List<LiftedLiteral> literals = statement.liftedLiterals();
        int first = statement.parameterTypes().size();
        for (int i = 0; i < literals.size(); i++) {
            int ordinal = literals.get(i).ordinal();
            SqlType type = literals.get(i).type();
            Vector value = parameters[first + i];
            value.reset(1);
            try {
                type.type().parse(lexed.literal(ordinal), type.typmod(), value, 0, context);
            } catch (SqlException e) {
                throw failsWithoutTypmod(type.type(), lexed.literal(ordinal), context)
                        ? e.at(lexed.literalPosition(ordinal))
                        : e;
            }
        }
    }

    /// As in PostgreSQL, an error points at a literal that is malformed, but not at one that is only too long.
    private static boolean failsWithoutTypmod(DataType type, Bytes text, FunctionContext context) {
        try {
            type.parse(text, DataType.NO_TYPMOD, type.representation().newVector(), 0, context);
            return false;
        } catch (SqlException malformed) {
            return true;
        }
    }

    private void dropLargeParameters() {
        for (int i = 0; i < parameters.length; i++) {
            if (parameters[i].retainedBytes() > KEPT_PARAMETER_BYTES) {
                parameters[i] = parameters[i].representation().newVector();
            }
        }
    }

    private final class Run implements Result {
        private final Execution operators;
        private final @Nullable Snapshot given;
        private @Nullable Snapshot snapshot;
        private long rowsAffected;
        private boolean closed;

        Run(Execution operators, @Nullable Snapshot given) {
            this.given = given;
            this.operators = operators;
            running = true;
        }

        @Override
        public @Nullable List<OutputColumn> columns() {
            return cached.columns();
        }

        @Override
        public @Nullable Batch next() {
            if (snapshot == null) {
                start();
            }
            Batch batch = operators.next();
            rowsAffected = operators.rowsAffected();
            return batch;
        }

        @Override
        public String tag(long rowsRead) {
            return switch (statement.command()) {
                case SELECT -> "SELECT " + rowsRead;
                case INSERT -> "INSERT 0 " + rowsAffected;
                case UPDATE -> "UPDATE " + rowsAffected;
                case DELETE -> "DELETE " + rowsAffected;
                case MERGE -> "MERGE " + rowsAffected;
            };
        }

        @Override
        public boolean reads(int table) {
            return statement.locks().stream().anyMatch(lock -> lock.table().oid() == table);
        }

        @Override
        public boolean canRestart() {
            return !statement.writes() && !locksRows();
        }

        @Override
        public List<Integer> addressedTables() {
            return statement.columns().stream()
                    .filter(AnalyzedStatement.ResultColumn::isHidden)
                    .map(column -> ((Variable.Column) column.variable())
                            .reference()
                            .table()
                            .oid())
                    .toList();
        }

        @Override
        public void restart() {
            if (snapshot != null) {
                operators.close();
                operators.start(snapshot, parameters);
            }
        }

        @Override
        public void close() {
            if (closed) {
                return;
            }
            closed = true;
            if (snapshot != null) {
                try {
                    operators.close();
                } finally {
                    snapshot.close();
                }
            }
            dropLargeParameters();
            running = false;
        }

        private void start() {
            try {
                checkReadOnly();
                snapshot = given != null ? given.copy() : statement.takeSnapshot(context.transaction());
                operators.start(snapshot, parameters);
            } catch (RuntimeException | Error failure) {
                close();
                throw failure;
            }
        }
    }
}

package rubus.executor.analysis;

import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function.Scalar;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.Namespace;
import rubus.catalog.schema.ObjectAddress;
import rubus.catalog.schema.PartitionTree;
import rubus.catalog.schema.TableDescriptor;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.CommonType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Parameters;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Spellings;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.StoredSyntax;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.lock.LockMode;
import rubus.storage.table.RowLockMode;
import rubus.storage.table.WaitPolicy;
import rubus.storage.table.WriterLock;

/// What all parts of the analysis of one statement share.
final class Analysis {
    /// As in PostgreSQL, the most columns that a row may have.
    static final int MAX_COLUMNS = 1664;

    private static final int MAX_REPEATS = 2000;

    /// A place where a variable was mentioned. Whether it may be is often known only later.
    ///
    /// @param level the query whose FROM or aggregation defines the variable
    /// @param column its qualified name, or null for the result of an aggregate
    /// @param outer whether the mention is in a subquery of that query
    record Mention(
            Variable variable, QueryLevel level, @Nullable String column, boolean outer, int position) {}

    final FunctionContext context;
    final Parameters parameters;
    final Spellings spellings;
    final Coercion coercion;
    final CommonType commonType;
    final Resolver resolver;
    final QueryAnalyzer queries = new QueryAnalyzer(this);
    final CommonTables commonTables = new CommonTables(this);
    final Rights rights = new Rights();
    final OutputNames outputNames = new OutputNames();
    final Views views = new Views(this);

    /// Null unless the query is to be printed.
    @Nullable
    QueryTrace trace;

    /// Null unless they are asked for.
    @Nullable
    List<NamedObject> namedObjects;
    /// In the order of analysis. Those in the arguments of an aggregate are taken out again.
    final List<Mention> mentions = new ArrayList<>();

    /// Whether every item of FROM gets a [Source#witness]. Only tables have one for free, and it is rarely needed.
    boolean addsWitnesses;
    /// Whether one was needed and missing, so that the analysis must be done again.
    boolean lacksWitness;

    private final Set<AnalyzedStatement.TableLock> locks = new LinkedHashSet<>();
    private final Set<AnalyzedStatement.WriterClaim> writerLocks = new LinkedHashSet<>();
    private final Map<Expression, Variable> sharedValues = new HashMap<>();
    private int repeats;

    Analysis(FunctionContext context, List<SqlType> parameterTypes) {
        this(context, parameterTypes, Spellings.ignored());
    }

    Analysis(FunctionContext context, List<SqlType> parameterTypes, Spellings spellings) {
        this.spellings = spellings;
        this.context = context;
        this.parameters = new Parameters(parameterTypes);
        this.coercion = new Coercion(context, parameters, spellings);
        this.commonType = new CommonType(coercion);
        this.resolver = new Resolver(context, coercion, commonType, this::stored);
    }

    static Analysis tracing(FunctionContext context) {
        Analysis analysis = new Analysis(context, List.of(), Spellings.kept());
        analysis.trace = new QueryTrace(analysis);
        return analysis;
    }

    StoredSyntax syntax() {
        return context.ofServer(StoredSyntax.class, StoredSyntax::new);
    }

    /// Analyzes the text of a [StoredExpression].
    Operand stored(String text) {
        return resolver.inStoredText(
                () -> expressions(Scope.ofStatement(false).in(Clause.CHECK)).analyze(syntax().expression(text)));
    }

    ExpressionAnalyzer expressions(Scope scope) {
        return new ExpressionAnalyzer(this, scope);
    }

    TableDescriptor openTable(QualifiedName name, LockMode mode) {
        try {
            context.catalog().checkDatabase(name.database(), name.toString());
            TableDescriptor table = context.catalog().table(name.schema(), name.name(), mode);
            names(name, table.namespace(), ObjectAddress.ofRelation(table.oid()));
            hold(table, mode);
            return table;
        } catch (SqlException e) {
            throw e.at(name.position());
        }
    }

    TableDescriptor openTable(int oid, LockMode mode) {
        TableDescriptor table = context.catalog().table(oid, mode);
        if (table == null) {
            throw new SqlException(
                    SqlState.UNDEFINED_TABLE, "relation with OID " + Integer.toUnsignedString(oid) + " does not exist");
        }
        hold(table, mode);
        return table;
    }

    /// Notes what a name in the statement's own text stands for.
    void names(QualifiedName name, Namespace schema, ObjectAddress object) {
        if (namedObjects != null && name.position() != 0) {
            namedObjects.add(new NamedObject(name, schema, object));
        }
    }

    /// Notes the lock on a table, and extends it to the partitions. An INSERT locks a leaf when its first row goes
    /// there.
    private void hold(TableDescriptor table, LockMode mode) {
        (mode == LockMode.ROW_EXCLUSIVE
                        ? PartitionTree.branches(table, mode, context.catalog())
                        : PartitionTree.family(table, mode, context.catalog()))
                .forEach(each -> locks.add(new AnalyzedStatement.TableLock(each, mode)));
    }

    /// Takes a further lock on a table that is already open.
    void lock(TableDescriptor table, LockMode mode) {
        if (locks.add(new AnalyzedStatement.TableLock(table, mode))) {
            context.catalog().table(table.oid(), mode);
            hold(table, mode);
        }
    }

    /// Notes that the statement changes or locks rows of a table.
    void claimRows(TableDescriptor table, RowLockMode mode, WaitPolicy policy) {
        if (table.isPartitioned()) {
            LockMode held = locks.contains(new AnalyzedStatement.TableLock(table, LockMode.ROW_EXCLUSIVE))
                    ? LockMode.ROW_EXCLUSIVE
                    : LockMode.ROW_SHARE;
            for (TableDescriptor partition : PartitionTree.children(table, held, context.catalog())) {
                locks.add(new AnalyzedStatement.TableLock(partition, held));
                claimRows(partition, mode, policy);
            }
            return;
        }
        WriterLock lock = table.storage().writerLock();
        if (lock != null) {
            writerLocks.add(new AnalyzedStatement.WriterClaim(lock, mode, policy));
        }
    }

    /// The strongest come first, so that two statements cannot each hold a shared lock and want it exclusively.
    List<AnalyzedStatement.WriterClaim> writerLocks() {
        return writerLocks.stream()
                .sorted(Comparator.comparing(AnalyzedStatement.WriterClaim::mode)
                        .reversed())
                .toList();
    }

    List<AnalyzedStatement.TableLock> locks() {
        return List.copyOf(locks);
    }

    /// The mentions from an earlier size of the list on, as a view.
    List<Mention> mentionsSince(int mark) {
        return mentions.subList(mark, mentions.size());
    }

    /// Fails if the argument of a construct, analyzed since the mark, mentions a column of the query's own rows.
    void forbidVariablesSince(int mark, QueryLevel level, String construct) {
        for (Mention mention : mentionsSince(mark)) {
            if (mention.level() == level) {
                throw new SqlException(
                                SqlState.INVALID_COLUMN_REFERENCE,
                                "argument of " + construct + " must not contain variables")
                        .at(mention.position());
            }
        }
    }

    /// Resolves a call of a built-in function that some syntax stands for.
    Resolver.Invocation builtIn(String function, Expression... arguments) {
        return resolver.function(
                QualifiedName.system(function, 0),
                Stream.of(arguments)
                        .map(argument -> new Resolver.Argument("", Operand.of(argument, 0)))
                        .toList());
    }

    /// The same for a scalar function, as an expression.
    Expression call(String function, Expression... arguments) {
        Resolver.Invocation call = builtIn(function, arguments);
        return new Expression.Call((Scalar) call.function(), call.arguments(), call.result());
    }

    /// Evaluates an operand once for a body that uses it several times. Equal values get the same variable, so that
    /// expressions that are written alike stay equal, as GROUP BY needs.
    Expression share(Operand operand, Function<Operand, Expression> body) {
        return shareAll(List.of(operand), shared -> body.apply(shared.getFirst()));
    }

    Expression shareAll(List<Operand> operands, Function<List<Operand>, Expression> body) {
        List<Operand> shared = new ArrayList<>();
        Deque<LogicalPlan.Assignment> bindings = new ArrayDeque<>();
        for (Operand operand : operands) {
            if (operand instanceof Operand.Value value && !isLeaf(value.expression())) {
                bindings.push(new LogicalPlan.Assignment(variableFor(value.expression()), value.expression()));
                shared.add(new Operand.Value(bindings.element().variable(), value.position(), value.fields()));
            } else {
                shared.add(operand);
            }
        }
        Expression result = body.apply(shared);
        for (LogicalPlan.Assignment binding : bindings) {
            result = new Expression.Let(binding.variable(), binding.value(), result);
        }
        return result;
    }

    /// Analyzes part of the statement once more. Nested repeats multiply, so their number is limited.
    <T> T again(Supplier<T> part) {
        if (++repeats > MAX_REPEATS) {
            throw new SqlException(STATEMENT_TOO_COMPLEX, "statement is too complex")
                    .detail("Its views and WITH queries expand to more than " + MAX_REPEATS + " subqueries.");
        }
        return part.get();
    }

    private Variable variableFor(Expression value) {
        Variable fresh = new Variable.Computed("value", value.type());
        return Expressions.isVolatile(value) ? fresh : sharedValues.computeIfAbsent(value, _ -> fresh);
    }

    private static boolean isLeaf(Expression value) {
        return value instanceof Variable
                || value instanceof Expression.Constant
                || value instanceof Expression.Parameter
                || (value instanceof Expression.Relabel relabel && isLeaf(relabel.operand()));
    }
}

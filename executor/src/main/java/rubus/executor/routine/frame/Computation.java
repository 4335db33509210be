package rubus.executor.routine.frame;

import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Volatility;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.expression.Evaluator;
import rubus.executor.expression.ExpressionCompiler;
import rubus.executor.expression.Scope;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.storage.error.SqlException;
import rubus.storage.transaction.Snapshot;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Selection;
import rubus.storage.vector.Vector;

/// An expression in a routine's body.
///
/// One that reads no table is evaluated without a plan, on a row whose columns are the variables' own vectors.
public final class Computation {
    private static final Vector[] NO_PARAMETERS = {};

    private final Sql sql;
    private final Frame frame;
    private final EmbeddedStatement query;
    private final Selection oneRow = Selection.firstRows(1);
    private final Cell truth;

    private boolean prepared;
    private SqlType type = SqlType.of(Types.TEXT);

    /// Null if the expression needs a plan.
    private @Nullable Direct direct;

    /// How to evaluate without a plan.
    ///
    /// @param records those variables whose vectors have to be brought up to date first
    /// @param isImmutable whether the value depends on nothing but the variables
    /// @param needsSnapshot whether it calls a routine, which may read tables
    private record Direct(
            Evaluator evaluator,
            Batch variables,
            RecordCell[] records,
            Scope scope,
            boolean isImmutable,
            boolean needsSnapshot,
            long catalogVersion) {}

    public Computation(Sql sql, Frame frame) {
        this.sql = sql;
        this.frame = frame;
        this.query = new EmbeddedStatement(sql, frame);
        this.truth = new Cell("", SqlType.of(Types.BOOL), false, frame.context());
    }

    /// The value of a plan that is one row of one expression over parameters; null for any other plan.
    public static @Nullable Expression loneExpression(AnalyzedStatement statement) {
        return statement.columns().size() == 1
                        && statement.plan()
                                instanceof
                                LogicalPlan.Project(LogicalPlan input, List<LogicalPlan.Assignment> assignments)
                        && input.equals(LogicalPlan.Values.singleRow())
                        && assignments.size() == 1
                        && !Expressions.hasSubquery(assignments.getFirst().value())
                ? assignments.getFirst().value()
                : null;
    }

    /// The value, in row 0. It is valid until a variable changes or the expression is evaluated again.
    public Vector evaluate() {
        Direct way = direct;
        if (!prepared || (way != null && !isCurrent(way))) {
            way = frame.blaming(sql, this::prepare).orElse(null);
        }
        if (way == null) {
            return frame.read(sql, query::execute, this::onlyValue);
        }
        for (RecordCell record : way.records) {
            record.value();
        }
        if (!way.isImmutable) {
            way.scope.start(NO_PARAMETERS);
        }
        if (!way.needsSnapshot) {
            return way.evaluator.evaluate(way.variables, oneRow);
        }
        try (Snapshot _ = frame.expressionSnapshot()) {
            return way.evaluator.evaluate(way.variables, oneRow);
        }
    }

    /// The type of the value that [#evaluate] last gave.
    public SqlType type() {
        return type;
    }

    public void assignTo(Place place) {
        Vector value = evaluate();
        place.assign(type, value, 0);
    }

    /// Whether the value is true, rather than false or NULL.
    public boolean holds() {
        Vector value = evaluate();
        if (type.type() != Types.BOOL) {
            truth.assign(type, value, 0);
            value = truth.value();
        }
        return !value.isNull(0) && ((LongVector) value).getBoolean(0);
    }

    /// The value's text form; null for NULL.
    public @Nullable String text() {
        Vector value = evaluate();
        return value.isNull(0) ? null : type.type().format(value, 0, frame.context());
    }

    /// The value in a variable of its own.
    public Cell copy() {
        Vector value = evaluate();
        Cell copy = new Cell("", type, false, frame.context());
        copy.set(value, 0);
        return copy;
    }

    private boolean isCurrent(Direct way) {
        return query.bindings().isCurrent()
                && (!way.needsSnapshot
                        || way.catalogVersion == frame.context().catalog().version());
    }

    private Optional<Direct> prepare() {
        long version = frame.context().catalog().version();
        prepared = false;
        Expression value = loneExpression(query.plan().statement());
        direct = value == null ? null : compile(value, version);
        prepared = true;
        return Optional.ofNullable(direct);
    }

    private Direct compile(Expression value, long version) {
        List<Holder> holders = query.bindings().holders();
        List<Variable> layout = holders.stream()
                .<Variable>map(holder -> new Variable.Computed(holder.name(), holder.type()))
                .toList();
        Batch variables = new Batch(query.bindings().values());
        variables.setSize(1);
        Scope scope = Scope.withoutSubqueries(frame.context(), List.of());
        type = value.type();
        return new Direct(
                new ExpressionCompiler(layout, scope).forAllOf(List.of(value)).compile(withVariables(value, layout)),
                variables,
                holders.stream().filter(RecordCell.class::isInstance).toArray(RecordCell[]::new),
                scope,
                !Expressions.contains(
                        value,
                        part -> part instanceof Expression.Call call
                                && call.function().volatility() != Volatility.IMMUTABLE),
                Expressions.callsRoutine(value),
                version);
    }

    private static Expression withVariables(Expression expression, List<Variable> layout) {
        return expression instanceof Expression.Parameter parameter
                ? layout.get(parameter.index())
                : Expressions.mapChildren(expression, child -> withVariables(child, layout));
    }

    private Vector onlyValue(Result result) {
        List<OutputColumn> columns = Objects.requireNonNullElse(result.columns(), List.of());
        if (columns.size() != 1) {
            throw frame.ownError(new SqlException(SYNTAX_ERROR, "query returned " + columns.size() + " columns")
                    .inContext("query: " + sql.text()));
        }
        type = columns.getFirst().type();
        Vector value = type.type().newVector();
        Batch rows = result.next();
        if (rows == null) {
            value.setNull(0);
            return value;
        }
        value.copy(0, rows.column(0), 0);
        if (rows.size() > 1 || result.next() != null) {
            throw frame.ownError(new SqlException(CARDINALITY_VIOLATION, "query returned more than one row")
                    .inContext("query: " + sql.text()));
        }
        return value;
    }
}

package rubus.executor.routine.frame;

import static rubus.storage.error.SqlState.CARDINALITY_VIOLATION;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.session.statement.OutputColumn;
import rubus.executor.session.statement.Result;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Batch;
import rubus.storage.vector.LongVector;
import rubus.storage.vector.Vector;

/// An expression in a routine's body. It is evaluated in the quickest of three ways that it allows: as [Arithmetic]
/// once it has proved to be hot, as a [DirectExpression] if it reads no table, and otherwise as a query.
public final class Computation {

    private final Sql sql;
    private final Frame frame;
    private final EmbeddedStatement query;

    private final Cell truth;

    private boolean prepared;
    private SqlType type = SqlType.of(Types.TEXT);
    private @Nullable DirectExpression direct;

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
        DirectExpression expression = currentDirect();
        return expression == null ? frame.read(sql, query::execute, this::onlyValue) : expression.evaluate();
    }

    /// The type of the value that [#evaluate] last gave.
    public SqlType type() {
        return type;
    }

    public void assignTo(Place place) {
        if (place instanceof Cell cell && cell.takesUnchanged(type)) {
            Arithmetic quick = applicableArithmetic();
            if (quick != null) {
                cell.set(quick.evaluate());
                return;
            }
        }
        DirectExpression expression = currentDirect();
        if (expression == null || !expression.appendTo(place)) {
            Vector value = evaluate();
            place.assign(type, value, 0);
        }
    }

    /// Whether the value is true, rather than false or NULL.
    public boolean holds() {
        Arithmetic quick = applicableArithmetic();
        if (quick != null && type.type() == Types.BOOL) {
            return quick.evaluate() != 0;
        }
        assignTo(truth);
        return !truth.value().isNull(0) && ((LongVector) truth.value()).getBoolean(0);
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

    private @Nullable Arithmetic applicableArithmetic() {
        DirectExpression expression = direct;
        return expression != null && expression.isCurrent() ? expression.prepareArithmetic() : null;
    }

    private @Nullable DirectExpression currentDirect() {
        if (!prepared || (direct != null && !direct.isCurrent())) {
            prepared = false;

            long version = frame.context().catalog().version();
            Expression value = loneExpression(frame.blaming(sql, query::plan).statement());
            direct = value == null ? null : new DirectExpression(value, query.bindings(), version, frame);
            type = value == null ? type : value.type();
            prepared = true;
        }
        return direct;
    }

    private Vector onlyValue(Result result) {
        List<OutputColumn> columns = Objects.requireNonNullElse(result.columns(), List.of());
        if (columns.size() != 1) {
            throw refusal(SYNTAX_ERROR, "query returned " + columns.size() + " columns");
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
            throw refusal(CARDINALITY_VIOLATION, "query returned more than one row");
        }
        return value;
    }

    private SqlException refusal(SqlState state, String message) {
        return frame.ownError(new SqlException(state, message).inContext("query: " + sql.text()));
    }
}

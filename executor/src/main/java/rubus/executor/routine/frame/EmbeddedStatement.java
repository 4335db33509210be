package rubus.executor.routine.frame;

import java.util.List;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.Analyzer;
import rubus.executor.analysis.RoutineExpressions;
import rubus.executor.routine.syntax.Sql;
import rubus.executor.session.statement.Arguments;
import rubus.executor.session.statement.PlanInstance;
import rubus.executor.session.statement.Result;
import rubus.executor.session.statement.Source;
import rubus.executor.syntax.tree.Invocation;
import rubus.executor.syntax.tree.Plannable;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Vector;

/// A statement in a routine's body. It is planned when it is first reached, and the plan is kept while it is valid.
public final class EmbeddedStatement {
    private final Sql sql;
    private final Frame frame;
    private Bindings bindings;
    private Source source;
    private boolean keepsAddresses;

    public EmbeddedStatement(Sql sql, Frame frame) {
        this.sql = sql;
        this.frame = frame;
        this.bindings = new Bindings(sql.symbols(), frame);
        this.source = Source.embedded(sql.lexed(), sql.tree(), bindings);
    }

    /// Runs a statement that was put together while the routine ran. Its parameters are `$1` and so on.
    public static Result executeDynamic(Sql sql, List<Cell> arguments, Frame frame) {
        List<SqlType> types = arguments.stream().map(Cell::type).toList();
        Vector[] values = arguments.stream().map(Cell::value).toArray(Vector[]::new);
        Bindings tables = frame.hasTables() ? new Bindings(arguments, frame) : null;
        Source source = tables == null
                ? frame.stack().host().plans().recognize(sql.lexed(), types)
                : Source.embedded(sql.lexed(), sql.tree(), tables);
        if (!source.isPlannable() && Frame.controlsTransactions(source.tree())) {
            throw frame.ownError(new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "EXECUTE of transaction commands is not implemented"));
        }
        return frame.execute(source, new Arguments(types, values, tables));
    }

    /// See [Source#keepAddresses].
    public void keepAddresses() {
        keepsAddresses = true;
    }

    public Sql sql() {
        return sql;
    }

    public Bindings bindings() {
        return bindings;
    }

    /// Runs the statement with the values that its variables have now. The caller closes the result.
    public Result execute() {
        if (!source.isPlannable()) {
            return command();
        }
        frame.beginStatement();
        PlanInstance plan = plan();
        Vector[] parameters = plan.parameters();
        for (int i = 0; i < parameters.length; i++) {
            parameters[i].reset(1);
            parameters[i].copy(0, bindings.holders().get(i).value(), 0);
        }
        return frame.execute(source, plan);
    }

    /// A valid plan of a query or write.
    public PlanInstance plan() {
        rebindIfStale();
        if (keepsAddresses) {
            source.keepAddresses();
        }
        return frame.stack().host().plans().prepare(source);
    }

    /// Analyzing the query inside a command tells which variables it needs.
    private Result command() {
        rebindIfStale();
        Plannable inner = Plannable.within(sql.tree());
        if (inner != null) {
            Analyzer.analyze(inner, List.of(), false, bindings, frame.context());
        } else if (sql.tree() instanceof Invocation.Call call) {
            RoutineExpressions.call(call.call(), List.of(), bindings, frame.context());
        }
        return frame.execute(source, new Arguments(bindings.parameterTypes(), bindings.values(), bindings));
    }

    private void rebindIfStale() {
        if (!bindings.isCurrent()) {
            bindings = new Bindings(sql.symbols(), frame);
            source = Source.embedded(sql.lexed(), sql.tree(), bindings);
        }
    }
}

package rubus.executor.analysis;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.schema.ColumnDescriptor;
import rubus.catalog.schema.RelationKind;
import rubus.catalog.schema.TableDescriptor;
import rubus.executor.logical.AnalyzedStatement;
import rubus.executor.logical.Attribute;
import rubus.executor.logical.TableReference;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// The query of a view, analyzed in order to be printed or examined. The views that it reads count as tables.
///
/// @param obstacle why rows cannot be written through it, as a sentence; null if they can
public record TracedQuery(
        Query syntax,
        QueryTrace trace,
        List<AnalyzedStatement.ResultColumn> columns,
        @Nullable String obstacle) {
    /// A query as a statement gives it.
    public static TracedQuery of(Query query, FunctionContext context) {
        return of(query, Analysis.tracing(context));
    }

    /// The query that a view or materialized view has.
    public static TracedQuery of(TableDescriptor view, FunctionContext context) {
        Analysis analysis = Analysis.tracing(context);
        return analysis.views.within(view, () -> of(analysis.views.queryOf(view), analysis));
    }

    /// The one relation that the query reads, if it has no [#obstacle].
    public TableDescriptor base() {
        return Objects.requireNonNull(
                trace.rangeOf(((QueryBody.Select) syntax.body()).from().getFirst())
                        .table());
    }

    /// The column of the [#base] that a column of the query is; null if it is anything else.
    public @Nullable ColumnDescriptor baseColumn(int index) {
        return obstacle == null
                        && columns.get(index).variable()
                                instanceof Variable.Column(TableReference table, Attribute.Value(int column))
                ? table.table().columns().get(column)
                : null;
    }

    /// Why no INSERT or UPDATE can go through it, where a DELETE may.
    public @Nullable String obstacleToValues() {
        return obstacle == null && IntStream.range(0, columns.size()).allMatch(index -> baseColumn(index) == null)
                ? "Views that have no updatable columns are not automatically updatable."
                : obstacle;
    }

    private static TracedQuery of(Query query, Analysis analysis) {
        Scope scope = Scope.ofStatement(false);
        Relation rows = analysis.queries.analyze(query, scope).resolved(analysis.coercion);
        if (!analysis.parameters.types().isEmpty()) {
            throw new SqlException(
                    SqlState.UNDEFINED_PARAMETER,
                    "there is no parameter $" + analysis.parameters.types().size());
        }
        QueryTrace trace = Objects.requireNonNull(analysis.trace);
        String obstacle = obstacle(query, scope.level(), trace);
        return new TracedQuery(
                query,
                trace,
                rows.columns().stream()
                        .map(column -> new AnalyzedStatement.ResultColumn(column.name(), column.variable()))
                        .toList(),
                obstacle == null ? null : "Views " + obstacle + " are not automatically updatable.");
    }

    private static @Nullable String obstacle(Query query, QueryLevel level, QueryTrace trace) {
        String manySources = "that do not select from a single table or view";
        if (!(query.body() instanceof QueryBody.Select select)) {
            return query.body() instanceof QueryBody.Values ? manySources : "containing UNION, INTERSECT, or EXCEPT";
        }
        if (select.distinct()) {
            return "containing DISTINCT";
        }
        if (!select.groupBy().isEmpty() || select.having() != null) {
            return select.groupBy().isEmpty() ? "containing HAVING" : "containing GROUP BY";
        }
        if (!query.with().tables().isEmpty()) {
            return "containing WITH";
        }
        if (query.limit() != null || query.offset() != null) {
            return "containing LIMIT or OFFSET";
        }
        if (!level.aggregates.isEmpty()) {
            return "that return aggregate functions";
        }
        if (!level.windowCalls.isEmpty()) {
            return "that return window functions";
        }
        if (!level.setCalls.isEmpty()) {
            return "that return set-returning functions";
        }
        TableDescriptor base = select.from().size() == 1
                        && select.from().getFirst() instanceof FromItem.Table item
                        && item.sample() == null
                ? trace.rangeOf(item).table()
                : null;
        return base == null || base.kind() == RelationKind.MATERIALIZED_VIEW || base.kind() == RelationKind.SEQUENCE
                ? manySources
                : null;
    }
}

package rubus.executor.analysis;

import static rubus.storage.error.SqlState.INVALID_ROW_COUNT_IN_LIMIT_CLAUSE;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.Target;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes one SELECT, and stacks its nodes in the order in which SQL defines them: FROM, WHERE, grouping, HAVING,
/// windows, set-returning functions, the select list, DISTINCT, ORDER BY, DISTINCT ON, row locks and LIMIT.
final class SelectAnalyzer {
    private static final QueryBody.Select SELECT_ALL = new QueryBody.Select(
            false,
            List.of(),
            List.of(new Target(new ValueExpression.Star(List.of(), 0), null)),
            List.of(),
            null,
            List.of(),
            false,
            null,
            List.of());

    private final Analysis analysis;
    private final Query query;
    private final QueryBody.Select select;
    private final FromClause from;
    private final Scope scope;
    private final int mentionMark;
    private final TargetList targets;

    private SelectAnalyzer(Analysis analysis, Query query, QueryBody.Select select, FromClause from, Scope start) {
        this.analysis = analysis;
        this.query = query;
        this.select = select;
        this.from = from;
        this.scope = start.seeing(from.sources());
        this.mentionMark = analysis.mentions.size();
        scope.level().windowCalls.define(new WindowDefinitions(analysis, scope, select.windows()));
        boolean isLone = select.from().isEmpty()
                && select.groupBy().isEmpty()
                && !select.distinct()
                && select.distinctOn().isEmpty()
                && query.orderBy().isEmpty();
        this.targets =
                new TargetList(analysis, scope.in(isLone ? Clause.LONE_SELECT : Clause.SELECT), select.targets());
    }

    static AnalyzedQuery select(Analysis analysis, Query query, QueryBody.Select select, Scope scope) {

        FromClause from = new FromAnalyzer(analysis, scope, query.locking()).items(select.from(), List.of());
        return new SelectAnalyzer(analysis, query, select, from, scope).analyze();
    }

    /// Applies the query's clauses to the rows of its VALUES or set operation.
    static AnalyzedQuery all(Analysis analysis, Query query, Relation rows, Scope scope) {
        Source source = Source.of(
                Source.Kind.SUBQUERY, query.body() instanceof QueryBody.Values ? "*VALUES*" : null, rows.columns());
        return new SelectAnalyzer(analysis, query, SELECT_ALL, FromClause.of(rows.plan(), source, List.of()), scope)
                .analyze();
    }

    private AnalyzedQuery analyze() {
        int whereMark = analysis.mentions.size();
        LogicalPlan plan = Nodes.filter(from.plan(), condition(Clause.WHERE, select.where()));
        analysis.mentionsSince(whereMark).removeIf(mention -> mention.level() == scope.level());
        Expression having = condition(Clause.HAVING, select.having());
        Ordering ordering = new Ordering(targets, query.orderBy());
        if (query.body() instanceof QueryBody.SetOperation) {
            ordering.requireOutputColumns();
        }
        GroupBy groupBy = new GroupBy(select, targets, scope.level());
        boolean distinctRows = select.distinct() && select.distinctOn().isEmpty();
        if (distinctRows) {
            ordering.distinctRows();
        } else {
            ordering.distinctOn(select.distinctOn());
        }
        Expression offset = rowCount(Clause.OFFSET, query.offset());
        Expression limit = rowCount(Clause.LIMIT, query.limit());

        SetReturningCalls setCalls = scope.level().setCalls;
        WindowCalls windowCalls = scope.level().windowCalls;
        if (!select.groupBy().isEmpty()
                || select.having() != null
                || !scope.level().aggregates.isEmpty()
                || !scope.level().groupings.isEmpty()) {
            Grouping grouping = new Grouping(
                    setCalls.joinFor(plan, groupBy.keys()),
                    groupBy,
                    scope.level(),
                    analysis.mentionsSince(mentionMark),
                    analysis);
            targets.rewrite(grouping::above);
            setCalls.rewrite(grouping::above);
            windowCalls.rewrite(grouping::above);
            Expression groupCondition = grouping.above(having);
            plan = Nodes.filter(grouping.plan(), groupCondition);
        }
        plan = windowCalls.above(setCalls.joinFor(plan, windowCalls.keys()));
        plan = targets.project(setCalls.joinRest(plan));
        if (distinctRows) {
            plan = distinct(plan);
        }
        plan = RowLocks.apply(ordering.sort(plan), query.locking(), from, lockObstacle(), analysis);
        if (query.limit() != null || query.offset() != null) {
            plan = new LogicalPlan.Limit(plan, limit, offset, query.withTies() ? ordering.ties() : List.of());
        }
        return new AnalyzedQuery(plan, targets.outputs(), RowLocks.obstructed(from.lockable(), lockObstacle()));
    }

    private Expression condition(Clause clause, @Nullable ValueExpression condition) {
        return analysis.expressions(scope.in(clause)).condition(clause.toString(), condition);
    }

    private Expression rowCount(Clause clause, @Nullable ValueExpression count) {
        if (count == null) {
            return Expression.Constant.nullOf(SqlType.of(Types.INT8));
        }
        int mark = analysis.mentions.size();
        Expression value = analysis.coercion.argumentOf(
                clause.toString(), analysis.expressions(scope.in(clause)).analyze(count), Types.INT8);
        analysis.forbidVariablesSince(mark, scope.level(), clause.toString());
        if (query.withTies() && clause == Clause.LIMIT && count instanceof ValueExpression.NullLiteral) {
            throw new SqlException(
                    INVALID_ROW_COUNT_IN_LIMIT_CLAUSE, "row count cannot be null in FETCH FIRST ... WITH TIES clause");
        }
        return value;
    }

    private LogicalPlan distinct(LogicalPlan plan) {
        Distinct distinct = new Distinct(
                plan,
                IntStream.range(0, targets.visible())
                        .mapToObj(targets::variable)
                        .toList());
        targets.dropHidden();
        targets.rewrite(column -> distinct.above((Variable) column));
        return distinct.plan();
    }

    /// Why the rows of this query are not rows of its tables, if they are not.
    private @Nullable String lockObstacle() {
        if (!(query.body() instanceof QueryBody.Select)) {
            return query.body() instanceof QueryBody.Values ? "cannot be applied to VALUES" : RowLocks.SET_OPERATION;
        }
        if (select.distinct() || !select.groupBy().isEmpty() || select.having() != null) {
            return "is not allowed with "
                    + (select.distinct() ? "DISTINCT" : select.groupBy().isEmpty() ? "HAVING" : "GROUP BY") + " clause";
        }
        if (!scope.level().aggregates.isEmpty()) {
            return "is not allowed with aggregate functions";
        }
        if (!scope.level().windowCalls.isEmpty()) {
            return "is not allowed with window functions";
        }
        return scope.level().setCalls.isEmpty()
                ? null
                : "is not allowed with set-returning functions in the target list";
    }
}

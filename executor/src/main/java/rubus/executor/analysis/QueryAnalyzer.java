package rubus.executor.analysis;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.CommonType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.storage.error.SqlException;

/// Analyzes a query by the kind of its body, and leaves the clauses on its result to [SelectAnalyzer].
final class QueryAnalyzer {
    private final Analysis analysis;

    QueryAnalyzer(Analysis analysis) {
        this.analysis = analysis;
    }

    static SqlException unevenValues(int position) {
        return new SqlException(SYNTAX_ERROR, "VALUES lists must all be the same length").at(position);
    }

    /// @param start a scope of the query's own, with nothing in it yet
    AnalyzedQuery analyze(Query query, Scope start) {
        return analyze(query, start, null);
    }

    /// @param recursion present if the query is one of a recursive WITH
    AnalyzedQuery analyze(Query query, Scope start, @Nullable RecursiveQuery recursion) {
        CommonTables.Declaration with = analysis.commonTables.declare(query.with(), start);
        Scope scope = with.scope();
        AnalyzedQuery body = switch (query.body()) {
            case QueryBody.Select select -> SelectAnalyzer.select(analysis, query, select, scope);
            case QueryBody.Values values -> SelectAnalyzer.all(analysis, query, values(values, scope), scope);
            case QueryBody.SetOperation union
            when recursion != null && union.operator() == QueryBody.SetOperator.UNION ->
                SelectAnalyzer.all(analysis, query, recursion.union(query, union, scope), scope);
            case QueryBody.SetOperation operation ->
                SelectAnalyzer.all(analysis, query, setOperation(operation, scope), scope);
        };
        return new AnalyzedQuery(with.around(body.plan()), body.outputs(), body.lockable());
    }

    private Relation values(QueryBody.Values values, Scope scope) {
        ExpressionAnalyzer expressions = analysis.expressions(scope.in(Clause.VALUES));
        List<List<Operand>> rows =
                values.rows().stream().map(expressions::expand).toList();
        int width = rows.getFirst().size();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).size() != width) {
                throw unevenValues(ExpressionAnalyzer.start(values.rows().get(i).getFirst()));
            }
        }
        List<Column> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            List<Operand> operands = column(rows, i);
            columns.add(column("column" + (i + 1), analysis.commonType.of("VALUES", operands), operands));
        }
        List<List<Expression>> coerced =
                rows.stream().map(row -> coerce("VALUES", row, columns)).toList();
        return new Relation(new LogicalPlan.Values(Column.variables(columns), coerced), List.copyOf(columns));
    }

    private Relation setOperation(QueryBody.SetOperation operation, Scope scope) {
        return align(
                        operation,
                        operation.operands().stream()
                                .map(operand -> operand(operand, scope))
                                .toList())
                .combined(operation);
    }

    /// The operands of a set operation, cast to the types of its columns.
    record Aligned(List<LogicalPlan.Branch> branches, List<Column> columns) {
        Relation combined(QueryBody.SetOperation operation) {
            return operation.operator() == QueryBody.SetOperator.UNION
                    ? union(branches, columns, operation.all())
                    : pairwise(operation, branches, columns);
        }
    }

    AnalyzedQuery operand(Query operand, Scope scope) {
        if (!operand.locking().isEmpty()) {
            throw RowLocks.refusal(operand.locking().getFirst(), RowLocks.SET_OPERATION);
        }
        return analyze(operand, scope.subquery());
    }

    Aligned align(QueryBody.SetOperation operation, List<AnalyzedQuery> operands) {
        String construct = operation.operator().name();
        List<List<Operand>> rows = new ArrayList<>();
        for (AnalyzedQuery operand : operands) {
            List<Operand> row = operand.outputs().stream().map(Output::operand).toList();
            rows.add(row);
            if (row.size() != rows.getFirst().size()) {
                throw new SqlException(
                                SYNTAX_ERROR, "each " + construct + " query must have the same number of columns")
                        .at(row.isEmpty() ? 0 : row.getFirst().position());
            }
        }
        List<Column> columns = new ArrayList<>();
        for (Output first : operands.getFirst().outputs()) {
            List<Operand> values = column(rows, columns.size());
            SqlType type = typeFromTheLeft(construct, values);
            if (!operation.all() || operation.operator() != QueryBody.SetOperator.UNION) {
                SortKeys.requireEquality(type, first.operand().position());
            }
            columns.add(column(first.name(), type, values));
        }
        List<LogicalPlan.Branch> branches = IntStream.range(0, rows.size())
                .mapToObj(i -> branch(operands.get(i).plan(), coerce(construct, rows.get(i), columns), columns))
                .toList();
        return new Aligned(branches, columns);
    }

    /// The operations associate to the left, so two unknown operands are text before the third is looked at.
    private SqlType typeFromTheLeft(String construct, List<Operand> operands) {
        Operand left = operands.getFirst();
        for (Operand right : operands.subList(1, operands.size())) {
            left = Operand.of(
                    Expression.Constant.nullOf(analysis.commonType.of(construct, List.of(left, right))),
                    left.position());
        }
        return left.type();
    }

    private static LogicalPlan.Branch branch(LogicalPlan plan, List<Expression> values, List<Column> columns) {
        Projector projector = new Projector(plan);
        List<Variable> variables = IntStream.range(0, values.size())
                .mapToObj(i -> projector.variable(columns.get(i).name(), values.get(i)))
                .toList();
        return new LogicalPlan.Branch(projector.plan(), variables);
    }

    private static Relation union(List<LogicalPlan.Branch> branches, List<Column> columns, boolean all) {
        LogicalPlan plan = new LogicalPlan.UnionAll(branches, Column.variables(columns));
        if (all) {
            return new Relation(plan, columns);
        }
        Distinct distinct = new Distinct(plan, Column.variables(columns));
        return new Relation(
                distinct.plan(),
                columns.stream()
                        .map(column -> column.heldBy(distinct.above(column.variable())))
                        .toList());
    }

    private static Relation pairwise(
            QueryBody.SetOperation operation, List<LogicalPlan.Branch> branches, List<Column> columns) {
        LogicalPlan.SetKind kind = operation.operator() == QueryBody.SetOperator.INTERSECT
                ? LogicalPlan.SetKind.INTERSECT
                : LogicalPlan.SetKind.EXCEPT;
        LogicalPlan.Branch left = branches.getFirst();
        List<Column> outputs = columns;
        for (LogicalPlan.Branch right : branches.subList(1, branches.size())) {
            outputs = Column.copies(columns);
            List<Variable> variables = Column.variables(outputs);
            left = new LogicalPlan.Branch(
                    new LogicalPlan.SetOperation(kind, operation.all(), left, right, variables), variables);
        }
        return new Relation(left.plan(), outputs);
    }

    private static List<Operand> column(List<List<Operand>> rows, int index) {
        return rows.stream().map(row -> row.get(index)).toList();
    }

    private static Column column(String name, SqlType type, List<Operand> values) {
        return new Column(name, new Variable.Computed(name, type), CommonType.fields(values));
    }

    private List<Expression> coerce(String construct, List<Operand> row, List<Column> columns) {
        return IntStream.range(0, row.size())
                .mapToObj(i -> analysis.commonType.coerce(
                        construct, row.get(i), columns.get(i).variable().type()))
                .toList();
    }
}

package rubus.executor.analysis;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import rubus.catalog.function.Function;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.LogicalPlan;
import rubus.executor.logical.Variable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes the subqueries in expressions.
final class Subqueries {
    private final ExpressionAnalyzer expressions;
    private final Analysis analysis;

    Subqueries(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.analysis = expressions.analysis;
    }

    Operand subquery(ValueExpression.Subquery subquery) {
        int position = subquery.position();
        Relation relation = relation(subquery.query(), position);
        if (subquery.kind() == ValueExpression.Subquery.Kind.EXISTS) {
            return Operand.of(new Expression.Exists(relation.plan()), position);
        }
        if (relation.columns().size() != 1) {
            throw new SqlException(SYNTAX_ERROR, "subquery must return only one column").at(position);
        }
        Column column = relation.columns().getFirst();
        if (subquery.kind() == ValueExpression.Subquery.Kind.ARRAY) {
            return Operand.of(array(relation.plan(), column.at(position)), position);
        }
        analysis.outputNames.remember(subquery, column.name());
        return new Operand.Value(
                new Expression.ScalarSubquery(relation.plan(), column.variable()), position, column.fields());
    }

    Expression quantified(ValueExpression.QuantifiedQuery test) {
        Relation relation = relation(test.query(), test.position());
        List<Operand> left = test.left() instanceof ValueExpression.Row row
                ? expressions.expand(row.fields())
                : List.of(expressions.analyze(test.left()));
        // The test is evaluated for each row of the subquery. An operand that is volatile or costly must not be.

        boolean once = left.stream()
                .anyMatch(operand -> operand instanceof Operand.Value value
                        && (Expressions.hasSubquery(value.expression()) || Expressions.isVolatile(value.expression())));
        return once
                ? analysis.shareAll(left, shared -> quantified(test, shared, relation))
                : quantified(test, left, relation);
    }

    private Expression quantified(ValueExpression.QuantifiedQuery test, List<Operand> left, Relation relation) {
        Expression decisive = Nodes.not(test.all(), compare(left, test.operator(), relation));
        return Nodes.not(test.all(), new Expression.QuantifiedSubquery(relation.plan(), decisive));
    }

    /// `(a, b) operator (query)`.
    Expression compareRow(ValueExpression.Row row, QualifiedName operator, Query query) {
        Relation relation = relation(query, operator.position());
        return Nodes.scalarSubquery(
                relation.plan(), "comparison", compare(expressions.expand(row.fields()), operator, relation));
    }

    Relation relation(Query query, int position) {
        String standalone = expressions.scope.clause().standalone();
        if (standalone != null) {
            throw new SqlException(FEATURE_NOT_SUPPORTED, "cannot use subquery in " + standalone).at(position);
        }
        return analysis.queries.analyze(query, expressions.scope.subquery()).resolved(analysis.coercion);
    }

    private Expression compare(List<Operand> left, QualifiedName operator, Relation relation) {
        int width = relation.columns().size();
        if (left.size() != width) {
            throw new SqlException(
                            SYNTAX_ERROR, "subquery has too " + (width > left.size() ? "many" : "few") + " columns")
                    .at(operator.position());
        }
        return new RowComparison(analysis, operator).of(left, relation.operands(operator.position()));
    }

    private Expression array(LogicalPlan plan, Operand element) {
        Resolver.Invocation collect = analysis.resolver.function(
                QualifiedName.system("array_agg", element.position()), List.of(new Resolver.Argument("", element)));
        Variable array = new Variable.Computed("array", collect.result());
        LogicalPlan.AggregateCall call = new LogicalPlan.AggregateCall(
                array,
                (Function.Aggregate) collect.function(),
                collect.arguments(),
                false,
                List.of(),
                Expression.Constant.TRUE);
        Expression collected =
                new Expression.ScalarSubquery(new LogicalPlan.Aggregate(plan, List.of(), List.of(call)), array);
        return Nodes.coalesce(collected, analysis.coercion.constant("{}", collect.result()));
    }
}

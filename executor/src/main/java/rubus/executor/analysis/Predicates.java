package rubus.executor.analysis;

import static rubus.storage.error.SqlState.WRONG_OBJECT_TYPE;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.Function;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.DataType;
import rubus.catalog.type.RecordType;
import rubus.catalog.type.SqlType;
import rubus.catalog.type.builtin.Types;
import rubus.executor.analysis.typing.Coercion;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.analysis.typing.Resolver;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Expressions;
import rubus.executor.logical.Spellings;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Lowers IS, IS DISTINCT FROM, BETWEEN, IN and ANY over an array.
final class Predicates {
    private final ExpressionAnalyzer expressions;
    private final Analysis analysis;

    Predicates(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.analysis = expressions.analysis;
    }

    Expression is(ValueExpression.Is test) {
        boolean negated = test.negated();
        if (test.test() == ValueExpression.Is.Test.NULL) {
            return nullTest(expressions.analyze(test.operand()), negated);
        }
        String words = (negated ? "IS NOT " : "IS ") + test.test();
        Expression truth = expressions.condition(words, test.operand());
        Expression holds = test.test() == ValueExpression.Is.Test.UNKNOWN
                ? new Expression.IsNull(truth)
                : Nodes.coalesce(
                        Nodes.not(test.test() == ValueExpression.Is.Test.FALSE, truth), Expression.Constant.FALSE);
        return analysis.spellings.note(Nodes.not(negated, holds), new Spellings.Test(truth, words));
    }

    Expression isDistinct(ValueExpression.IsDistinct test) {
        if (test.left() instanceof ValueExpression.NullLiteral || test.right() instanceof ValueExpression.NullLiteral) {
            ValueExpression other = test.right() instanceof ValueExpression.NullLiteral ? test.left() : test.right();
            return Nodes.not(!test.negated(), isNull(expressions.analyze(other)));
        }
        QualifiedName equals = QualifiedName.of("=", test.position());
        boolean rows = test.left() instanceof ValueExpression.Row && test.right() instanceof ValueExpression.Row;
        List<Operand> left = side(test.left(), rows);
        List<Operand> right = side(test.right(), rows);
        RowComparison.requireSameWidth(left, right, test.position());
        List<Expression> alike = IntStream.range(0, left.size())
                .mapToObj(i -> alike(analysis.resolver.operator(equals, left.get(i), right.get(i))))
                .toList();
        return Nodes.not(!test.negated(), Expressions.conjunction(alike));
    }

    Expression between(ValueExpression.Between test) {
        boolean rows =
                Stream.of(test.operand(), test.low(), test.high()).allMatch(ValueExpression.Row.class::isInstance);
        List<Operand> tested = side(test.operand(), rows);
        List<Operand> low = side(test.low(), rows);
        List<Operand> high = side(test.high(), rows);
        return analysis.shareAll(tested, value -> {
            if (!test.symmetric()) {
                return range(test, value, low, high);
            }
            return analysis.shareAll(
                    low,
                    one -> analysis.shareAll(
                            high,
                            other -> junction(
                                    !test.negated(), range(test, value, one, other), range(test, value, other, one))));
        });
    }

    /// The items that read no column go into one array, if they have a common type; each other item is compared alone.
    Expression in(ValueExpression.InList test) {
        QualifiedName operator = QualifiedName.of(test.negated() ? "<>" : "=", test.position());
        RowComparison comparison = new RowComparison(analysis, operator);
        boolean rows = test.operand() instanceof ValueExpression.Row
                && test.items().stream().allMatch(ValueExpression.Row.class::isInstance);
        return analysis.shareAll(side(test.operand(), rows), left -> {
            List<Operand> constant = new ArrayList<>();
            List<List<Operand>> single = new ArrayList<>();
            for (ValueExpression item : test.items()) {
                int mark = analysis.mentions.size();
                List<Operand> right = side(item, rows);
                if (rows || analysis.mentions.size() > mark) {
                    single.add(right);
                } else {
                    constant.add(right.getFirst());
                }
            }
            List<Expression> tests = new ArrayList<>();
            Expression membership =
                    constant.size() > 1 ? membership(operator, left.getFirst(), constant, test.negated()) : null;
            if (membership != null) {
                tests.add(membership);
            } else {
                constant.forEach(item -> tests.add(comparison.of(left, List.of(item))));
            }
            single.forEach(right -> tests.add(comparison.of(left, right)));
            return test.negated() ? Expressions.conjunction(tests) : Nodes.or(tests);
        });
    }

    Expression quantified(ValueExpression.QuantifiedArray test) {
        Operand left = expressions.analyze(test.left());
        Operand array = analysis.coercion.withoutDomain(expressions.analyze(test.array()));
        DataType element = array.isUnknown() ? Types.UNKNOWN : array.dataType().elementType();
        if (element == null) {
            throw new SqlException(WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires array on right side")
                    .at(test.position());
        }
        Resolver.Match<Function.Scalar> match =
                analysis.resolver.operator(test.operator(), List.of(left.dataType(), element));
        if (match.result().type() != Types.BOOL) {
            throw new SqlException(WRONG_OBJECT_TYPE, "op ANY/ALL (array) requires operator to yield boolean")
                    .at(test.position());
        }
        Expression value = analysis.coercion.implicit(left, match.parameters().getFirst());
        Expression elements = analysis.coercion.implicit(
                array, Types.arrayOf(match.parameters().getLast()));
        return new Expression.ArrayComparison(match.function(), value, elements, test.all());
    }

    /// The fields of a row constructor if rows are compared field by field, and otherwise the one value.
    private List<Operand> side(ValueExpression expression, boolean byField) {
        return byField && expression instanceof ValueExpression.Row row
                ? expressions.expand(row.fields())
                : List.of(expressions.analyze(expression));
    }

    /// A record is NULL if all its fields are, and NOT NULL if none is.
    private Expression nullTest(Operand operand, boolean negated) {
        Records records = new Records(expressions);
        if (records.fieldsOf(operand).isEmpty()) {
            return Nodes.not(negated, isNull(operand));
        }
        return analysis.share(
                operand,
                record -> Expressions.conjunction(IntStream.range(
                                0, records.fieldsOf(record).size())
                        .mapToObj(field -> Nodes.not(negated, isNull(records.field(record, field))))
                        .toList()));
    }

    private Expression isNull(Operand operand) {
        return new Expression.IsNull(analysis.coercion.unchanged(operand));
    }

    /// Equality is NULL exactly when an operand is, and the operands are then alike if both are.
    private Expression alike(Expression.Call equality) {
        Expression alike = analysis.shareAll(
                equality.arguments().stream()
                        .<Operand>map(argument -> Operand.of(argument, 0))
                        .toList(),
                pair -> Nodes.coalesce(
                        new Expression.Call(
                                equality.function(),
                                pair.stream().map(analysis.coercion::unchanged).toList(),
                                equality.type()),
                        new Expression.And(pair.stream().map(this::isNull).toList())));
        return analysis.spellings.note(
                alike,
                new Spellings.Alike(
                        equality.arguments().getFirst(), equality.arguments().getLast()));
    }

    private Expression range(ValueExpression.Between test, List<Operand> value, List<Operand> low, List<Operand> high) {
        boolean outside = test.negated();
        return junction(
                outside,
                new RowComparison(analysis, QualifiedName.of(outside ? "<" : ">=", test.position())).of(value, low),
                new RowComparison(analysis, QualifiedName.of(outside ? ">" : "<=", test.position())).of(value, high));
    }

    private static Expression junction(boolean or, Expression one, Expression other) {
        return or ? new Expression.Or(List.of(one, other)) : new Expression.And(List.of(one, other));
    }

    private @Nullable Expression membership(QualifiedName operator, Operand left, List<Operand> items, boolean all) {
        Coercion coercion = analysis.coercion;
        DataType common = analysis.commonType.find(Stream.concat(Stream.of(left), items.stream())
                .map(Operand::dataType)
                .toList());
        if (common == null || common instanceof RecordType || common.arrayType() == null) {
            return null;
        }
        Resolver.Match<Function.Scalar> match = analysis.resolver.operator(operator, List.of(left.dataType(), common));
        DataType element = match.parameters().getLast();
        List<Expression> elements = items.stream()
                .map(item -> coercion.implicit(Operand.of(coercion.implicit(item, common), item.position()), element))
                .toList();
        Expression array = coercion.intrinsic(Intrinsic.ARRAY, elements, SqlType.of(Types.arrayOf(element)));
        return new Expression.ArrayComparison(
                match.function(), coercion.implicit(left, match.parameters().getFirst()), array, all);
    }
}

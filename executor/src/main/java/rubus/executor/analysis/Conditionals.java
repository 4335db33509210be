package rubus.executor.analysis;

import static rubus.storage.error.SqlState.UNDEFINED_FUNCTION;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.type.SqlType;
import rubus.executor.analysis.typing.CommonType;
import rubus.executor.analysis.typing.Operand;
import rubus.executor.logical.Expression;
import rubus.executor.logical.Spellings;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// Analyzes CASE, COALESCE, NULLIF, GREATEST and LEAST.
final class Conditionals {
    private final ExpressionAnalyzer expressions;
    private final Analysis analysis;
    private final SetReturningCalls setCalls;

    Conditionals(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.analysis = expressions.analysis;
        this.setCalls = expressions.scope.level().setCalls;
    }

    Operand caseExpression(ValueExpression.Case choice) {
        int mark = setCalls.mark();
        List<Operand> results = new ArrayList<>();
        Expression value;
        if (choice.operand() == null) {
            value = branches(choice, when -> expressions.condition("CASE/WHEN", when.condition()), results);
        } else {
            Operand tested = expressions.analyze(choice.operand());
            Expression operand = analysis.coercion.resolved(tested);
            value = analysis.share(
                    Operand.of(operand, tested.position()),
                    shared -> branches(
                            choice,
                            when -> analysis.resolver.operator(
                                    QualifiedName.of("=", when.position()),
                                    shared,
                                    expressions.analyze(when.condition())),
                            results));
            analysis.spellings.note(value, new Spellings.SimpleCase(operand));
        }
        setCalls.forbidSince(mark, "set-returning functions are not allowed in CASE");
        return new Operand.Value(value, choice.position(), CommonType.fields(results));
    }

    Operand special(ValueExpression.Special special) {
        int mark = setCalls.mark();
        AggregateCalls grouping = new AggregateCalls(expressions);
        List<Operand> operands = expressions.analyze(special.arguments());
        Expression value = switch (special.kind()) {
            case COALESCE -> {
                setCalls.forbidSince(mark, "set-returning functions are not allowed in COALESCE");
                SqlType type = analysis.commonType.of("COALESCE", operands);
                yield new Expression.Coalesce(analysis.commonType.coerce("COALESCE", operands, type), type);
            }
            case GREATEST -> extreme(Intrinsic.GREATEST, operands);
            case LEAST -> extreme(Intrinsic.LEAST, operands);
            case NULLIF ->
                nullIf(analysis.resolver.operator(
                        QualifiedName.of("=", special.position()), operands.getFirst(), operands.getLast()));
            case GROUPING -> grouping.grouping(operands, special.position());
        };
        return new Operand.Value(value, special.position(), CommonType.fields(operands));
    }

    /// @param results receives the operand of ELSE, which has the first say in the type, and then those of THEN
    private Expression branches(
            ValueExpression.Case choice, Function<ValueExpression.When, Expression> test, List<Operand> results) {
        List<Expression> conditions = new ArrayList<>();
        for (ValueExpression.When when : choice.branches()) {
            conditions.add(test.apply(when));
            results.add(expressions.analyze(when.result()));
        }
        results.addFirst(choice.otherwise() == null ? new Operand.Null(0) : expressions.analyze(choice.otherwise()));
        SqlType type = analysis.commonType.of("CASE", results);
        Expression otherwise = analysis.commonType.coerce("CASE/ELSE", results.getFirst(), type);
        List<Expression.When> branches = IntStream.range(0, conditions.size())
                .mapToObj(i -> new Expression.When(
                        conditions.get(i), analysis.commonType.coerce("CASE/WHEN", results.get(i + 1), type)))
                .toList();
        return new Expression.Case(branches, otherwise, type);
    }

    private Expression extreme(Intrinsic which, List<Operand> operands) {
        SqlType type = analysis.commonType.of(which.name(), operands);
        if (!type.type().isOrderable()) {
            throw new SqlException(
                    UNDEFINED_FUNCTION, "could not identify a comparison function for type " + type.type());
        }
        return analysis.coercion.intrinsic(which, analysis.commonType.coerce(which.name(), operands, type), type);
    }

    private Expression nullIf(Expression.Call equality) {
        Expression choice = analysis.share(Operand.of(equality.arguments().getFirst(), 0), shared -> {
            Expression value = analysis.coercion.unchanged(shared);
            Expression equal = new Expression.Call(
                    equality.function(), List.of(value, equality.arguments().getLast()), equality.type());
            return Nodes.ifThenElse(equal, Expression.Constant.nullOf(value.type()), value);
        });
        return analysis.spellings.note(choice, new Spellings.NullIf(equality.arguments()));
    }
}

package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.tree.Expression;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.storage.error.SqlException;

/// The plain nodes that special syntax comes down to.
final class Forms {
    private Forms() {}

    static Expression.Call call(String function, int position, Expression... arguments) {
        return new Expression.Call(QualifiedName.system(function, position), List.of(arguments));
    }

    static Expression string(String value, int position) {
        return new Expression.Literal(LiteralKind.STRING, value, Expression.Literal.FIXED, position);
    }

    static Expression one(int position) {
        return new Expression.Literal(LiteralKind.INT4, "1", Expression.Literal.FIXED, position);
    }

    static Expression cast(Expression operand, String type, List<Integer> modifiers) {
        int position = operand.position();
        return new Expression.Cast(
                operand, new TypeName(QualifiedName.system(type, position), modifiers, false), position);
    }

    static Expression negatedIf(boolean negated, Expression condition) {
        return negated ? new Expression.Not(condition, condition.position()) : condition;
    }

    /// The least `int4` and `int8` take in their sign, because without it they would have a wider type.
    static Expression prefixed(QualifiedName operator, Expression operand) {
        if (operator.name().equals("-")
                && operand instanceof Expression.Literal number
                && number.kind() != LiteralKind.STRING) {
            String negated = "-" + number.text();
            boolean int4 = negated.equals(Integer.toString(Integer.MIN_VALUE));
            if (int4 || negated.equals(Long.toString(Long.MIN_VALUE))) {
                return new Expression.Literal(
                        int4 ? LiteralKind.INT4 : LiteralKind.INT8,
                        negated,
                        Expression.Literal.FIXED,
                        operator.position());
            }
        }
        return new Expression.Operator(operator, null, operand, operator.position());
    }

    static Expression overlaps(Expression left, Expression right, Token token) {
        List<Expression> bounds = new ArrayList<>(period(left, "left", token));
        bounds.addAll(period(right, "right", token));
        return new Expression.Call(QualifiedName.system("overlaps", token.position()), List.copyOf(bounds));
    }

    private static List<Expression> period(Expression operand, String side, Token token) {
        if (!(operand instanceof Expression.Row row)) {
            throw token.syntaxError();
        }
        if (row.fields().size() != 2) {
            throw new SqlException(
                            SYNTAX_ERROR, "wrong number of parameters on " + side + " side of OVERLAPS expression")
                    .at(row.position());
        }
        return row.fields();
    }
}

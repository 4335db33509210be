package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.tree.LiteralKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// The plain nodes that special syntax comes down to.
final class Forms {
    private Forms() {}

    static ValueExpression.Call call(String function, int position, ValueExpression... arguments) {
        return new ValueExpression.Call(QualifiedName.system(function, position), List.of(arguments));
    }

    static ValueExpression string(String value, int position) {
        return new ValueExpression.Literal(LiteralKind.STRING, value, ValueExpression.Literal.FIXED, position);
    }

    static ValueExpression one(int position) {
        return new ValueExpression.Literal(LiteralKind.INT4, "1", ValueExpression.Literal.FIXED, position);
    }

    static ValueExpression cast(ValueExpression operand, String type, List<Integer> modifiers) {
        int position = operand.position();
        return new ValueExpression.Cast(
                operand, new TypeName(QualifiedName.system(type, position), modifiers, false), position);
    }

    static ValueExpression negatedIf(boolean negated, ValueExpression condition) {
        return negated ? new ValueExpression.Not(condition, condition.position()) : condition;
    }

    /// The least `int4` and `int8` take in their sign, because without it they would have a wider type.
    static ValueExpression prefixed(QualifiedName operator, ValueExpression operand) {
        if (operator.name().equals("-")
                && operand instanceof ValueExpression.Literal number
                && number.kind() != LiteralKind.STRING) {
            String negated = "-" + number.text();
            boolean int4 = negated.equals(Integer.toString(Integer.MIN_VALUE));
            if (int4 || negated.equals(Long.toString(Long.MIN_VALUE))) {
                return new ValueExpression.Literal(
                        int4 ? LiteralKind.INT4 : LiteralKind.INT8,
                        negated,
                        ValueExpression.Literal.FIXED,
                        operator.position());
            }
        }
        return new ValueExpression.Operator(operator, null, operand, operator.position());
    }

    static ValueExpression overlaps(ValueExpression left, ValueExpression right, Token token) {
        List<ValueExpression> bounds = new ArrayList<>(period(left, "left", token));
        bounds.addAll(period(right, "right", token));
        return new ValueExpression.Call(QualifiedName.system("overlaps", token.position()), List.copyOf(bounds));
    }

    private static List<ValueExpression> period(ValueExpression operand, String side, Token token) {
        if (!(operand instanceof ValueExpression.Row row)) {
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

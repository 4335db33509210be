package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.tree.ValueExpression;

/// Reads the lists of bare constants that make up bulk statements. They have no structure for the library to find, and
/// it would take several times as long over them as all the other stages together.
final class Constants {
    private Constants() {}

    /// Takes a literal, a parameter, NULL, TRUE, FALSE or DEFAULT if one is next.
    static @Nullable ValueExpression accept(TokenCursor cursor) {
        Token token = cursor.peek();
        int position = token.position();
        ValueExpression constant = token.kind().isLiteral()
                ? token.literal()
                : token.kind() == TokenKind.PARAMETER
                        ? new ValueExpression.Parameter(Integer.parseInt(token.text()), position)
                        : switch (token.key()) {
                            case "true", "false" -> new ValueExpression.BooleanLiteral(token.is("true"), position);
                            case "null" -> new ValueExpression.NullLiteral(position);
                            case "default" -> new ValueExpression.Default(position);
                            default -> null;
                        };
        if (constant != null) {
            cursor.next();
        }
        return constant;
    }

    /// Takes a list in these brackets if one is next and its items are all constants, each perhaps negated or cast.
    static @Nullable List<ValueExpression> acceptList(TokenCursor cursor, String open, String close) {
        int start = cursor.mark();
        List<ValueExpression> items = new ArrayList<>();
        String separator = open;
        while (cursor.accept(separator)) {
            ValueExpression item = item(cursor);
            if (item == null) {
                break;
            }
            items.add(item);
            if (cursor.accept(close)) {
                return List.copyOf(items);
            }
            separator = ",";
        }
        cursor.reset(start);
        return null;
    }

    private static @Nullable ValueExpression item(TokenCursor cursor) {
        var minus = cursor.at("-") ? OperatorRewriter.operatorName(cursor) : null;
        ValueExpression item = accept(cursor);
        int position = cursor.position();
        if (item != null && cursor.accept("::")) {
            item = new ValueExpression.Cast(item, TypeNameParser.parse(cursor), position);
        }
        return item == null || minus == null ? item : Forms.prefixed(minus, item);
    }
}

package rubus.executor.syntax.lexer;

import rubus.catalog.type.Keywords;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A token of a statement that is being parsed.
///
/// @param text what the token means: a name folded and cut to length, a string's value, a number in decimal
/// @param source the token as written
/// @param position in characters from 1, or 0 in text that belongs to no statement
/// @param ordinal a literal's index in its [LexedStatement], or [ValueExpression.Literal#FIXED]
public record Token(TokenKind kind, String text, Bytes source, int position, int ordinal) {
    /// What the grammar matches on: the text of a word, operator or punctuation mark, and otherwise nothing.
    public String key() {
        return kind == TokenKind.WORD || kind == TokenKind.OPERATOR || kind == TokenKind.PUNCTUATION ? text : "";
    }

    public boolean is(String key) {
        return key().equals(key);
    }

    /// Whether it can follow `AS` or a dot, where every keyword is a name.
    public boolean isLabel() {
        return kind == TokenKind.WORD || kind == TokenKind.QUOTED_NAME;
    }

    /// Whether it can name a column, a table or most other objects.
    public boolean isName() {
        return isNameOr(Keywords.Category.COLUMN_NAME);
    }

    public boolean isFunctionName() {
        return isNameOr(Keywords.Category.FUNCTION_NAME);
    }

    public boolean isUnreserved() {
        return isName() || isFunctionName();
    }

    private boolean isNameOr(Keywords.Category allowed) {
        if (kind != TokenKind.WORD) {
            return kind == TokenKind.QUOTED_NAME;
        }
        Keywords.Category category = Keywords.category(text);
        return category == Keywords.Category.UNRESERVED || category == allowed;
    }

    public ValueExpression.Literal literal() {
        return new ValueExpression.Literal(kind.literalKind(), text, ordinal, position);
    }

    public SqlException syntaxError() {
        return error("syntax error");
    }

    public SqlException error(String problem) {
        return Scanner.errorNear(problem, source).at(position);
    }
}

package rubus.executor.syntax;

import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.tree.Expression;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.TypeName;

/// Turns lexed statements, and the fragments that the catalog keeps as text, into syntax trees.
public final class Parser {
    private Parser() {}

    public static Statement parse(LexedStatement statement) {
        throw new UnsupportedOperationException();
    }

    /// Parses text that is one whole statement. Its literals are all [Expression.Literal#FIXED].
    public static Statement parseStatement(String text) {
        throw new UnsupportedOperationException();
    }

    /// Parses text that is one expression. It belongs to no statement, so it has no positions and no ordinals.
    public static Expression parseExpression(String text) {
        throw new UnsupportedOperationException();
    }

    public static TypeName parseTypeName(String text) {
        throw new UnsupportedOperationException();
    }

    /// Parses the input of `regclass` and its kin: dotted names, quoted or not, where keywords mean nothing.
    public static QualifiedName parseQualifiedName(String text) {
        throw new UnsupportedOperationException();
    }
}

package rubus.executor.syntax.query;

import java.util.List;
import java.util.function.Consumer;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.Statement;
import rubus.executor.syntax.tree.ValueExpression;

/// Parses what begins at a cursor, and leaves the cursor at the first token that cannot continue it.
public final class QueryParser {
    private QueryParser() {}

    /// A query or DML statement; SELECT INTO is CREATE TABLE AS.
    public static Statement statement(TokenCursor cursor) {
        Rewrite rewrite = new Rewrite(cursor);
        Plannable statement = parse(rewrite, rewrite.queries::statement);
        Definition.NewTable into = rewrite.queries.into();
        if (into == null) {
            return statement;
        }
        if (statement instanceof Query query) {
            return new Definition.CreateTableAs(into, List.of(), query, true);
        }
        throw QueryRewriter.misplacedInto(into.name());
    }

    public static Plannable plannable(TokenCursor cursor) {
        Statement statement = statement(cursor);
        if (statement instanceof Definition.CreateTableAs create) {
            throw QueryRewriter.misplacedInto(create.table().name());
        }
        return (Plannable) statement;
    }

    public static Query query(TokenCursor cursor) {
        Token first = cursor.peek();
        if (plannable(cursor) instanceof Query query) {
            return query;
        }
        throw first.syntaxError();
    }

    public static ValueExpression expression(TokenCursor cursor) {
        return fragment(new Rewrite(cursor), ExpressionRewriter::expression);
    }

    /// An expression that ends before `NOT`, `COLLATE` and the other words that may follow a column's default.
    public static ValueExpression restrictedExpression(TokenCursor cursor) {
        return fragment(new Rewrite(cursor), ExpressionRewriter::restricted);
    }

    /// A column, a call or an expression in parentheses, with its direction.
    public static Definition.IndexPart indexKey(TokenCursor cursor) {
        return indexKey(new Rewrite(cursor));
    }

    /// The words between CREATE or INTO and the name of a new table.
    public static Definition.Persistence persistence(TokenCursor cursor) {
        int scope = cursor.at("local") || cursor.at("global") ? 1 : 0;
        boolean named =
                cursor.peek(scope + 1).is("table") || cursor.peek(scope + 1).isName();
        if (named && (cursor.peek(scope).is("temp") || cursor.peek(scope).is("temporary"))) {
            cursor.reset(cursor.mark() + scope + 1);
            return Definition.Persistence.TEMPORARY;
        }
        return named && cursor.accept("unlogged") ? Definition.Persistence.UNLOGGED : Definition.Persistence.PERMANENT;
    }

    static Definition.IndexPart indexKey(Rewrite rewrite) {
        TokenCursor cursor = rewrite.cursor;
        ValueExpression key = fragment(rewrite, ExpressionRewriter::operand);
        if (cursor.at("collate")) {
            key = new ValueExpression.Collate(key, collation(cursor), key.position());
        }
        QualifiedName operatorClass = cursor.peek().isName() && !cursor.at("nulls") ? cursor.qualifiedName() : null;
        return new Definition.IndexPart(Piece.Direction.parse(cursor, false).of(key), operatorClass);
    }

    private static QualifiedName collation(TokenCursor cursor) {
        cursor.expect("collate");
        return cursor.qualifiedName();
    }

    /// Parses an expression on its own, for a place where the library takes none.
    static ValueExpression fragment(Rewrite rewrite, Consumer<ExpressionRewriter> rule) {
        Plannable select = parse(rewrite, () -> {
            rewrite.emit("select");
            rule.accept(rewrite.expressions);
        });
        return ((QueryBody.Select) ((Query) select).body()).targets().getFirst().expression();
    }

    private static Plannable parse(Rewrite rewrite, Runnable rule) {
        rule.run();
        return new StatementConverter(rewrite.pieces())
                .statement(LibraryParser.parse(rewrite.words(), rewrite::syntaxError));
    }
}

package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;

/// The words that the library will read for one statement or expression, as they are being written.
final class Rewrite {
    /// How deep parentheses, calls and subqueries may nest.
    static final int MAX_NESTING = 1000;
    /// How tall a tree may grow, counting also the operators of a chain such as `a + b + c`, but not AND and OR.
    static final int MAX_HEIGHT = 4000;

    final TokenCursor cursor;
    final ExpressionRewriter expressions = new ExpressionRewriter(this);
    final QueryRewriter queries = new QueryRewriter(this);

    private final List<String> words = new ArrayList<>();
    private final List<Token> origins = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    private int nesting;
    /// The height of the tallest finished tree at this level of nesting.
    private int height;

    Rewrite(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// A rewrite for a part that is parsed on its own, under the same limits.
    Rewrite part() {
        Rewrite part = new Rewrite(cursor);
        part.nesting = nesting;
        return part;
    }

    /// Parses the next expression on its own, for a place where the library takes none.
    ValueExpression expression() {
        return QueryParser.fragment(part(), ExpressionRewriter::expression);
    }

    List<String> words() {
        return words;
    }

    /// The error for a word at which the library stopped.
    SqlException syntaxError(int word) {
        return origins.get(word).syntaxError();
    }

    Pieces pieces() {
        return new Pieces(pieces);
    }

    void emit(String... keys) {
        for (String key : keys) {
            words.add(key);
            origins.add(cursor.peek());
        }
    }

    void emit(Piece piece, String... following) {
        emit(Pieces.nameOf(pieces.size()));
        pieces.add(piece);
        emit(following);
    }

    /// Writes a piece that is known only once what follows it has been written.
    <T extends Piece> T emitBefore(Supplier<T> rest) {
        int index = pieces.size();
        emit(Piece.Mark.NOTHING);
        T piece = rest.get();
        pieces.set(index, piece);
        return piece;
    }

    /// Writes a call of the piece that `arguments` returns.
    <T extends Piece> T emitCall(Supplier<T> arguments) {
        return emitBefore(() -> {
            emit("(");
            T piece = arguments.get();
            emit(")");
            return piece;
        });
    }

    /// Hands on a phrase if its first word is next.
    boolean pass(String... keys) {
        boolean found = cursor.acceptPhrase(keys);
        if (found) {
            emit(keys);
        }
        return found;
    }

    void require(String... keys) {
        cursor.expect(keys);
        emit(keys);
    }

    /// Writes items for as long as commas separate them, and counts them.
    int list(Runnable item) {
        int count = 0;
        do {
            item.run();
            count++;
        } while (pass(","));
        return count;
    }

    /// Goes one level deeper. The result is for the matching [#leave].
    int enter() {
        if (++nesting > MAX_NESTING) {
            throw tooComplex();
        }
        int outer = height;
        height = 0;
        return outer;
    }

    /// @param links how many nodes this level stacks on its tallest operand
    void leave(int outer, int links) {
        nesting--;
        height = Math.max(outer, height + links + 1);
        if (height > MAX_HEIGHT) {
            throw tooComplex();
        }
    }

    SqlException tooComplex() {
        return new SqlException(STATEMENT_TOO_COMPLEX, "stack depth limit exceeded")
                .detail("A statement may nest %d levels deep and chain %d operators."
                        .formatted(MAX_NESTING, MAX_HEIGHT));
    }
}

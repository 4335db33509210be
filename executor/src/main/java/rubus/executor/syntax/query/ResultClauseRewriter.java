package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import java.util.function.Supplier;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.storage.error.SqlException;

/// Writes ORDER BY, and after its keys LIMIT, OFFSET, FETCH and the locking clauses as if they were keys too.
///
/// The library hangs ORDER BY on the whole of a set operation, as it should, but the others on the last operand.
final class ResultClauseRewriter {
    private final Rewrite out;
    private final TokenCursor cursor;
    private boolean begun;

    ResultClauseRewriter(Rewrite out) {
        this.out = out;
        this.cursor = out.cursor;
    }

    void rewrite() {
        if (cursor.acceptPhrase("order", "by")) {
            separate();
            out.expressions.sortKeys();
        }
        boolean locked = locking();
        if (offset()) {
            limit();
        } else if (limit()) {
            offset();
        }
        if (!locked) {
            locking();
        }
    }

    private void separate() {
        if (begun) {
            out.emit(",");
        } else {
            out.emit("order", "by");
        }
        begun = true;
    }

    private boolean offset() {
        return clause(cursor.accept("offset"), () -> {
            out.expressions.expression();
            cursor.acceptAny("row", "rows");
            return Piece.Mark.OFFSET;
        });
    }

    private boolean limit() {
        int position = cursor.position();
        return cursor.accept("limit", "all")
                || clause(cursor.accept("fetch"), this::fetch)
                || clause(cursor.accept("limit"), () -> {
                    out.expressions.expression();
                    if (cursor.at(",")) {
                        throw new SqlException(SYNTAX_ERROR, "LIMIT #,# syntax is not supported")
                                .hint("Use separate LIMIT and OFFSET clauses.")
                                .at(position);
                    }
                    return Piece.Mark.LIMIT;
                });
    }

    private Piece fetch() {
        cursor.expectAny("first", "next");
        if ((cursor.at("row") || cursor.at("rows"))
                && (cursor.peek(1).is("only") || cursor.peek(1).is("with"))) {
            out.emit(Piece.Operand.of(Forms.one(cursor.position())));
        } else {
            out.expressions.expression();
        }
        cursor.expectAny("row", "rows");
        if (cursor.acceptPhrase("with", "ties")) {
            return Piece.Mark.LIMIT_WITH_TIES;
        }
        cursor.expect("only");
        return Piece.Mark.LIMIT;
    }

    private boolean clause(boolean present, Supplier<Piece> content) {
        if (present) {
            separate();
            out.emitCall(content);
        }
        return present;
    }

    private boolean locking() {
        boolean found = cursor.at("for");
        if (cursor.accept("for", "read")) {
            cursor.expect("only");
            return true;
        }
        while (cursor.accept("for")) {
            Query.Strength strength = cursor.expectConstant(Query.Strength.class);
            List<QualifiedName> tables = cursor.accept("of") ? cursor.list(cursor::qualifiedName) : List.of();
            Query.Waiting waiting = cursor.accept("nowait")
                    ? Query.Waiting.NOWAIT
                    : cursor.acceptPhrase("skip", "locked") ? Query.Waiting.SKIP_LOCKED : Query.Waiting.WAIT;
            separate();
            out.emit(new Piece.Lock(new Query.Locking(strength, tables, waiting)));
        }
        return found;
    }
}

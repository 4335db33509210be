package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;

/// Writes the operands of expressions: each is a piece, or a call of one.
final class ExpressionRewriter {
    private final Rewrite out;

    ExpressionRewriter(Rewrite out) {
        this.out = out;
    }

    void expression() {
        new OperatorRewriter(out, false).chain();
    }

    void restricted() {
        new OperatorRewriter(out, true).chain();
    }

    int list() {
        return out.list(this::expression);
    }

    /// A list in parentheses that the library does not see.
    void parenthesizedList() {
        List<ValueExpression> constants = Constants.acceptList(out.cursor, "(", ")");
        if (constants != null) {
            out.emit(new Piece.Items(constants));
        } else {
            out.cursor.parenthesized(this::list);
        }
    }

    /// An expression in parentheses that the library does not see.
    void parenthesized() {
        out.cursor.expect("(");
        expression();
        out.cursor.expect(")");
    }

    /// What follows ORDER BY.
    void sortKeys() {
        out.list(() -> {
            expression();
            out.emit(OperatorRewriter.CARRIER);
            out.emit(Piece.Direction.parse(out.cursor, true));
        });
    }

    void operand() {
        TokenCursor cursor = out.cursor;
        Token token = cursor.peek();
        int position = token.position();
        ValueExpression constant = Constants.accept(cursor);
        if (constant != null) {
            emit(constant);
            if (token.kind() == TokenKind.PARAMETER) {
                indirection();
            }
        } else if (token.is("(")) {
            group(position);
        } else if (!keywordOperand(token) && !new SpecialCallRewriter(out).rewrite() && !typedLiteral()) {
            columnOrCall(token);
        }
    }

    /// Consecutive subscripts. Their bounds are written as a list, which the result takes apart again.
    private Function<List<ValueExpression>, List<ValueExpression.Subscript>> subscripts() {
        record Present(boolean lower, boolean upper, boolean slice) {}
        TokenCursor cursor = out.cursor;
        List<Present> shapes = new ArrayList<>();
        out.emit(Piece.Operand.of(new ValueExpression.NullLiteral(0)));
        while (cursor.accept("[")) {
            boolean first = bound(!cursor.at(":"));
            boolean slice = cursor.accept(":");
            shapes.add(slice ? new Present(first, bound(!cursor.at("]")), true) : new Present(false, true, false));
            cursor.expect("]");
        }
        return values -> {
            Iterator<ValueExpression> bounds = values.listIterator(1);
            return shapes.stream()
                    .map(shape -> new ValueExpression.Subscript(
                            shape.lower ? bounds.next() : null, shape.upper ? bounds.next() : null, shape.slice))
                    .toList();
        };
    }

    /// Writes the subscripts that are next as those of a placeholder.
    void subscriptsAlone() {
        emit(new ValueExpression.NullLiteral(0));
        subscriptSuffix();
    }

    private boolean bound(boolean present) {
        if (present) {
            out.emit(",");
            expression();
        }
        return present;
    }

    private void emit(ValueExpression expression) {
        out.emit(Piece.Operand.of(expression));
    }

    private boolean keywordOperand(Token token) {
        TokenCursor cursor = out.cursor;
        int position = token.position();
        if (token.is("case")) {
            out.emitCall(() -> caseExpression(position));
        } else if (cursor.at("array", "[")) {
            cursor.next();
            array(position);
        } else if (token.is("array") || cursor.at("exists", "(")) {
            cursor.next();
            subquery(
                    token.is("array") ? ValueExpression.Subquery.Kind.ARRAY : ValueExpression.Subquery.Kind.EXISTS,
                    position);
        } else if (cursor.accept("row", "(")) {
            out.emitCall(() -> {
                closeList(")");
                return new Piece.Operand(fields -> new ValueExpression.Row(fields.values(), true, position));
            });
        } else {
            return false;
        }
        return true;
    }

    /// A list that may be empty, and its closing bracket.
    private void closeList(String bracket) {
        if (!out.cursor.at(bracket)) {
            list();
        }
        out.cursor.expect(bracket);
    }

    private void subquery(ValueExpression.Subquery.Kind kind, int position) {
        out.emitCall(() -> {
            out.queries.parenthesizedQuery();
            return new Piece.Operand(found -> new ValueExpression.Subquery(kind, found.query(), position));
        });
    }

    private void group(int position) {
        if (out.queries.atSubquery()) {
            subquery(ValueExpression.Subquery.Kind.SCALAR, position);
            indirection();
            return;
        }
        out.emitCall(() -> {
            boolean row = out.cursor.parenthesized(this::list) > 1;
            if (row && (out.cursor.at(".") || out.cursor.at("["))) {
                throw out.cursor.syntaxError();
            }
            return new Piece.Operand(
                    found -> row ? new ValueExpression.Row(found.values(), false, position) : found.first());
        });
        indirection();
    }

    private Piece caseExpression(int position) {
        out.require("case");
        if (!out.cursor.at("when")) {
            expression();
        }
        List<Integer> whens = new ArrayList<>();
        do {
            whens.add(out.cursor.position());
            out.require("when");
            expression();
            out.require("then");
            expression();
        } while (out.cursor.at("when"));
        if (out.pass("else")) {
            expression();
        }
        out.require("end");
        return new Piece.Operand(found -> {
            ValueExpression.Case parsed = Pieces.expect(found.first(), ValueExpression.Case.class);
            List<ValueExpression.When> branches = new ArrayList<>();
            for (ValueExpression.When when : parsed.branches()) {
                branches.add(new ValueExpression.When(when.condition(), when.result(), whens.get(branches.size())));
            }
            return new ValueExpression.Case(parsed.operand(), List.copyOf(branches), parsed.otherwise(), position);
        });
    }

    private void array(int position) {
        TokenCursor cursor = out.cursor;
        List<ValueExpression> constants = Constants.acceptList(cursor, "[", "]");
        if (constants != null) {
            emit(new ValueExpression.ArrayConstructor(constants, position));
            return;
        }
        int outer = out.enter();
        out.emitCall(() -> {
            cursor.expect("[");
            if (cursor.at("[")) {
                out.list(() -> array(cursor.position()));
                cursor.expect("]");
            } else {
                closeList("]");
            }
            return new Piece.Operand(elements -> new ValueExpression.ArrayConstructor(elements.values(), position));
        });
        out.leave(outer, 0);
    }

    private boolean typedLiteral() {
        ValueExpression literal = TypeNameParser.typedLiteral(out.cursor);
        if (literal != null) {
            emit(literal);
        }
        return literal != null;
    }

    private void columnOrCall(Token first) {
        TokenCursor cursor = out.cursor;
        int position = first.position();
        boolean call = cursor.peek(1).is("(");
        if (!(call ? first.isFunctionName() : first.isName())) {
            throw cursor.peek(first.isUnreserved() ? 1 : 0).syntaxError();
        }
        List<String> names = new ArrayList<>(List.of(cursor.label()));
        while (cursor.accept(".")) {
            if (cursor.accept("*")) {
                emit(new ValueExpression.Star(List.copyOf(names), position));
                return;
            }
            names.add(cursor.label());
        }
        if (cursor.at("(")) {
            new CallRewriter(out).call(QualifiedName.of(names, position));
        } else {
            emit(new ValueExpression.Column(List.copyOf(names), position));
            indirection();
        }
    }

    private void indirection() {
        TokenCursor cursor = out.cursor;
        if (!cursor.at("[") && !cursor.at(".")) {
            return;
        }
        int outer = out.enter();
        if (cursor.accept(".")) {
            String field = cursor.accept("*") ? null : cursor.label();
            out.emit(OperatorRewriter.CARRIER);
            out.emit(new Piece.Postfix(
                    Precedence.SUFFIX, (record, _) -> new ValueExpression.Field(record, field, record.position())));
        } else {
            subscriptSuffix();
        }
        indirection();
        out.leave(outer, 0);
    }

    private void subscriptSuffix() {
        out.emit(OperatorRewriter.CARRIER);
        out.emitCall(() -> {
            Function<List<ValueExpression>, List<ValueExpression.Subscript>> subscripts = subscripts();
            return new Piece.Postfix(
                    Precedence.SUFFIX,
                    (array, bounds) -> new ValueExpression.Subscripted(
                            array, subscripts.apply(bounds.values()), array.position()));
        });
    }
}

package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import rubus.catalog.type.Keywords;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.TypeName;
import rubus.executor.syntax.tree.ValueExpression;

/// Writes one expression as a chain in which every operator is a piece, joined to its neighbours by `||`.
final class OperatorRewriter {
    static final String CARRIER = "||";

    private static final Set<String> PATTERN_WORDS = Set.of("between", "in", "like", "ilike", "similar");
    private static final Set<String> NORMAL_FORMS = Set.of("nfc", "nfd", "nfkc", "nfkd");

    /// What may come after an operator.
    private enum Next {
        OPERAND,
        OPERATOR,
        END
    }

    private final Rewrite out;
    private final TokenCursor cursor;
    /// Whether only symbols and IS DISTINCT FROM are operators, as in the lower bound of BETWEEN.
    private final boolean restricted;
    /// The pattern operator that an ESCAPE would belong to.
    private String openPattern = "";
    private int run;
    private int longestRun;

    OperatorRewriter(Rewrite out, boolean restricted) {
        this.out = out;
        this.cursor = out.cursor;
        this.restricted = restricted;
    }

    void chain() {
        int outer = out.enter();
        Next next;
        do {
            while (prefix()) {
                out.emit(CARRIER);
            }
            out.expressions.operand();
            do {
                next = operator();
            } while (next == Next.OPERATOR);
        } while (next == Next.OPERAND);
        out.leave(outer, longestRun);
    }

    /// A symbol, or `OPERATOR(schema.symbol)`.
    static QualifiedName operatorName(TokenCursor cursor) {
        int position = cursor.position();
        boolean qualified = cursor.accept("operator", "(");
        List<String> parts = new ArrayList<>();
        while (qualified && cursor.peek().isName()) {
            parts.add(cursor.name());
            cursor.expect(".");
        }
        parts.add(cursor.take(token -> token.kind() == TokenKind.OPERATOR));
        if (qualified) {
            cursor.expect(")");
        }
        return QualifiedName.of(parts, position);
    }

    /// A Unicode normal form as the string that `normalize` takes.
    static ValueExpression normalForm(TokenCursor cursor) {
        int position = cursor.position();
        String form = cursor.take(token -> NORMAL_FORMS.contains(token.key()));
        return Forms.string(form.toUpperCase(Locale.ROOT), position);
    }

    private boolean atOperator() {
        return cursor.peek().kind() == TokenKind.OPERATOR || cursor.at("operator", "(");
    }

    private boolean prefix() {
        int position = cursor.position();
        if (!restricted && cursor.accept("not")) {
            out.emit(count(new Piece.Prefix(Precedence.NOT, operand -> new ValueExpression.Not(operand, position))));
            return true;
        }
        Precedence level = Precedence.ofInfix(cursor.key());
        if (!atOperator() || (level != Precedence.ADDITION && level != Precedence.OTHER)) {
            return false;
        }
        QualifiedName name = operatorName(cursor);
        out.emit(count(new Piece.Prefix(
                level == Precedence.ADDITION ? Precedence.SIGN : level, operand -> Forms.prefixed(name, operand))));
        return true;
    }

    private Next operator() {
        Token token = cursor.peek();
        int position = token.position();
        if (atOperator()) {
            QualifiedName name = operatorName(cursor);
            return binary(token, Precedence.ofInfix(token.key()), name);
        }
        if (cursor.accept("::")) {
            TypeName type = TypeNameParser.parse(cursor);
            return postfix(Precedence.SUFFIX, operand -> new ValueExpression.Cast(operand, type, position));
        }
        if (atBareLabel()) {
            return Next.END;
        }
        if (cursor.accept("is")) {
            return is(token);
        }
        return restricted ? Next.END : wordOperator(token);
    }

    /// In `SELECT 1 like, 2` the word is the name of a column.
    private boolean atBareLabel() {
        Token following = cursor.peek(1);
        return Keywords.isBareLabel(cursor.key()) && (following.is(",") || following.is("from"));
    }

    private Next wordOperator(Token token) {
        int position = token.position();
        if (cursor.acceptAny("and", "or")) {
            return link(new Piece.Junction(token.is("and") ? Precedence.AND : Precedence.OR, position));
        }
        if (cursor.acceptAny("isnull", "notnull")) {
            return postfix(
                    Precedence.IS,
                    operand -> new ValueExpression.Is(
                            operand, ValueExpression.Is.Test.NULL, token.is("notnull"), position));
        }
        if (cursor.accept("collate")) {
            QualifiedName collation = cursor.qualifiedName();
            return postfix(Precedence.COLLATE, operand -> new ValueExpression.Collate(operand, collation, position));
        }
        if (cursor.accept("at", "time")) {
            cursor.expect("zone");
            return link(new Piece.Infix(
                    Precedence.TIME_ZONE, token, (value, _, zone) -> Forms.call("timezone", position, zone, value)));
        }
        if (cursor.accept("overlaps")) {
            return link(
                    new Piece.Infix(Precedence.SUFFIX, token, (left, _, right) -> Forms.overlaps(left, right, token)));
        }
        if (!openPattern.isEmpty() && cursor.accept("escape")) {
            return escape(token);
        }
        boolean negated = token.is("not");
        String word = cursor.peek(negated ? 1 : 0).key();
        // SIMILAR without TO belongs to SUBSTRING.
        if (!PATTERN_WORDS.contains(word) || (token.is("similar") && !cursor.at("similar", "to"))) {
            return Next.END;
        }
        cursor.accept("not");
        cursor.next();
        return switch (word) {
            case "between" -> between(token, negated);
            case "in" -> in(position, negated);
            default -> pattern(token, word, negated);
        };
    }

    private Next binary(Token token, Precedence level, QualifiedName name) {
        int position = name.position();
        boolean all = cursor.at("all");
        if (restricted || !cursor.acceptAny("any", "some", "all")) {
            return link(new Piece.Infix(
                    level, token, (left, _, right) -> new ValueExpression.Operator(name, left, right, position)));
        }
        return linkCall(() -> {
            if (out.queries.subquery()) {
                return new Piece.Postfix(
                        level,
                        (left, found) -> new ValueExpression.QuantifiedQuery(name, left, all, found.query(), position));
            }
            out.expressions.parenthesized();
            return new Piece.Postfix(
                    level,
                    (left, found) -> new ValueExpression.QuantifiedArray(name, left, all, found.first(), position));
        });
    }

    private Next is(Token token) {
        int position = token.position();
        boolean negated = cursor.accept("not");
        if (cursor.acceptPhrase("distinct", "from")) {
            return link(new Piece.Infix(
                    Precedence.IS,
                    token,
                    (left, _, right) -> new ValueExpression.IsDistinct(left, right, negated, position)));
        }
        if (cursor.at("document") || cursor.at("json")) {
            throw cursor.notSupported("IS " + cursor.key().toUpperCase(Locale.ROOT));
        }
        if (restricted) {
            throw cursor.syntaxError();
        }
        if (cursor.at("normalized") || NORMAL_FORMS.contains(cursor.key())) {
            ValueExpression form = cursor.at("normalized") ? Forms.string("NFC", position) : normalForm(cursor);
            cursor.expect("normalized");
            return postfix(
                    Precedence.IS,
                    operand -> Forms.negatedIf(negated, Forms.call("is_normalized", position, operand, form)));
        }
        ValueExpression.Is.Test test = cursor.expectConstant(ValueExpression.Is.Test.class);
        return postfix(Precedence.IS, operand -> new ValueExpression.Is(operand, test, negated, position));
    }

    private Next between(Token token, boolean negated) {
        boolean symmetric = !cursor.accept("asymmetric") && cursor.accept("symmetric");
        return linkCall(() -> {
            out.expressions.restricted();
            cursor.expect("and");
            return new Piece.Infix(
                    Precedence.PATTERN,
                    token,
                    (operand, low, high) -> new ValueExpression.Between(
                            operand, low.first(), high, negated, symmetric, token.position()));
        });
    }

    private Next in(int position, boolean negated) {
        return linkCall(() -> {
            if (out.queries.subquery()) {
                QualifiedName equals = QualifiedName.of("=", position);
                return new Piece.Postfix(
                        Precedence.PATTERN,
                        (left, found) -> Forms.negatedIf(
                                negated,
                                new ValueExpression.QuantifiedQuery(equals, left, false, found.query(), position)));
            }
            out.expressions.parenthesizedList();
            return new Piece.Postfix(
                    Precedence.PATTERN,
                    (left, items) -> new ValueExpression.InList(left, items.values(), negated, position));
        });
    }

    private Next pattern(Token token, String word, boolean negated) {
        boolean similar = word.equals("similar");
        if (similar) {
            cursor.expect("to");
        }
        String symbol = (negated ? "!" : "") + (similar ? "~" : word.equals("like") ? "~~" : "~~*");
        Next next = binary(token, Precedence.PATTERN, QualifiedName.of(symbol, token.position()));
        if (next == Next.OPERAND) {
            if (similar) {
                out.emit(
                        new Piece.Prefix(
                                Precedence.ESCAPE,
                                pattern -> Forms.call("similar_to_escape", token.position(), pattern)),
                        CARRIER);
            }
            openPattern = word;
        } else if (similar) {
            throw token.syntaxError();
        }
        return next;
    }

    /// The pattern of SIMILAR TO is already a call, to which the escape character is a second argument.
    private Next escape(Token token) {
        boolean similar = openPattern.equals("similar");
        return link(new Piece.Infix(
                Precedence.ESCAPE,
                token,
                (pattern, _, escape) -> similar && pattern instanceof ValueExpression.Call call
                        ? new ValueExpression.Call(
                                call.name(), List.of(call.arguments().getFirst(), escape))
                        : Forms.call("like_escape", token.position(), pattern, escape)));
    }

    private Next postfix(Precedence level, UnaryOperator<ValueExpression> build) {
        return link(new Piece.Postfix(level, (operand, _) -> build.apply(operand)));
    }

    private Next link(Piece.Link link) {
        out.emit(CARRIER);
        out.emit(count(link));
        return after(link);
    }

    private Next linkCall(Supplier<Piece.Link> arguments) {
        out.emit(CARRIER);
        return after(count(out.emitCall(arguments)));
    }

    private Next after(Piece.Link link) {
        if (!link.precedence().isTighterThan(Precedence.ESCAPE)) {
            openPattern = "";
        }
        if (link instanceof Piece.Postfix) {
            return Next.OPERATOR;
        }
        out.emit(CARRIER);
        return Next.OPERAND;
    }

    /// AND and OR are flat, so only the operators between two of them stack up.
    private Piece.Link count(Piece.Link link) {
        run = link instanceof Piece.Junction ? 0 : run + 1;
        longestRun = Math.max(longestRun, run);
        return link;
    }
}

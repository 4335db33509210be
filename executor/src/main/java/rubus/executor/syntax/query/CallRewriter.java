package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.Window;
import rubus.storage.error.SqlException;

/// Writes a function call. WITHIN GROUP, FILTER and OVER follow it in the chain, as the library cannot combine them.
final class CallRewriter {
    private static final Set<String> FRAME_UNITS = Set.of("rows", "range", "groups");

    private final Rewrite out;
    private final TokenCursor cursor;
    private boolean variadic;

    CallRewriter(Rewrite out) {
        this.out = out;
        this.cursor = out.cursor;
    }

    /// Begins at the parenthesis after the name.
    void call(QualifiedName name) {
        out.emitCall(() -> cursor.parenthesized(() -> arguments(name)));
        if (cursor.at("within")) {
            suffix(this::withinGroup);
        }
        if (cursor.at("filter")) {
            suffix(this::filter);
        }
        if (cursor.accept("over")) {
            out.emit(OperatorRewriter.CARRIER);
            out.emitBefore(this::over);
        }
    }

    /// A window in parentheses. The result adds to the library's reading what the library was not shown.
    UnaryOperator<Window> window() {
        int position = cursor.position();
        out.require("(");
        boolean based = cursor.peek().isName() && !cursor.at("partition") && !FRAME_UNITS.contains(cursor.key());
        String base = based ? cursor.name() : null;
        if (out.pass("partition", "by")) {
            out.expressions.list();
        }
        if (out.pass("order", "by")) {
            out.expressions.sortKeys();
        }
        if (FRAME_UNITS.contains(cursor.key())) {
            frame();
        }
        out.require(")");
        return parsed -> new Window(base, parsed.partitionBy(), parsed.orderBy(), parsed.frame(), false, position);
    }

    private Piece arguments(QualifiedName name) {
        boolean star = cursor.accept("*");
        if (!star && !cursor.at(")")) {
            boolean quantified = cursor.accept("all") || out.pass("distinct");
            do {
                variadic = !quantified && cursor.accept("variadic");
                argument();
            } while (!variadic && out.pass(","));
            if (out.pass("order", "by")) {
                out.expressions.sortKeys();
            }
        }
        return new Piece.Operand(found -> new ValueExpression.Call(
                name,
                found.values(),
                variadic,
                new ValueExpression.Aggregation(star, found.distinct(), found.orderBy(), false, null),
                null));
    }

    private void argument() {
        int position = cursor.position();
        if (cursor.peek().isFunctionName()
                && (cursor.peek(1).is("=>") || cursor.peek(1).is(":="))) {
            String name = cursor.label();
            cursor.next();
            out.emit(
                    new Piece.Prefix(
                            Precedence.ARGUMENT_NAME,
                            value -> new ValueExpression.NamedArgument(name, value, position)),
                    OperatorRewriter.CARRIER);
        }
        out.expressions.expression();
    }

    private void suffix(
            Supplier<BiFunction<ValueExpression.Call, Piece.Arguments, ValueExpression.Aggregation>> clause) {
        out.emit(OperatorRewriter.CARRIER);
        out.emitCall(() -> {
            BiFunction<ValueExpression.Call, Piece.Arguments, ValueExpression.Aggregation> change = clause.get();
            return onCall((call, found) -> new ValueExpression.Call(
                    call.name(), call.arguments(), call.variadic(), change.apply(call, found), null));
        });
    }

    private static Piece onCall(BiFunction<ValueExpression.Call, Piece.Arguments, ValueExpression> build) {
        return new Piece.Postfix(
                Precedence.SUFFIX,
                (call, found) -> build.apply(Pieces.expect(call, ValueExpression.Call.class), found));
    }

    private BiFunction<ValueExpression.Call, Piece.Arguments, ValueExpression.Aggregation> withinGroup() {
        int position = cursor.position();
        cursor.expect("within", "group", "(");
        out.emit(Piece.Operand.of(new ValueExpression.NullLiteral(0)));
        out.require("order", "by");
        out.expressions.sortKeys();
        cursor.expect(")");
        return (call, found) -> {
            ValueExpression.Aggregation inner = call.aggregation();
            if (!inner.orderBy().isEmpty() || inner.distinct() || call.variadic()) {
                String clause =
                        inner.distinct() ? "DISTINCT" : call.variadic() ? "VARIADIC" : "multiple ORDER BY clauses";
                throw new SqlException(SYNTAX_ERROR, "cannot use " + clause + " with WITHIN GROUP").at(position);
            }
            return new ValueExpression.Aggregation(inner.star(), false, found.orderBy(), true, null);
        };
    }

    private BiFunction<ValueExpression.Call, Piece.Arguments, ValueExpression.Aggregation> filter() {
        cursor.expect("filter", "(", "where");
        out.expressions.expression();
        cursor.expect(")");
        return (call, found) -> {
            ValueExpression.Aggregation inner = call.aggregation();
            return new ValueExpression.Aggregation(
                    inner.star(), inner.distinct(), inner.orderBy(), inner.withinGroup(), found.first());
        };
    }

    private Piece over() {
        Function<Piece.Arguments, Window> window;
        if (cursor.at("(")) {
            out.emit("(", ")", "over");
            UnaryOperator<Window> complete = window();
            window = found -> complete.apply(Objects.requireNonNull(found.window()));
        } else {
            Identifier name = cursor.identifier();
            window = _ -> new Window(name.name(), List.of(), List.of(), null, true, name.position());
        }
        return onCall((call, found) -> new ValueExpression.Call(
                call.name(), call.arguments(), call.variadic(), call.aggregation(), window.apply(found)));
    }

    private void frame() {
        out.require(cursor.key());
        boolean between = out.pass("between");
        frameBound();
        if (between) {
            out.require("and");
            frameBound();
        }
        if (out.pass("exclude") && !out.pass("current", "row") && !out.pass("no", "others")) {
            out.emit(cursor.expectAny("group", "ties"));
        }
    }

    private void frameBound() {
        if (cursor.at("current", "row")) {
            out.require("current", "row");
            return;
        }
        if (!out.pass("unbounded")) {
            out.emitCall(() -> {
                out.expressions.expression();
                return new Piece.Operand(Piece.Arguments::first);
            });
        }
        out.emit(cursor.expectAny("preceding", "following"));
    }
}

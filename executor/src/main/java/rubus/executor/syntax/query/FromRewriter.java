package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;

/// Writes a FROM list. Joins keep their keywords; what they join is a piece that holds its own alias.
final class FromRewriter {
    private static final Set<String> JOIN_WORDS = Set.of("join", "cross", "natural", "inner", "left", "right", "full");

    private final Rewrite out;
    private final TokenCursor cursor;

    FromRewriter(Rewrite out) {
        this.out = out;
        this.cursor = out.cursor;
    }

    void items() {
        int outer = out.enter();
        out.leave(outer, out.list(this::joins));
    }

    /// `[AS] name` where the grammar allows no column names after it.
    static FromItem.@Nullable Alias simpleAlias(TokenCursor cursor) {
        boolean named = cursor.accept("as") || (cursor.peek().isName() && !QueryRewriter.atDistribution(cursor));
        return named ? new FromItem.Alias(cursor.name(), List.of()) : null;
    }

    /// One item with all that is joined to it. Says whether there was a join.
    boolean joins() {
        int outer = out.enter();
        int joins = 0;
        int withoutCondition = 0;
        boolean bareJoin = primary();
        while (JOIN_WORDS.contains(cursor.key()) || withoutCondition > 0) {
            if (JOIN_WORDS.contains(cursor.key())) {
                withoutCondition += joinOperator() ? 1 : 0;
                joins++;
                primary();
            } else {
                condition();
                withoutCondition--;
            }
        }
        out.leave(outer, joins);
        return bareJoin || joins > 0;
    }

    /// Says whether the join needs a condition.
    private boolean joinOperator() {
        if (out.pass("cross", "join")) {
            return false;
        }
        boolean natural = out.pass("natural");
        if (out.pass("left") || out.pass("right") || out.pass("full")) {
            cursor.accept("outer");
        } else {
            cursor.accept("inner");
        }
        out.require("join");
        return !natural;
    }

    private void condition() {
        if (cursor.accept("using")) {
            List<Identifier> columns = cursor.parenthesizedList(cursor::identifier);
            out.emit("on");
            out.emit(new Piece.JoinUsing(
                    new FromItem.JoinCondition.Using(columns, cursor.accept("as") ? cursor.name() : null)));
        } else {
            out.require("on");
            out.expressions.expression();
        }
    }

    /// Says whether the item is a join in parentheses that has no alias.
    private boolean primary() {
        boolean lateral = cursor.accept("lateral");
        int position = cursor.position();
        if (lateral ? cursor.at("(") : out.queries.atSubquery()) {
            out.emitCall(() -> {
                out.queries.parenthesizedQuery();
                FromItem.Alias alias = alias();
                return new Piece.Source(found -> new FromItem.Derived(found.query(), lateral, alias, position));
            });
        } else if (cursor.at("(")) {
            return parenthesizedJoin();
        } else if (atFunction()) {
            out.emitCall(this::functions);
        } else {
            if (cursor.peek().isFunctionName() && !cursor.peek().isName()) {
                // A word such as LEFT could still have been the name of a function.
                throw cursor.peek(1).syntaxError();
            }
            QualifiedName name = cursor.relation();
            if (lateral) {
                throw cursor.syntaxError();
            }
            FromItem table = new FromItem.Table(name, alias(), cursor.accept("tablesample") ? sample() : null);
            out.emit(new Piece.Source(_ -> table));
        }
        return false;
    }

    private FromItem.Sample sample() {
        return new FromItem.Sample(
                cursor.qualifiedName(),
                cursor.parenthesizedList(out::expression),
                cursor.accept("repeatable") ? cursor.parenthesized(out::expression) : null);
    }

    private boolean parenthesizedJoin() {
        out.require("(");
        if (!joins()) {
            throw cursor.syntaxError();
        }
        out.require(")");
        FromItem.Alias alias = alias();
        if (alias != null) {
            out.emit("as");
            out.emit(new Piece.JoinAlias(alias));
        }
        return alias == null;
    }

    private FromItem.@Nullable Alias alias() {
        FromItem.Alias alias = simpleAlias(cursor);
        return alias == null ? null : new FromItem.Alias(alias.name(), cursor.optionalColumns());
    }

    private boolean atFunction() {
        int ahead = 1;
        while (cursor.peek(ahead).is(".")) {
            ahead += 2;
        }
        return (cursor.peek(ahead).is("(") && (cursor.peek().isUnreserved() || cursor.at("cast")))
                || cursor.at("rows", "from")
                || SpecialCallRewriter.isValueKeyword(cursor.key());
    }

    private Piece functions() {
        List<List<FromItem.TypedColumn>> definitions = new ArrayList<>();
        if (cursor.accept("rows", "from")) {
            cursor.parenthesized(() -> out.list(() -> {
                function();
                definitions.add(cursor.accept("as") ? typedColumns() : List.of());
            }));
        } else {
            function();
            definitions.add(List.of());
        }
        boolean ordinality = cursor.accept("with", "ordinality");
        FromItem.Alias alias = functionAlias(definitions);
        return new Piece.Source(found -> new FromItem.Functions(
                IntStream.range(0, definitions.size())
                        .mapToObj(i -> new FromItem.Function(found.values().get(i), definitions.get(i)))
                        .toList(),
                ordinality,
                alias));
    }

    private void function() {
        if (!atFunction()) {
            throw cursor.peek(cursor.peek().isUnreserved() ? 1 : 0).syntaxError();
        }
        out.expressions.operand();
    }

    /// An alias whose columns have types is the column definition list of the only function.
    private FromItem.@Nullable Alias functionAlias(List<List<FromItem.TypedColumn>> definitions) {
        boolean unnamed = cursor.at("as", "(") && cursor.accept("as");
        FromItem.Alias alias = unnamed ? null : simpleAlias(cursor);
        if (!unnamed && (alias == null || !cursor.at("("))) {
            return alias;
        }
        if (alias != null && (cursor.peek(2).is(",") || cursor.peek(2).is(")"))) {
            return new FromItem.Alias(alias.name(), cursor.optionalColumns());
        }
        int position = cursor.peek(1).position();
        if (definitions.size() > 1) {
            throw new SqlException(
                            SYNTAX_ERROR, "ROWS FROM() with multiple functions cannot have a column definition list")
                    .hint("Put a separate column definition list for each function inside ROWS FROM().")
                    .at(position);
        }
        if (!definitions.set(0, typedColumns()).isEmpty()) {
            throw new SqlException(
                            SYNTAX_ERROR, "multiple column definition lists are not allowed for the same function")
                    .at(position);
        }
        return alias;
    }

    private List<FromItem.TypedColumn> typedColumns() {
        return cursor.parenthesizedList(
                () -> new FromItem.TypedColumn(cursor.identifier(), TypeNameParser.parse(cursor)));
    }
}

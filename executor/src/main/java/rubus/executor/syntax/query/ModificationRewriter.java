package rubus.executor.syntax.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.SortKey;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;

/// Writes the statements that change rows.
final class ModificationRewriter {
    private final Rewrite out;
    private final TokenCursor cursor;

    ModificationRewriter(Rewrite out) {
        this.out = out;
        this.cursor = out.cursor;
    }

    /// Writes the statement that is next, if it is one of these.
    boolean rewrite() {

        if (out.pass("insert", "into")) {
            insert();
        } else if (out.pass("update")) {
            update();
        } else if (out.pass("delete", "from")) {
            delete();
        } else if (cursor.acceptPhrase("merge", "into")) {
            new MergeRewriter(out, this).rewrite();
        } else {
            return false;
        }
        if (out.pass("returning")) {
            out.queries.targets();
        }
        return true;
    }

    private void insert() {
        FromItem.Table table =
                new FromItem.Table(cursor.qualifiedName(), cursor.at("as") ? FromRewriter.simpleAlias(cursor) : null);
        boolean listed = cursor.at("(") && !cursor.peek(1).is("(") && !out.queries.atSubquery();
        List<Modification.Destination> columns = listed ? cursor.parenthesizedList(this::destination) : List.of();
        Modification.Overriding overriding = overriding();
        out.emit(new Piece.Written(table, columns, overriding));
        if (listed || overriding != Modification.Overriding.NOTHING || !out.pass("default", "values")) {
            // Two pairs, because the library takes one that begins with VALUES for a list of columns.
            out.emit("(", "(");
            out.queries.query();
            out.emit(")", ")");
        }
        if (cursor.at("on")) {
            onConflict();
        }
    }

    Modification.Overriding overriding() {
        if (!cursor.accept("overriding")) {
            return Modification.Overriding.NOTHING;
        }
        boolean system = cursor.expectAny("system", "user").equals("system");
        cursor.expect("value");
        return system ? Modification.Overriding.SYSTEM_VALUE : Modification.Overriding.USER_VALUE;
    }

    private void onConflict() {
        int position = cursor.position();
        out.require("on", "conflict");
        List<ValueExpression> keys = cursor.at("(") ? cursor.parenthesizedList(() -> conflictKey(position)) : List.of();
        ValueExpression where = !keys.isEmpty() && cursor.accept("where") ? out.expression() : null;
        String constraint = keys.isEmpty() && cursor.acceptPhrase("on", "constraint") ? cursor.name() : null;
        out.emit("on", "constraint");
        out.emit(new Piece.Conflict(keys, where, constraint, position));
        out.require("do");
        if (!out.pass("nothing")) {
            out.require("update");
            assignments();
            where();
        }
    }

    private ValueExpression conflictKey(int position) {
        SortKey key = QueryParser.indexKey(out.part()).key();
        if (key.descending() || key.nullsFirst() != null) {
            throw new SqlException(
                            SqlState.INVALID_COLUMN_REFERENCE,
                            (key.descending() ? "ASC/DESC" : "NULLS FIRST/LAST")
                                    + " is not allowed in ON CONFLICT clause")
                    .at(position);
        }
        return key.expression();
    }

    private void update() {
        QualifiedName name = cursor.relation();
        written(name, cursor.at("set") ? null : FromRewriter.simpleAlias(cursor));
        assignments();
        if (out.pass("from")) {
            new FromRewriter(out).items();
        }
        whereOrCurrentOf();
    }

    private void delete() {
        written(cursor.relation(), FromRewriter.simpleAlias(cursor));
        if (out.pass("using")) {
            // The library takes a join here only in parentheses.
            out.emit("(");
            new FromRewriter(out).items();
            out.emit(")");
        }
        whereOrCurrentOf();
    }

    private void written(QualifiedName name, FromItem.@Nullable Alias alias) {
        out.emit(new Piece.Written(new FromItem.Table(name, alias), List.of(), Modification.Overriding.NOTHING));
    }

    private void whereOrCurrentOf() {
        int position = cursor.position();
        if (!cursor.accept("where", "current", "of")) {
            where();
            return;
        }
        out.emit("where");
        out.emit(Piece.Operand.of(new ValueExpression.ValueKeyword(
                ValueExpression.ValueKeyword.CURSOR, Forms.string(cursor.name(), position), position)));
    }

    private void where() {

        if (out.pass("where")) {
            out.expressions.expression();
        }
    }

    private void assignments() {
        out.require("set");
        out.list(() -> {
            out.emit(assigned());
            out.require("=");
            out.expressions.expression();
        });
    }

    Piece.Assigned assigned() {
        if (cursor.at("(")) {
            List<Modification.Destination> destinations = cursor.parenthesizedList(this::destination);
            return new Piece.Assigned(source -> new Modification.Assignment.Multiple(destinations, source));
        }
        Modification.Destination destination = destination();
        return new Piece.Assigned(value -> new Modification.Assignment.Single(destination, value));
    }

    Modification.Destination destination() {
        Identifier column = cursor.identifier();
        List<ValueExpression.Subscript> subscripts = cursor.at("[")
                ? ((ValueExpression.Subscripted) QueryParser.fragment(out.part(), ExpressionRewriter::subscriptsAlone))
                        .subscripts()
                : List.of();
        return new Modification.Destination(column, subscripts, cursor.accept(".") ? cursor.label() : null);
    }
}

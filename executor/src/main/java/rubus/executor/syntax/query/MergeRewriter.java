package rubus.executor.syntax.query;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Modification;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;

/// Writes MERGE as `DELETE FROM rest USING (source)`, since the library lacks half of its clauses.
record MergeRewriter(Rewrite out, TokenCursor cursor, ModificationRewriter writes) {
    MergeRewriter(Rewrite out, ModificationRewriter writes) {
        this(out, out.cursor, writes);
    }

    void rewrite() {
        FromItem.Table table = new FromItem.Table(cursor.relation(), FromRewriter.simpleAlias(cursor));
        out.emit("delete", "from");
        out.emitBefore(() -> {
            out.require("using");
            out.emit("(");
            new FromRewriter(out).joins();
            out.emit(")");
            cursor.expect("on");
            ValueExpression on = out.expression();
            List<Modification.WhenClause> clauses = new ArrayList<>();
            do {
                clauses.add(clause(table));
            } while (cursor.at("when"));
            return new Piece.Merged(table, on, List.copyOf(clauses));
        });
    }

    private Modification.WhenClause clause(FromItem.Table table) {
        cursor.expect("when");
        Modification.Match match = cursor.accept("not") ? Modification.Match.SOURCE_ONLY : Modification.Match.MATCHED;
        cursor.expect("matched");
        if (match == Modification.Match.SOURCE_ONLY
                && cursor.accept("by")
                && cursor.expectAny("source", "target").equals("source")) {
            match = Modification.Match.TARGET_ONLY;
        }
        ValueExpression condition = cursor.accept("and") ? out.expression() : null;
        cursor.expect("then");
        Modification action = cursor.acceptPhrase("do", "nothing")
                ? null
                : match == Modification.Match.SOURCE_ONLY ? insert(table) : change(table);
        return new Modification.WhenClause(match, condition, action);
    }

    private Modification insert(FromItem.Table table) {
        cursor.expect("insert");
        if (cursor.acceptPhrase("default", "values")) {
            return new Modification.Insert(
                    With.NONE, table, List.of(), Modification.Overriding.NOTHING, null, null, List.of());
        }
        List<Modification.Destination> columns =
                cursor.at("(") ? cursor.parenthesizedList(writes::destination) : List.of();
        Modification.Overriding overriding = writes.overriding();
        cursor.expect("values");
        Query row = Query.of(new QueryBody.Values(List.of(cursor.parenthesizedList(out::expression))));
        return new Modification.Insert(With.NONE, table, columns, overriding, row, null, List.of());
    }

    private Modification change(FromItem.Table table) {
        if (cursor.accept("delete")) {
            return new Modification.Delete(With.NONE, table, List.of(), null, List.of());
        }
        cursor.expect("update", "set");
        List<Modification.Assignment> assignments = cursor.list(() -> {
            Piece.Assigned left = writes.assigned();
            cursor.expect("=");
            return left.build().apply(out.expression());
        });
        return new Modification.Update(With.NONE, table, assignments, List.of(), null, List.of());
    }
}

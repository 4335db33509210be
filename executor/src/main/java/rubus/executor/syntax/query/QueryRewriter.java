package rubus.executor.syntax.query;

import static rubus.storage.error.SqlState.STATEMENT_TOO_COMPLEX;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Keywords;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.GroupingItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// Writes the clauses of a query.
final class QueryRewriter {
    private static final int MAX_ARMS = 20_000;

    private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except");
    /// What can follow a query in parentheses that is part of a larger query, but not one that is an operand.
    private static final Set<String> QUERY_CONTINUATIONS =
            Set.of(")", "union", "intersect", "except", "order", "limit", "offset", "fetch", "for");
    /// With those, what shows that a select list is empty.
    private static final Set<String> CLAUSES_AFTER_TARGETS =
            Set.of("into", "from", "where", "group", "having", "window", "on", "returning", "with");

    private final Rewrite out;
    private Definition.@Nullable NewTable into;
    /// INTO may stand only in the first SELECT of the statement that is not a subquery.
    private boolean intoAllowed = true;

    QueryRewriter(Rewrite out) {
        this.out = out;
    }

    static SqlException misplacedInto(QualifiedName table) {
        return new SqlException(SYNTAX_ERROR, "SELECT ... INTO is not allowed here").at(table.position());
    }

    /// Whether Cloudberry's clause is next, whose first word would otherwise pass for an alias.
    static boolean atDistribution(TokenCursor cursor) {
        return cursor.at("distributed", "by")
                || cursor.at("distributed", "randomly")
                || cursor.at("distributed", "replicated");
    }

    Definition.@Nullable NewTable into() {
        return into;
    }

    /// A query or DML.
    void statement() {
        with();
        if (!new ModificationRewriter(out).rewrite()) {
            body();
        }
    }

    void query() {
        with();
        body();
    }

    /// Whether a query in parentheses is next, as opposed to an expression or join that begins with one.
    boolean atSubquery() {
        TokenCursor cursor = out.cursor;
        int depth = 0;
        while (cursor.peek(depth).is("(")) {
            if (++depth > Rewrite.MAX_NESTING) {
                throw out.tooComplex();
            }
        }
        boolean query = depth > 0
                && switch (cursor.peek(depth).key()) {
                    case "select", "with", "table" -> true;
                    case "values" -> cursor.peek(depth + 1).is("(");
                    default -> false;
                };
        for (int inner = depth - 1; query && inner > 0; inner--) {
            query = QUERY_CONTINUATIONS.contains(
                    cursor.peek(cursor.closing(inner) + 1).key());
        }
        return query;
    }

    /// Writes a query in parentheses if one is next.
    boolean subquery() {
        boolean found = atSubquery();
        if (found) {
            parenthesizedQuery();
        }
        return found;
    }

    void parenthesizedQuery() {
        nested(() -> {
            if (out.cursor.at("(")) {
                // Among arguments, the library takes a second parenthesis for the start of an expression.
                out.emit("with");
                out.emit(Piece.Mark.NOTHING, "as", "(", "select");
                out.emit(Piece.Mark.NOTHING, ")");
            }
            query();
        });
    }

    /// A select list, or what follows RETURNING.
    void targets() {
        TokenCursor cursor = out.cursor;
        out.list(() -> {
            int position = cursor.position();
            if (cursor.accept("*")) {
                out.emit(Piece.Operand.of(new ValueExpression.Star(List.of(), position)));
                return;
            }
            out.expressions.expression();
            boolean bare = cursor.peek().isLabel() && Keywords.isBareLabel(cursor.key()) && !atDistribution(cursor);
            if (cursor.accept("as") || bare) {
                out.emit("as");
                out.emit(new Piece.Label(cursor.label()));
            }
        });
    }

    private void nested(Runnable content) {
        boolean allowed = intoAllowed;
        intoAllowed = false;
        out.require("(");
        content.run();
        out.require(")");
        intoAllowed = allowed;
    }

    private void with() {
        TokenCursor cursor = out.cursor;
        if (!out.pass("with")) {
            return;
        }
        if (cursor.peek(1).isName()) {
            out.pass("recursive");
        }
        int outer = out.enter();
        int tables = out.list(() -> {
            Identifier name = cursor.identifier();
            List<Identifier> columns = cursor.optionalColumns();
            cursor.expect("as");
            Boolean materialized = cursor.accept("materialized")
                    ? Boolean.TRUE
                    : cursor.acceptPhrase("not", "materialized") ? Boolean.FALSE : null;
            out.emitBefore(() -> {
                out.emit("as");
                nested(this::statement);
                return new Piece.CommonTable(name, columns, materialized, search(), cycle());
            });
        });
        out.leave(outer, tables);
    }

    private With.@Nullable Search search() {
        TokenCursor cursor = out.cursor;
        if (!cursor.accept("search")) {
            return null;
        }
        boolean depthFirst = cursor.expectAny("depth", "breadth").equals("depth");
        cursor.expect("first", "by");
        List<Identifier> columns = cursor.list(cursor::identifier);
        cursor.expect("set");
        return new With.Search(depthFirst, columns, cursor.identifier());
    }

    private With.@Nullable Cycle cycle() {
        TokenCursor cursor = out.cursor;
        if (!cursor.accept("cycle")) {
            return null;
        }
        List<Identifier> columns = cursor.list(cursor::identifier);
        cursor.expect("set");
        Identifier mark = cursor.identifier();
        ValueExpression marked = new ValueExpression.BooleanLiteral(true, mark.position());
        ValueExpression unmarked = new ValueExpression.BooleanLiteral(false, mark.position());
        if (cursor.accept("to")) {
            marked = out.expression();
            cursor.expect("default");
            unmarked = out.expression();
        }
        cursor.expect("using");
        return new With.Cycle(columns, mark, marked, unmarked, cursor.identifier());
    }

    private void body() {
        TokenCursor cursor = out.cursor;
        int outer = out.enter();
        int changes = 0;
        int arms = 1;
        String previous = "";
        operand();
        while (SET_OPERATORS.contains(cursor.key())) {
            if (++arms > MAX_ARMS) {
                throw new SqlException(STATEMENT_TOO_COMPLEX, "too many queries in a set operation")
                        .detail("It may have " + MAX_ARMS + ".")
                        .hint("Use VALUES for a long list of rows.");
            }
            String operator = cursor.next().key();
            out.emit(operator);
            String spelling = operator + (!cursor.accept("distinct") && out.pass("all") ? " all" : "");
            // Only a run of unions stays flat all the way to the plan.
            changes += spelling.equals(previous) && operator.equals("union") ? 0 : 1;
            previous = spelling;
            operand();
        }
        new ResultClauseRewriter(out).rewrite();
        out.leave(outer, changes);
    }

    private void operand() {
        TokenCursor cursor = out.cursor;
        int position = cursor.position();
        if (out.pass("(")) {
            query();
            out.require(")");
        } else if (out.pass("values")) {
            out.list(this::rows);
        } else if (cursor.accept("table")) {
            FromItem table = new FromItem.Table(cursor.relation(), null);
            out.emit("select");
            out.emit(Piece.Operand.of(new ValueExpression.Star(List.of(), position)), "from");
            out.emit(new Piece.Source(_ -> table));
        } else {
            select();
        }
        intoAllowed = false;
    }

    /// One row of VALUES, or as many as have only constants.
    private void rows() {
        TokenCursor cursor = out.cursor;
        List<List<ValueExpression>> rows = new ArrayList<>();
        int end = cursor.mark();
        do {
            List<ValueExpression> row = Constants.acceptList(cursor, "(", ")");
            if (row == null) {
                break;
            }
            rows.add(row);
            end = cursor.mark();
        } while (cursor.accept(","));
        cursor.reset(end);
        out.emitCall(() -> {
            if (rows.isEmpty()) {
                cursor.parenthesized(out.expressions::list);
                return Piece.Mark.NOTHING;
            }
            return new Piece.Rows(rows);
        });
    }

    private void select() {
        TokenCursor cursor = out.cursor;
        out.require("select");
        boolean distinct = !cursor.accept("all") && out.pass("distinct");
        if (distinct && out.pass("on", "(")) {
            out.expressions.list();
            out.require(")");
        }
        if (!distinct
                && (cursor.atEnd()
                        || QUERY_CONTINUATIONS.contains(cursor.key())
                        || CLAUSES_AFTER_TARGETS.contains(cursor.key()))) {
            out.emit(Piece.Mark.NOTHING);
        } else {
            targets();
        }
        if (cursor.accept("into")) {
            intoClause();
        }
        if (out.pass("from")) {
            new FromRewriter(out).items();
        }
        if (out.pass("where")) {
            out.expressions.expression();
        }
        if (out.pass("group", "by")) {
            if (!cursor.accept("all") && cursor.accept("distinct")) {
                out.emit(Piece.Mark.GROUP_BY_DISTINCT, ",");
            }
            out.list(this::groupingItem);
        }
        if (out.pass("having")) {
            out.expressions.expression();
        }
        if (out.pass("window")) {
            out.list(() -> out.emitBefore(this::namedWindow));
        }
    }

    private void intoClause() {
        Definition.Persistence persistence = QueryParser.persistence(out.cursor);
        out.cursor.accept("table");
        QualifiedName name = out.cursor.qualifiedName();
        if (!intoAllowed) {
            throw misplacedInto(name);
        }
        into = new Definition.NewTable(name, persistence, false, null, List.of(), null, null);
    }

    private Piece namedWindow() {
        Identifier name = out.cursor.identifier();
        out.require("as");
        return new Piece.WindowName(name, new CallRewriter(out).window());
    }

    private void groupingItem() {
        TokenCursor cursor = out.cursor;
        int position = cursor.position();
        if (cursor.accept("(", ")")) {
            out.emit(Piece.Operand.of(new ValueExpression.Row(List.of(), false, position)));
        } else if (cursor.at("rollup", "(") || cursor.at("cube", "(") || cursor.at("grouping", "sets")) {
            GroupingItem.Kind kind = cursor.expectConstant(GroupingItem.Kind.class);
            Runnable item = kind == GroupingItem.Kind.GROUPING_SETS ? this::groupingItem : out.expressions::expression;
            int outer = out.enter();
            out.emitCall(() -> {
                cursor.parenthesized(() -> out.list(item));
                return new Piece.GroupingSets(kind, position);
            });
            out.leave(outer, 0);
        } else {
            out.expressions.expression();
        }
    }
}

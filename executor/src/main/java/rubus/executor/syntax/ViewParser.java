package rubus.executor.syntax;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.tree.Definition;
import rubus.executor.syntax.tree.FromItem;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.executor.syntax.tree.Query;
import rubus.executor.syntax.tree.QueryBody;
import rubus.executor.syntax.tree.Target;
import rubus.executor.syntax.tree.ValueExpression;
import rubus.executor.syntax.tree.With;
import rubus.storage.error.SqlException;

/// Parses CREATE VIEW, CREATE MATERIALIZED VIEW and REFRESH.
final class ViewParser {
    private final TokenCursor cursor;

    ViewParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    /// Begins at the word RECURSIVE or VIEW.
    Definition createView(boolean replace, Definition.Persistence persistence) {
        boolean recursive = cursor.accept("recursive");
        cursor.expect("view");
        QualifiedName name = cursor.qualifiedName();
        List<Identifier> columns = recursive ? cursor.parenthesizedList(cursor::identifier) : cursor.optionalColumns();
        List<Option> options = new ArrayList<>(Options.optionalStorage(cursor));
        cursor.expect("as");
        Query query = QueryParser.query(cursor);
        int position = cursor.position();
        if (cursor.accept("with")) {
            String level = cursor.at("check") ? "cascaded" : cursor.expectAny("cascaded", "local");
            cursor.expect("check", "option");
            if (recursive) {
                throw new SqlException(FEATURE_NOT_SUPPORTED, "WITH CHECK OPTION not supported on recursive views")
                        .at(position);
            }
            options.add(new Option("check_option", level, position));
        }
        return new Definition.CreateView(
                name,
                persistence,
                replace,
                columns,
                List.copyOf(options),
                recursive ? readingItself(name, columns, query) : query);
    }

    /// Begins after the word VIEW.
    Definition createMaterializedView(Definition.Persistence persistence) {
        if (persistence != Definition.Persistence.PERMANENT) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    "materialized views cannot be " + persistence.name().toLowerCase(Locale.ROOT));
        }
        if (new TableParser(cursor).createTable(persistence) instanceof Definition.CreateTableAs contents) {
            return new Definition.CreateMaterializedView(contents);
        }
        throw cursor.syntaxError();
    }

    Definition refresh() {
        cursor.expect("refresh", "materialized", "view");
        boolean concurrently = cursor.accept("concurrently");
        return new Definition.Refresh(cursor.qualifiedName(), concurrently, new TableParser(cursor).withData());
    }

    /// A recursive view selects all of a recursive WITH query of its own name.
    private static Query readingItself(QualifiedName view, List<Identifier> columns, Query body) {
        With with = new With(
                true,
                List.of(new With.CommonTable(
                        new Identifier(view.name(), view.position()), columns, null, body, null, null)));
        QueryBody.Select all = new QueryBody.Select(
                false,
                List.of(),
                List.of(new Target(new ValueExpression.Star(List.of(), 0), null)),
                List.of(new FromItem.Table(QualifiedName.of(view.name(), 0), null)),
                null,
                List.of(),
                false,
                null,
                List.of());
        return new Query(with, all, List.of(), null, false, null, List.of());
    }
}

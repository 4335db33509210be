package rubus.executor.routine.syntax;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.Parser;
import rubus.executor.syntax.lexer.LexedStatement;
import rubus.executor.syntax.lexer.Lexer;
import rubus.executor.syntax.tree.Statement;
import rubus.storage.error.SqlException;

/// A statement or expression in a routine's body. An expression is parsed as the select list of a query.
///
/// @param text as it is shown in errors
public record Sql(
        String text, LexedStatement lexed, @Nullable Statement parsed, Symbols symbols, boolean isExpression) {
    private static final String SELECT = "SELECT ";

    /// The statements of a body in SQL.
    public static List<Sql> statements(String text, Symbols symbols) {
        return unparsed(text, symbols).stream()
                .map(sql -> new Sql(text, sql.lexed, Parser.parse(sql.lexed), symbols, false))
                .toList();
    }

    /// Like [#statements], but leaves the parsing to whoever finds no plan for them.
    public static List<Sql> unparsed(String text, Symbols symbols) {
        return Lexer.split(text).stream()
                .map(lexed -> new Sql(text, lexed, null, symbols, false))
                .toList();
    }

    public Statement tree() {
        return parsed != null ? parsed : Parser.parse(lexed);
    }

    /// The first word, in capitals.
    public String keyword() {
        return lexed.tokens().key().toUpperCase(Locale.ROOT);
    }

    static Sql statement(String text, Symbols symbols) {
        return statements(text, symbols).getFirst();
    }

    static Sql expression(String text, Symbols symbols) {
        try {
            Sql query = statement(SELECT + text, symbols);
            return new Sql(text, query.lexed, query.parsed, symbols, true);
        } catch (SqlException e) {
            throw e.shiftedBy(-SELECT.length());
        }
    }

    /// Makes an error that points into this SQL name it, since it is no part of the client's statement.
    public SqlException blame(SqlException error) {
        return error.shiftedBy(isExpression ? -SELECT.length() : 0).inQuery(text);
    }
}

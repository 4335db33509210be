package rubus.executor.routine.syntax;

import static rubus.storage.error.SqlState.ERROR_IN_ASSIGNMENT;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// A place in a body, the variables in sight there, and the means of cutting out the SQL that begins there.
final class BodyReader {
    final TokenCursor cursor;
    Symbols symbols;

    private final int[] lineEnds;

    BodyReader(String body, Symbols symbols) {
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        this.cursor = TokenCursor.ofProgram(Bytes.of(bytes));
        this.symbols = symbols;
        this.lineEnds =
                IntStream.range(0, bytes.length).filter(i -> bytes[i] == '\n').toArray();
    }

    int line() {
        return -Arrays.binarySearch(lineEnds, cursor.peek().source().offset());
    }

    /// The expression that ends before one of the keys.
    Sql expression(String... ends) {
        int position = cursor.position();
        String text = textUntil("expression", ends);
        return parsed(position, () -> Sql.expression(text, symbols));
    }

    /// The statement that ends before one of the keys.
    Sql statement(String... ends) {
        int position = cursor.position();
        return statement(textUntil("statement", ends), position);
    }

    /// Parses a statement whose first character stands for the one at `position`.
    Sql statement(String text, int position) {
        return parsed(position, () -> Sql.statement(text, symbols));
    }

    static Sql parsed(int position, Supplier<Sql> parser) {
        try {
            return parser.get();
        } catch (SqlException e) {
            throw e.shiftedBy(position - 1);
        }
    }

    /// Moves to the first of the keys that is outside all brackets, and returns the text up to there.
    String textUntil(String kind, String... ends) {
        int start = cursor.mark();
        List<String> keys = List.of(ends);
        for (int depth = 0; depth > 0 || !keys.contains(cursor.key()); cursor.next()) {
            depth += nesting(cursor.key());
            if (depth < 0 || (depth > 0 && (cursor.at(";") || cursor.atEnd()))) {
                throw cursor.peek().error("mismatched parentheses");
            }
            if (cursor.at(";") || cursor.atEnd()) {
                throw keys.equals(List.of(";"))
                        ? cursor.syntaxError()
                        : error("missing \"" + keys.getLast().toUpperCase(Locale.ROOT) + "\" at end of SQL " + kind);
            }
        }
        if (cursor.mark() == start) {
            throw cursor.peek().error(kind.equals("expression") ? "missing expression" : "missing SQL statement");
        }
        return cursor.textSince(start);
    }

    static int nesting(String key) {
        return switch (key) {
            case "(", "[" -> 1;
            case ")", "]" -> -1;
            default -> 0;
        };
    }

    /// Whether a name begins here. PL/pgSQL's own keywords are not told apart.
    boolean atName() {
        return cursor.peek().isLabel() || cursor.peek().kind() == TokenKind.PARAMETER;
    }

    String name() {
        return cursor.peek().kind() == TokenKind.PARAMETER ? "$" + cursor.next().text() : cursor.label();
    }

    List<String> dottedName() {
        List<String> parts = new ArrayList<>(List.of(name()));
        while (cursor.accept(".")) {
            parts.add(cursor.label());
        }
        return List.copyOf(parts);
    }

    /// Takes the name of a variable, if one is next.
    @Nullable
    Symbol acceptVariable() {
        int start = cursor.mark();
        Symbol symbol = atName() ? symbols.find(dottedName()) : null;
        if (symbol == null) {
            cursor.reset(start);
        }
        return symbol;
    }

    Symbol variable() {
        Symbol symbol = acceptVariable();
        if (symbol == null) {
            throw unknownVariable();
        }
        return symbol;
    }

    /// A variable, or a field of one, that may be assigned to.
    Destination destination() {
        int start = cursor.mark();
        int position = cursor.position();
        List<String> name = dottedName();
        List<Symbols.Match> matches = symbols.matches(name);
        if (matches.isEmpty()) {
            cursor.reset(start);
            throw unknownVariable();
        }
        Symbol symbol = matches.getFirst().symbol();
        if (symbol.isConstant()) {
            throw new SqlException(ERROR_IN_ASSIGNMENT, "variable \"" + symbol.name() + "\" is declared CONSTANT")
                    .at(position);
        }
        return new Destination(name, symbols);
    }

    List<Destination> destinations() {
        return cursor.list(this::destination);
    }

    SqlException error(String message) {
        return new SqlException(SYNTAX_ERROR, message).at(cursor.position());
    }

    private SqlException unknownVariable() {
        int position = cursor.position();
        return new SqlException(SYNTAX_ERROR, "\"" + String.join(".", dottedName()) + "\" is not a known variable")
                .at(position);
    }
}

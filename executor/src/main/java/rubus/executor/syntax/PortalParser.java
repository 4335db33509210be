package rubus.executor.syntax;

import static rubus.storage.error.SqlState.INVALID_CURSOR_DEFINITION;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.lexer.TokenKind;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.query.TypeNameParser;
import rubus.executor.syntax.tree.PortalCommand;
import rubus.executor.syntax.tree.TypeName;
import rubus.storage.error.SqlException;

/// Parses the statements about cursors and prepared statements.
final class PortalParser {
    private final TokenCursor cursor;

    PortalParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    PortalCommand statement() {
        if (cursor.at("prepare", "transaction") && cursor.peek(2).kind() == TokenKind.STRING) {
            throw cursor.notSupported("PREPARE TRANSACTION");
        }
        return switch (cursor.next().key()) {
            case "declare" -> declare();
            case "fetch" -> fetch(false);
            case "move" -> fetch(true);
            case "close" -> new PortalCommand.Close(nameOrAll());
            case "prepare" -> prepare();
            case "execute" ->
                new PortalCommand.Execute(cursor.name(), optionalList(() -> QueryParser.expression(cursor)));
            default -> {
                acceptBeforeName("prepare");
                yield new PortalCommand.Deallocate(nameOrAll());
            }
        };
    }

    private @Nullable String nameOrAll() {
        return cursor.accept("all") ? null : cursor.name();
    }

    /// A word that ends the statement is a name, even if it is also a keyword.
    private boolean acceptBeforeName(String word) {
        return cursor.peek(1).kind() != TokenKind.END && cursor.accept(word);
    }

    private <T> List<T> optionalList(Supplier<T> item) {
        return cursor.at("(") ? cursor.parenthesizedList(item) : List.of();
    }

    private PortalCommand prepare() {
        String name = cursor.name();
        List<TypeName> types = optionalList(() -> TypeNameParser.parse(cursor));
        cursor.expect("as");
        return new PortalCommand.Prepare(name, types, QueryParser.plannable(cursor));
    }

    private PortalCommand declare() {
        String name = cursor.name();
        Set<String> options = new HashSet<>();
        while (!cursor.accept("cursor")) {
            options.add(
                    cursor.acceptPhrase("no", "scroll")
                            ? "no scroll"
                            : cursor.expectAny("scroll", "binary", "asensitive", "insensitive"));
        }
        requireOneOf(options, "scroll", "no scroll");
        requireOneOf(options, "asensitive", "insensitive");
        boolean hold = !cursor.acceptPhrase("without", "hold") && cursor.acceptPhrase("with", "hold");
        cursor.expect("for");
        Boolean scroll =
                options.contains("scroll") ? Boolean.TRUE : options.contains("no scroll") ? Boolean.FALSE : null;
        return new PortalCommand.Declare(name, options.contains("binary"), scroll, hold, QueryParser.query(cursor));
    }

    private static void requireOneOf(Set<String> options, String one, String other) {
        if (options.contains(one) && options.contains(other)) {
            throw new SqlException(
                    INVALID_CURSOR_DEFINITION,
                    "cannot specify both " + one.toUpperCase(Locale.ROOT) + " and " + other.toUpperCase(Locale.ROOT));
        }
    }

    private PortalCommand fetch(boolean move) {
        boolean first = acceptBeforeName("first");
        if (first || acceptBeforeName("last")) {
            return fetch(PortalCommand.Direction.ABSOLUTE, first ? 1 : -1, move);
        }
        if (acceptBeforeName("next")) {
            return fetch(PortalCommand.Direction.FORWARD, 1, move);
        }
        if (acceptBeforeName("prior")) {
            return fetch(PortalCommand.Direction.BACKWARD, 1, move);
        }
        if (acceptBeforeName("absolute")) {
            return fetch(PortalCommand.Direction.ABSOLUTE, cursor.signedInteger(), move);
        }
        if (acceptBeforeName("relative")) {
            return fetch(PortalCommand.Direction.RELATIVE, cursor.signedInteger(), move);
        }
        boolean backward = !acceptBeforeName("forward") && acceptBeforeName("backward");
        long count =
                cursor.accept("all") ? PortalCommand.Fetch.ALL : cursor.atSignedNumber() ? cursor.signedInteger() : 1;
        return fetch(backward ? PortalCommand.Direction.BACKWARD : PortalCommand.Direction.FORWARD, count, move);
    }

    private PortalCommand fetch(PortalCommand.Direction direction, long count, boolean move) {
        cursor.acceptAny("from", "in");
        return new PortalCommand.Fetch(cursor.name(), direction, count, move);
    }
}

package rubus.executor.syntax;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import rubus.executor.syntax.lexer.Token;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.query.QueryParser;
import rubus.executor.syntax.tree.Copy;
import rubus.executor.syntax.tree.Identifier;
import rubus.executor.syntax.tree.Option;
import rubus.executor.syntax.tree.Plannable;
import rubus.executor.syntax.tree.QualifiedName;
import rubus.storage.error.SqlException;

/// Parses COPY, with its options in parentheses or in the older form without.
final class CopyParser {
    private final TokenCursor cursor;
    private final List<Option> options = new ArrayList<>();

    CopyParser(TokenCursor cursor) {
        this.cursor = cursor;
    }

    Copy statement() {
        cursor.expect("copy");
        if (cursor.at("(")) {
            Plannable query = cursor.parenthesized(() -> QueryParser.plannable(cursor));
            cursor.expect("to");
            return new Copy.QueryTo(query, file(), options());
        }
        if (cursor.at("binary")) {
            options.add(olderOption());
        }
        QualifiedName table = cursor.qualifiedName();
        List<Identifier> columns = cursor.optionalColumns();
        if (cursor.expectAny("from", "to").equals("from")) {
            return new Copy.From(
                    table, columns, file(), options(), cursor.accept("where") ? QueryParser.expression(cursor) : null);
        }
        Copy copy = new Copy.TableTo(table, columns, file(), options());
        if (cursor.at("where")) {
            throw new SqlException(SYNTAX_ERROR, "WHERE clause not allowed with COPY TO").at(cursor.position());
        }
        return copy;
    }

    private @Nullable String file() {
        cursor.refuse("program");
        return cursor.acceptAny("stdin", "stdout") ? null : cursor.string();
    }

    private List<Option> options() {
        int position = cursor.position();
        if (cursor.acceptPhrase("using", "delimiters") || cursor.accept("delimiters")) {
            options.add(new Option("delimiter", cursor.string(), position));
        }
        cursor.accept("with");
        if (cursor.at("(")) {
            options.addAll(Options.utility(cursor));
        } else {
            while (!cursor.atEnd() && !cursor.at("where")) {
                options.add(olderOption());
            }
        }
        return List.copyOf(options);
    }

    private Option olderOption() {
        Token word = cursor.next();
        int position = word.position();
        return switch (word.key()) {
            case "binary", "csv" -> new Option("format", word.key(), position);
            case "freeze", "header" -> new Option(word.key(), null, position);
            case "delimiter", "null", "quote", "escape", "encoding" -> {
                cursor.accept("as");
                yield new Option(word.key(), cursor.string(), position);
            }
            case "force" -> {
                String name = cursor.acceptPhrase("not", "null")
                        ? "force_not_null"
                        : "force_" + cursor.expectAny("quote", "null");
                yield cursor.accept("*")
                        ? new Option(name, "*", position)
                        : new Option(name, null, cursor.list(cursor::name), position);
            }
            default -> throw word.syntaxError();
        };
    }
}

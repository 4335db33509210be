package rubus.executor.syntax;

import static rubus.storage.error.SqlState.UNDEFINED_OBJECT;

import java.util.ArrayList;
import java.util.List;
import rubus.executor.syntax.lexer.TokenCursor;
import rubus.executor.syntax.tree.Option;
import rubus.storage.error.SqlException;

/// The lists of options that several statements share.
final class Options {
    private Options() {}

    /// `(name [value], ...)`, as in EXPLAIN, VACUUM and COPY.
    static List<Option> utility(TokenCursor cursor) {
        return cursor.parenthesizedList(() -> {
            int position = cursor.position();
            String name = spelling(cursor.label());
            if (cursor.at("(")) {
                return new Option(name, null, cursor.parenthesizedList(() -> value(cursor)), position);
            }
            return new Option(
                    name, cursor.at(",") || cursor.at(")") ? null : cursor.accept("*") ? "*" : value(cursor), position);
        });
    }

    /// The older form: some of the given words, in their order, without parentheses.
    static List<Option> flags(TokenCursor cursor, String... names) {
        List<Option> options = new ArrayList<>();
        for (String name : names) {
            if (spelling(cursor.key()).equals(name)) {
                options.add(new Option(name, null, cursor.next().position()));
            }
        }
        return List.copyOf(options);
    }

    /// `(name [= value], ...)`, as after WITH in CREATE TABLE.
    static List<Option> storage(TokenCursor cursor) {
        return cursor.parenthesizedList(() -> {
            int position = cursor.position();
            String name = cursor.label() + (cursor.accept(".") ? "." + cursor.label() : "");
            return new Option(name, cursor.accept("=") ? value(cursor) : null, position);
        });
    }

    static List<Option> optionalStorage(TokenCursor cursor) {
        return cursor.accept("with") ? storage(cursor) : List.of();
    }

    static String value(TokenCursor cursor) {
        return cursor.atSignedNumber() ? cursor.signedNumber() : cursor.atString() ? cursor.string() : cursor.label();
    }

    private static String spelling(String word) {
        return word.equals("analyse") ? "analyze" : word;
    }

    /// Takes a `TABLESPACE` clause if there is one. Only the default exists.
    static boolean tablespace(TokenCursor cursor) {
        if (!cursor.accept("tablespace")) {
            return false;
        }
        String name = cursor.name();
        if (!name.equals("pg_default")) {
            throw new SqlException(UNDEFINED_OBJECT, "tablespace \"" + name + "\" does not exist");
        }
        return true;
    }
}

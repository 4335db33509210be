package rubus.executor.copy;

import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The CSV format. Any part of a field may be quoted, and a field with a quote in it is never NULL.
final class CsvSplitter extends LineSplitter {
    private final byte quote;
    private final byte escape;
    private boolean unterminated;

    CsvSplitter(Input input, CopyOptions options, int expectedFields) {
        super(input, options, expectedFields, options.quote());
        quote = options.quote();
        escape = options.escape();
    }

    @Override
    boolean isMark(int character) {
        return character == quote;
    }

    @Override
    int skipMarked(int opening) {
        // As in PostgreSQL, newlines in quotes go uncounted until a line has ended with one.
        int lineBreak = ending() == Ending.LF ? '\n' : '\r';
        for (int at = opening + 1; ; at++) {
            int character = input.peek(at);
            if (character < 0) {
                unterminated = true;
                return at;
            }
            if (character == escape && isEscapable(input.peek(at + 1))) {
                at++;
            } else if (character == quote) {
                return at + 1;
            } else if (character == lineBreak) {
                countLine();
            }
            pass(character);
        }
    }

    @Override
    boolean isEndMarker(int at) {
        return input.peek(at) == '\\' && input.peek(at + 1) == '.' && mayEndWith(endingAt(at + 2));
    }

    @Override
    void checkFields() {
        if (unterminated) {
            throw badFormat("unterminated CSV quoted field")
                    .hint(
                            "A quote inside a field must be doubled, and the field be in quotes. If the file has backslashes before them instead, use ESCAPE '\\'.");
        }
    }

    @Override
    Bytes decode(Bytes field) {
        decoded.clear();
        decoded.extend(field.length());
        byte[] value = decoded.array();
        int length = 0;
        boolean quoted = false;
        int at = 0;
        while (at < field.length()) {
            byte character = field.at(at++);
            if (quoted && character == escape && at < field.length() && isEscapable(field.at(at))) {
                value[length++] = field.at(at++);
            } else if (character == quote) {
                quoted = !quoted;
            } else {
                value[length++] = character;
            }
        }
        return new Bytes(value, 0, length);
    }

    @Override
    SqlException strayLineBreak(String name, String escaped) {
        return badFormat("unquoted " + name + " found in data").hint("Use quoted CSV field to represent " + name + ".");
    }

    private boolean isEscapable(int character) {
        return character == quote || character == escape;
    }
}

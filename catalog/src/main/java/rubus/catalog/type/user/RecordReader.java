package rubus.catalog.type.user;

import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Takes the text form of a record apart: fields between parentheses, quoted or not, where nothing at all is NULL.
final class RecordReader {
    private final Bytes whole;
    private final Bytes text;
    private int at = 1;

    RecordReader(Bytes whole) {
        this.whole = whole;
        this.text = Ascii.trim(whole);
        if (text.length() == 0 || text.at(0) != '(') {
            throw malformed("Missing left parenthesis.");
        }
    }

    @Nullable
    Bytes field(boolean first) {
        if (!first && !accept(',')) {
            throw malformed("Too few columns.");
        }
        if (atDelimiter()) {
            return null;
        }
        BytesBuilder field = new BytesBuilder();
        boolean quoted = false;
        while (quoted || !atDelimiter()) {
            byte character = next();
            if (character == '\\') {
                field.appendByte(next());
            } else if (character != '"' || (quoted && accept('"'))) {
                field.appendByte(character);
            } else {
                quoted = !quoted;
            }
        }
        return field.view();
    }

    void finish() {
        if (!accept(')')) {
            throw malformed("Too many columns.");
        }
        if (at < text.length()) {
            throw malformed("Junk after right parenthesis.");
        }
    }

    private boolean atDelimiter() {
        return at < text.length() && (text.at(at) == ',' || text.at(at) == ')');
    }

    private boolean accept(char expected) {
        boolean found = at < text.length() && text.at(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private byte next() {
        if (at == text.length()) {
            throw malformed("Unexpected end of input.");
        }
        return text.at(at++);
    }

    private SqlException malformed(String detail) {
        return new SqlException(INVALID_TEXT_REPRESENTATION, "malformed record literal: \"" + whole + "\"")
                .detail(detail);
    }
}

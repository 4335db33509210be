package rubus.catalog.type;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// The double quotes around a part of an array or a record that could otherwise be misread.
final class Quoting {
    private Quoting() {}

    /// Whether a part needs quotes inside these brackets.
    static boolean isNeeded(Bytes text, char open, char close) {
        for (int i = 0; i < text.length(); i++) {
            byte character = text.at(i);
            if (isEscaped(character)
                    || character == ','
                    || character == open
                    || character == close
                    || Ascii.isSpace(character)) {
                return true;
            }
        }
        return text.length() == 0;
    }

    /// Appends the text in quotes. Its own quotes and backslashes are either doubled or put behind a backslash.
    static void append(Bytes text, boolean doubling, BytesBuilder out) {
        out.appendByte('"');
        for (int i = 0; i < text.length(); i++) {
            byte character = text.at(i);
            if (isEscaped(character)) {
                out.appendByte(doubling ? character : '\\');
            }
            out.appendByte(character);
        }
        out.appendByte('"');
    }

    private static boolean isEscaped(byte character) {
        return character == '"' || character == '\\';
    }
}

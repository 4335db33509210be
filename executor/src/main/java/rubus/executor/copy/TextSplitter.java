package rubus.executor.copy;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;

/// The text format, in which a backslash gives the next bytes another meaning.
final class TextSplitter extends LineSplitter {
    /// The letters that stand for the control characters from backspace to carriage return.
    static final String CONTROL_LETTERS = "btnvfr";

    private static final int OCTAL = 8;
    private static final int HEXADECIMAL = 16;

    TextSplitter(Input input, CopyOptions options, int expectedFields) {
        super(input, options, expectedFields, (byte) '\\');
    }

    @Override
    boolean isMark(int character) {
        return character == '\\';
    }

    @Override
    int skipMarked(int at) {
        if (isEndMarker(at)) {
            return END_OF_DATA;
        }
        int escaped = input.peek(at + 1);
        pass(escaped);
        return escaped < 0 ? at + 1 : at + 2;
    }

    @Override
    boolean isEndMarker(int at) {
        if (input.peek(at) != '\\' || input.peek(at + 1) != '.') {
            return false;
        }
        Ending found = endingAt(at + 2);
        if (mayEndWith(found)) {
            return true;
        }
        throw badFormat(
                found == Ending.UNKNOWN
                        ? "end-of-copy marker corrupt"
                        : "end-of-copy marker does not match previous newline style");
    }

    @Override
    @Nullable
    Bytes decode(Bytes field) {
        if (field.equals(options.nullText())) {
            return null;
        }
        decoded.clear();
        int at = 0;
        while (at < field.length()) {
            byte character = field.at(at++);
            if (character != '\\') {
                decoded.appendByte(character);
            } else if (at < field.length()) {
                at = decodeEscape(field, at);
            }
        }
        Utf8.validate(decoded.view());
        return decoded.view();
    }

    @Override
    SqlException strayLineBreak(String name, String escaped) {
        return badFormat("literal " + name + " found in data")
                .hint("Use \"" + escaped + "\" to represent " + name + ".");
    }

    /// Decodes what follows a backslash, and returns where that ends.
    private int decodeEscape(Bytes field, int at) {
        byte first = field.at(at);
        if (digit(field, at, OCTAL) >= 0) {
            return decodeNumber(field, at, OCTAL, 3);
        }
        if (first == 'x' && digit(field, at + 1, HEXADECIMAL) >= 0) {
            return decodeNumber(field, at + 1, HEXADECIMAL, 2);
        }
        int control = CONTROL_LETTERS.indexOf(first);
        decoded.appendByte(control < 0 ? first : '\b' + control);
        return at + 1;
    }

    private int decodeNumber(Bytes field, int from, int radix, int mostDigits) {
        int value = 0;
        int at = from;
        for (; at < from + mostDigits && digit(field, at, radix) >= 0; at++) {
            value = value * radix + digit(field, at, radix);
        }
        decoded.appendByte(value);
        return at;
    }

    private static int digit(Bytes field, int at, int radix) {
        return at < field.length() ? Character.digit(field.at(at), radix) : -1;
    }
}

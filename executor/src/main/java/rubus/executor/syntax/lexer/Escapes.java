package rubus.executor.syntax.lexer;

import static rubus.storage.error.SqlState.INVALID_ESCAPE_SEQUENCE;
import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import rubus.catalog.type.Utf8;
import rubus.storage.error.SqlException;
import rubus.storage.error.SqlState;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// Resolves the escape sequences in the body of an `E'..'` string or a `U&` token.
final class Escapes {
    private final Bytes body;
    private final BytesBuilder out = new BytesBuilder();
    private int offset;
    /// The first half of a surrogate pair whose second half must come next, or 0.
    private int highSurrogate;

    private Escapes(Bytes body) {
        this.body = body;
    }

    static Bytes backslash(Bytes body) {
        Escapes escapes = new Escapes(body);
        Bytes value = escapes.resolve('\\', escapes::backslashSequence);
        Utf8.validate(value);
        return value;
    }

    static Bytes unicode(Bytes body, int escape) {
        Escapes escapes = new Escapes(body);
        return escapes.resolve(escape, () -> escapes.unicodeSequence(escape));
    }

    private Bytes resolve(int escape, Runnable sequence) {
        while (offset < body.length()) {
            int character = body.at(offset++);
            if (character == escape) {
                sequence.run();
            } else {
                appendByte(character);
            }
        }
        requireNoOpenPair();
        return out.view();
    }

    private void backslashSequence() {
        if (digitAt(offset, 8) >= 0) {
            appendByte(digits(8, 3));
            return;
        }
        int character = body.at(offset++);
        switch (character) {
            case 'b' -> appendByte('\b');
            case 'f' -> appendByte('\f');
            case 'n' -> appendByte('\n');
            case 'r' -> appendByte('\r');
            case 't' -> appendByte('\t');
            case 'x' -> appendByte(digitAt(offset, 16) >= 0 ? digits(16, 2) : 'x');
            case 'u', 'U' ->
                appendCodePoint(character == 'u' ? 4 : 8, INVALID_ESCAPE_SEQUENCE, "\\uXXXX or \\UXXXXXXXX");
            default -> appendByte(character);
        }
    }

    private void unicodeSequence(int escape) {
        int character = offset < body.length() ? body.at(offset) : 0;
        if (character == escape || character == '+') {
            offset++;
        }
        if (character == escape) {
            appendByte(escape);
        } else {
            appendCodePoint(character == '+' ? 6 : 4, SYNTAX_ERROR, "\\XXXX or \\+XXXXXX");
        }
    }

    private void appendCodePoint(int width, SqlState malformed, String forms) {
        int start = offset;
        int codePoint = digits(16, width);
        if (offset - start < width) {
            throw new SqlException(malformed, "invalid Unicode escape").hint("Unicode escapes must be " + forms + ".");
        }
        if (codePoint <= 0 || codePoint > Character.MAX_CODE_POINT) {
            throw new SqlException(SYNTAX_ERROR, "invalid Unicode escape value");
        }
        boolean low = codePoint >= Character.MIN_LOW_SURROGATE && codePoint <= Character.MAX_LOW_SURROGATE;
        if (low != (highSurrogate != 0)) {
            throw invalidPair();
        }
        if (low) {
            out.append(Character.toString(Character.toCodePoint((char) highSurrogate, (char) codePoint)));
            highSurrogate = 0;
        } else if (codePoint >= Character.MIN_HIGH_SURROGATE && codePoint <= Character.MAX_HIGH_SURROGATE) {
            highSurrogate = codePoint;
        } else {
            out.append(Character.toString(codePoint));
        }
    }

    private void appendByte(int value) {
        requireNoOpenPair();
        out.appendByte(value);
    }

    private void requireNoOpenPair() {
        if (highSurrogate != 0) {
            throw invalidPair();
        }
    }

    private static SqlException invalidPair() {
        return new SqlException(SYNTAX_ERROR, "invalid Unicode surrogate pair");
    }

    private int digits(int radix, int most) {
        int value = 0;
        for (int count = 0; count < most && digitAt(offset, radix) >= 0; count++) {
            value = value * radix + digitAt(offset++, radix);
        }
        return value;
    }

    private int digitAt(int index, int radix) {
        return index < body.length() && body.at(index) > 0 ? Character.digit(body.at(index), radix) : -1;
    }
}

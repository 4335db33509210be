package rubus.catalog.type.string;

import rubus.storage.vector.Bytes;
import rubus.storage.vector.BytesBuilder;

/// A byte written as a backslash and three octal digits.
final class OctalEscape {
    static final int LENGTH = 4;

    private OctalEscape() {}

    static boolean isAt(Bytes text, int at) {
        return text.length() - at >= LENGTH
                && text.at(at) == '\\'
                && isDigit(text.at(at + 1), '3')
                && isDigit(text.at(at + 2), '7')
                && isDigit(text.at(at + 3), '7');
    }

    static int read(Bytes text, int at) {
        return (text.at(at + 1) - '0') << 6 | (text.at(at + 2) - '0') << 3 | (text.at(at + 3) - '0');
    }

    static void append(int value, BytesBuilder out) {
        out.appendByte('\\');
        for (int shift = 6; shift >= 0; shift -= 3) {
            out.appendByte('0' + ((value >> shift) & 7));
        }
    }

    private static boolean isDigit(byte character, char highest) {
        return character >= '0' && character <= highest;
    }
}

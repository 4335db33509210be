package rubus.catalog.type.number;

import rubus.storage.vector.Bytes;

/// The spellings of digits that integers and `numeric` share: `0x`, `0o` and `0b`, and underscores between digits.
final class Digits {
    static final int PREFIX_LENGTH = 2;

    private Digits() {}

    /// The length of the sign that the text starts with: 0 or 1.
    static int signLength(Bytes text) {
        return text.length() > 0 && (text.at(0) == '-' || text.at(0) == '+') ? 1 : 0;
    }

    /// The base that a prefix at `at` announces, or 10 if there is none.
    static int radix(Bytes text, int at) {
        if (text.length() - at < PREFIX_LENGTH || text.at(at) != '0') {
            return 10;
        }
        return switch (text.at(at + 1)) {
            case 'x', 'X' -> 16;
            case 'o', 'O' -> 8;
            case 'b', 'B' -> 2;
            default -> 10;
        };
    }

    /// The value of the digit at `at`, or −1 if there is none.
    static int digit(Bytes text, int at, int radix) {
        return at < text.length() && text.at(at) > 0 ? Character.digit(text.at(at), radix) : -1;
    }

    /// Where the run of digits that starts at `from` ends.
    static int skip(Bytes text, int from, int radix) {
        int at = from;
        while (digit(text, at, radix) >= 0 || (isUnderscore(text, at, radix) && (at > from || radix != 10))) {
            at++;
        }
        return at;
    }

    private static boolean isUnderscore(Bytes text, int at, int radix) {
        return digit(text, at + 1, radix) >= 0 && text.at(at) == '_';
    }
}

package rubus.catalog.type.number;

import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;

/// The parts of a number such as `-12.50e3`, as floats and `numeric` both spell it.
///
/// @param integer the digits before the point, with any underscores
/// @param fraction the digits after it
/// @param exponent held to within a billion of zero
record DecimalSyntax(boolean negative, Bytes integer, Bytes fraction, int exponent) {
    private static final int LARGEST_EXPONENT = 1_000_000_000;

    /// Splits text that has no white space around it; null if it is not such a number.
    static @Nullable DecimalSyntax of(Bytes number) {
        int start = Digits.signLength(number);
        int point = Digits.skip(number, start, 10);
        int fractionStart = point < number.length() && number.at(point) == '.' ? point + 1 : point;
        int fractionEnd = Digits.skip(number, fractionStart, 10);
        if (point == start && fractionEnd == fractionStart) {
            return null;
        }
        long exponent = 0;
        if (fractionEnd < number.length()) {
            Bytes tail = number.slice(fractionEnd + 1, number.length());
            int first = Digits.signLength(tail);
            boolean marked = number.at(fractionEnd) == 'e' || number.at(fractionEnd) == 'E';
            if (!marked || first == tail.length() || Digits.skip(tail, first, 10) < tail.length()) {
                return null;
            }
            for (int i = first; i < tail.length(); i++) {
                if (tail.at(i) != '_') {
                    exponent = Math.min(exponent * 10 + (tail.at(i) - '0'), LARGEST_EXPONENT);
                }
            }
            exponent = tail.at(0) == '-' ? -exponent : exponent;
        }
        return new DecimalSyntax(
                number.at(0) == '-', number.slice(start, point), number.slice(fractionStart, fractionEnd), (int)
                        exponent);
    }

    /// The special value that the text names, if it does.
    static @Nullable Decimal special(Bytes number) {
        Bytes word = number.slice(Digits.signLength(number), number.length());
        if (Ascii.isWord(word, "infinity") || Ascii.isWord(word, "inf")) {
            return number.at(0) == '-' ? Decimal.NEGATIVE_INFINITY : Decimal.POSITIVE_INFINITY;
        }
        return Ascii.isWord(number, "nan") ? Decimal.NAN : null;
    }

    /// All of the digits, without the zeros in front.
    String significantDigits() {
        String digits = (integer.toString() + fraction).replace("_", "");
        int first = 0;
        while (first < digits.length() && digits.charAt(first) == '0') {
            first++;
        }
        return digits.substring(first);
    }

    /// The power of ten that those digits are divided by.
    int scale() {
        return fraction.toString().replace("_", "").length() - exponent;
    }
}

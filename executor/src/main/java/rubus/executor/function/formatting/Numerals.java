package rubus.executor.function.formatting;

import static rubus.storage.error.SqlState.INVALID_TEXT_REPRESENTATION;

import java.util.List;
import rubus.catalog.type.Ascii;
import rubus.storage.error.SqlException;

/// Numbers in words and letters.
final class Numerals {
    static final int GREATEST_ROMAN = 3999;

    private static final List<String> ROMAN =
            List.of("M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I");
    private static final List<Integer> VALUES = List.of(1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1);

    private Numerals() {}

    static String roman(int number) {
        StringBuilder text = new StringBuilder();
        int rest = number;
        for (int i = 0; i < VALUES.size(); i++) {
            text.repeat(ROMAN.get(i), rest / VALUES.get(i));
            rest %= VALUES.get(i);
        }
        return text.toString();
    }

    /// The `st`, `nd`, `rd` or `th` that follows some digits.
    static String ordinalSuffix(String digits) {
        char last = digits.charAt(digits.length() - 1);
        if (!Ascii.isDigit(last)) {
            throw new SqlException(INVALID_TEXT_REPRESENTATION, "\"" + digits + "\" is not a number");
        }
        boolean isTeen = digits.length() > 1 && digits.charAt(digits.length() - 2) == '1';
        return isTeen || last < '1' || last > '3'
                ? "th"
                : List.of("st", "nd", "rd").get(last - '1');
    }
}

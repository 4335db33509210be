package rubus.executor.function.formatting;

import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.NUMERIC_VALUE_OUT_OF_RANGE;

import rubus.catalog.type.Ascii;
import rubus.catalog.type.number.NumericType;
import rubus.catalog.type.number.Numerics;
import rubus.executor.function.formatting.NumberTemplate.Mark;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.Decimal;

/// Reads a number from text. Each part of the template uses up one character, whatever it is, except that separators
/// and signs are taken only if they are there.
final class NumberReader {
    private static final String NUMERIC_CHARACTERS = "0123456789.,+-";

    /// The scale of the power of ten by which PostgreSQL multiplies for V.
    private static final int SHIFTED_SCALE = 16;

    private final NumberTemplate template;
    private final String text;
    private final StringBuilder digits = new StringBuilder();
    private char sign = ' ';
    private int digitCount;
    private int scale = -1;
    private int at;

    private NumberReader(NumberTemplate template, String text) {
        this.template = template;
        this.text = text;
    }

    static Decimal read(String text, NumberTemplate template) {
        if (template.has(Mark.ROMAN, Mark.EXPONENT)) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED,
                    (template.has(Mark.ROMAN) ? "\"RN\"" : "\"EEEE\"") + " not supported for input");
        }
        NumberReader reader = new NumberReader(template, text);
        template.parts().forEach(reader::take);
        String number = reader.sign + reader.digits.toString();
        Decimal value = NumericType.read(Bytes.of(reader.scale == 0 ? number.replace(".", "") : number));
        if (value.signum() != 0
                && Numerics.integerDigits(value.toBigDecimal()) > template.wholeDigits() + template.shift()) {
            throw new SqlException(NUMERIC_VALUE_OUT_OF_RANGE, "numeric field overflow")
                    .detail("The number has more digits than the template.");
        }
        return template.has(Mark.SHIFT)
                ? Numerics.round(
                        Numerics.checked(value.toBigDecimal().movePointLeft(template.shift())),
                        Math.max(SHIFTED_SCALE, template.shift()))
                : value;
    }

    private void take(NumberTemplate.Part part) {
        if (at >= text.length()) {
            return;
        }
        switch (part.mark()) {
            case DIGIT, ZERO, POINT -> {
                place(part.mark() != Mark.POINT);
                at++;
            }
            case GROUP -> at += peek(0) == ',' && !template.has(Mark.UNPADDED) ? 1 : 0;
            case CURRENCY -> skipWords(1);
            case ORDINAL -> skipWords(template.has(Mark.POINT) ? 0 : 2);
            case MINUS -> signOrWord("-");
            case PLUS -> signOrWord("+");
            case FIXED_SIGN -> signOrWord("+-");
            case LITERAL -> at += part.text().length();
            default -> {}
        }
    }

    /// A sign may come before the first digit or after any.
    private void place(boolean isDigit) {
        at += peek(0) == ' ' ? 1 : 0;
        if (sign == ' ' && isDigit && digitCount == 0) {
            boolean opens = peek(0) == '<' && template.has(Mark.BRACKETS);
            if (opens || peek(0) == '-' || peek(0) == '+') {
                sign = opens ? '-' : peek(0);
                at++;
            }
        }
        boolean taken = Ascii.isDigit(peek(0)) || (peek(0) == '.' && scale < 0 && template.has(Mark.POINT));
        if (taken) {
            if (scale == template.fractionDigits()) {
                return;
            }
            digitCount += peek(0) == '.' ? 0 : 1;
            scale += peek(0) == '.' || scale >= 0 ? 1 : 0;
            digits.append(peek(0));
        }
        if (sign == ' ' && digitCount > 0) {
            if (taken && template.has(Mark.SIGN) && (peek(1) == '-' || peek(1) == '+')) {
                sign = text.charAt(++at);
            } else if (!taken
                    && template.has(Mark.PLUS, Mark.MINUS, Mark.FIXED_SIGN)
                    && (peek(0) == '-' || peek(0) == '+')) {
                sign = peek(0);
            }
        }
    }

    private void signOrWord(String signs) {
        if (signs.indexOf(peek(0)) >= 0) {
            sign = text.charAt(at++);
        } else {
            skipWords(1);
        }
    }

    /// Passes over at most so many characters that could be no part of a number.
    private void skipWords(int count) {
        for (int i = 0; i < count && at < text.length() && NUMERIC_CHARACTERS.indexOf(peek(0)) < 0; i++) {
            at = text.offsetByCodePoints(at, 1);
        }
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }
}

package rubus.executor.function.formatting;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.Collectors;
import rubus.catalog.type.number.Numerics;
import rubus.executor.function.formatting.NumberTemplate.Mark;
import rubus.storage.vector.Decimal;

/// Fills a template in from a number. The template's digits and point are its *places*, which the number's characters
/// take from the left once enough have been left blank.
final class NumberPrinter {
    private static final int ROMAN_WIDTH = 15;
    private static final int NONE = -1;

    private final NumberTemplate template;
    private final StringBuilder out = new StringBuilder();
    private final boolean negative;
    private final boolean unpadded;
    private final String digits;
    private final int blanks;

    /// Under FM, the last character of the digits that is shown.
    private final int lastShown;

    /// The place after which a closing sign goes.
    private final int lastPlace;

    private final boolean brackets;
    private boolean signIsDue;
    private boolean inNumber;
    private int place;
    private int next;

    /// @param number in plain notation, with `scale` digits after any point
    private NumberPrinter(NumberTemplate template, String number, int scale) {
        this.template = template;
        this.negative = number.startsWith("-");
        this.unpadded = template.has(Mark.UNPADDED);
        String unsigned = number.substring(negative ? 1 : 0);
        int room = template.wholeDigits() + template.shift();
        int needed = unsigned.contains(".") ? unsigned.indexOf('.') : unsigned.length();
        this.digits = needed > room ? "#".repeat(room) + "." + "#".repeat(scale) : unsigned;
        this.blanks = Math.max(0, room - needed);
        this.brackets = template.has(Mark.BRACKETS)
                && (negative || !unpadded || template.has(Mark.PLUS, Mark.MINUS, Mark.FIXED_SIGN));
        this.signIsDue = !template.has(Mark.MINUS, Mark.FIXED_SIGN)
                && (negative || !unpadded || template.has(Mark.SIGN, Mark.PLUS));
        this.lastShown = unpadded && template.has(Mark.POINT) ? lastShown() : NONE;
        this.lastPlace = room + scale - 2 + (signIsDue || blanks > 0 ? 1 : 0) + (template.has(Mark.POINT) ? 1 : 0);
    }

    /// Prints a number of which so many digits can be trusted.
    static String print(NumberTemplate template, Decimal value, int trustedDigits, RoundingMode rounding) {
        if (template.has(Mark.EXPONENT)) {
            return scientific(template, value, rounding);
        }
        if (template.has(Mark.ROMAN)) {
            return roman(template, value.isFinite() ? value.toBigDecimal().setScale(0, rounding) : BigDecimal.ZERO);
        }
        if (!value.isFinite()) {
            return new NumberPrinter(template, value.toString(), template.fractionDigits()).print();
        }
        BigDecimal shifted = value.toBigDecimal().movePointRight(template.shift());
        int whole = shifted.setScale(0, rounding).precision();
        int scale = Math.clamp((long) trustedDigits - whole, 0, template.fractionDigits());
        BigDecimal rounded = shifted.setScale(scale, rounding);
        // A float keeps its sign when it rounds to zero.
        boolean lostSign = rounding == RoundingMode.HALF_EVEN && rounded.signum() == 0 && shifted.signum() < 0;
        return new NumberPrinter(template, (lostSign ? "-" : "") + rounded.toPlainString(), scale).print();
    }

    private static String scientific(NumberTemplate template, Decimal value, RoundingMode rounding) {
        int scale = template.fractionDigits();
        if (!value.isFinite()) {
            return " " + "#".repeat(template.wholeDigits()) + "." + "#".repeat(scale + "e+00".length());
        }
        BigDecimal exact = value.toBigDecimal();
        BigDecimal number =
                rounding == RoundingMode.HALF_EVEN ? exact.round(new MathContext(scale + 1, rounding)) : exact;
        int exponent = number.signum() == 0 ? 0 : Numerics.integerDigits(number) - 1;
        return (number.signum() < 0 ? "" : " ")
                + number.scaleByPowerOfTen(-exponent).setScale(scale, rounding).toPlainString()
                + String.format(Locale.ROOT, "e%+03d", exponent);
    }

    private static String roman(NumberTemplate template, BigDecimal number) {
        boolean fits = number.signum() > 0 && number.compareTo(BigDecimal.valueOf(Numerals.GREATEST_ROMAN)) <= 0;
        String numeral = fits ? Numerals.roman(number.intValue()) : "#".repeat(ROMAN_WIDTH);
        String padded = template.has(Mark.UNPADDED) ? numeral : " ".repeat(ROMAN_WIDTH - numeral.length()) + numeral;
        return template.parts().stream()
                .map(part -> switch (part.mark()) {
                    case ROMAN -> part.text().equals("RN") ? padded : padded.toLowerCase(Locale.ROOT);
                    case LITERAL -> part.text();
                    default -> "";
                })
                .collect(Collectors.joining());
    }

    /// Trailing zeros are dropped, except as far as the template spells zeros.
    private int lastShown() {
        int last = digits.indexOf('.');
        if (last < 0) {
            return NONE;
        }
        for (int i = last + 1; i < digits.length(); i++) {
            last = digits.charAt(i) != '0' ? i : last;
        }
        return Math.max(last, Math.min(digits.length() - 1, template.zerosEnd() - blanks));
    }

    /// As in PostgreSQL, the text ends at a place for which the number has no character.
    private String print() {
        for (NumberTemplate.Part part : template.parts()) {
            switch (part.mark()) {
                case DIGIT, ZERO, POINT -> {
                    if (!fillPlace(part.mark())) {
                        return out.toString();
                    }
                }
                case GROUP -> appendOrPad(inNumber, ',');
                case MINUS -> appendOrPad(negative, '-');
                case PLUS -> appendOrPad(!negative, '+');
                case FIXED_SIGN -> out.append(sign());
                case CURRENCY -> out.append(' ');
                case ORDINAL -> appendOrdinal(part.text().equals("TH"));
                case LITERAL -> out.append(part.text());
                default -> {}
            }
        }
        return out.toString();
    }

    private boolean fillPlace(Mark mark) {
        boolean zeroFilled = template.firstZero() >= 0 && place >= template.firstZero();
        // The zero in front of a point is left out, unless nothing would follow the point.
        boolean isLoneZero = template.firstZero() < 0 && next == 0 && digits.startsWith("0.");
        boolean endsAtPoint = lastShown != NONE && digits.charAt(lastShown) == '.';
        if (signIsDue && (place >= blanks || zeroFilled) && (!isLoneZero || endsAtPoint)) {
            openSign();
        }
        inNumber = false;
        if (place < blanks) {
            inNumber = zeroFilled;
            appendOrPad(zeroFilled, '0');
        } else if (next == digits.length()) {
            if (lastShown == NONE || mark == Mark.ZERO) {
                return false;
            }
        } else {
            char character = digits.charAt(next);
            if (isLoneZero) {
                appendOrPad(endsAtPoint, '0');
            } else if (character == '.' || lastShown == NONE || next <= lastShown || mark == Mark.ZERO) {
                out.append(character);
                inNumber = character != '.';
            }
            next++;
        }
        if (place++ == lastPlace && (lastShown == NONE || lastShown != next)) {
            closeSign();
        }
        return true;
    }

    private void openSign() {
        if (template.has(Mark.SIGN)) {
            if (template.signLeads()) {
                out.append(sign());
                signIsDue = false;
            }
            return;
        }
        signIsDue = false;
        if (brackets) {
            out.append(negative ? '<' : ' ');
        } else {
            appendOrPad(negative, '-');
        }
    }

    private void closeSign() {
        if (brackets && !signIsDue) {
            out.append(negative ? '>' : ' ');
        } else if (template.has(Mark.SIGN) && !template.signLeads()) {
            out.append(sign());
        }
    }

    private void appendOrdinal(boolean upperCase) {
        if (!negative && !digits.startsWith("#") && !template.has(Mark.POINT)) {
            String suffix = Numerals.ordinalSuffix(digits);
            out.append(upperCase ? suffix.toUpperCase(Locale.ROOT) : suffix);
        }
    }

    private void appendOrPad(boolean shown, char character) {
        if (shown || !unpadded) {
            out.append(shown ? character : ' ');
        }
    }

    private char sign() {
        return negative ? '-' : '+';
    }
}

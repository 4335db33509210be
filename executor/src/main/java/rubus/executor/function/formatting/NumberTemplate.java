package rubus.executor.function.formatting;

import static rubus.storage.error.SqlState.SYNTAX_ERROR;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import rubus.storage.error.SqlException;

/// A template for numbers, taken apart, and what its keywords together ask for.
final class NumberTemplate {
    /// Of two keywords that begin alike, the longer comes first.
    @SuppressWarnings("ImmutableEnumChecker") // The lists are immutable.
    enum Mark {
        DIGIT("9"),
        ZERO("0"),
        POINT(".", "D"),
        GROUP(",", "G"),
        CURRENCY("L"),
        EXPONENT("EEEE"),
        UNPADDED("FM"),
        MINUS("MI"),
        PLUS("PL"),
        BRACKETS("PR"),
        ROMAN("RN"),
        FIXED_SIGN("SG"),
        IGNORED("B", "C", "SP"),
        SIGN("S"),
        ORDINAL("TH"),
        SHIFT("V"),
        LITERAL;

        private final List<String> spellings;

        Mark(String... spellings) {
            this.spellings = List.of(spellings);
        }
    }

    /// A keyword as it was written, or literal text.
    record Part(Mark mark, String text) {}

    private final List<Part> parts = new ArrayList<>();
    private final Set<Mark> marks = EnumSet.noneOf(Mark.class);
    private int wholeDigits;
    private int fractionDigits;
    private int shift;
    private int firstZero = -1;
    private int zerosEnd;
    private int digitsBeforeSign = -1;

    private NumberTemplate() {}

    static NumberTemplate from(String text) {
        NumberTemplate template = new NumberTemplate();
        for (TemplateScanner scanner = new TemplateScanner(text); !scanner.atEnd(); ) {
            template.add(next(scanner));
        }
        return template;
    }

    private static Part next(TemplateScanner scanner) {
        for (Mark mark : Mark.values()) {
            for (String word : mark.spellings) {
                String lower = word.toLowerCase(Locale.ROOT);
                String spelling = scanner.accept(word) ? word : scanner.accept(lower) ? lower : null;
                if (spelling != null) {
                    return new Part(mark, spelling);
                }
            }
        }
        return new Part(Mark.LITERAL, scanner.literal());
    }

    List<Part> parts() {
        return parts;
    }

    boolean has(Mark... any) {
        for (Mark mark : any) {
            if (marks.contains(mark)) {
                return true;
            }
        }
        return false;
    }

    /// The places before the point, without those after a V.
    int wholeDigits() {
        return wholeDigits;
    }

    int fractionDigits() {
        return fractionDigits;
    }

    /// The power of ten by which V multiplies.
    int shift() {
        return shift;
    }

    /// The place, from 0, from which leading zeros are shown; −1 if none are.
    int firstZero() {
        return firstZero;
    }

    /// The number of places up to the last that is written as a zero.
    int zerosEnd() {
        return zerosEnd;
    }

    /// Whether S puts the sign in front of the digits rather than behind them.
    boolean signLeads() {
        return digitsBeforeSign >= 0 && digitsBeforeSign != wholeDigits + shift;
    }

    private void add(Part part) {
        Mark mark = part.mark;
        String quoted = '"' + part.text.toUpperCase(Locale.ROOT) + '"';
        refuse(
                has(Mark.EXPONENT) && mark != Mark.LITERAL && mark != Mark.EXPONENT,
                "\"EEEE\" must be the last pattern used");
        switch (mark) {
            case DIGIT, ZERO -> {
                refuse(has(Mark.BRACKETS), quoted + " must be ahead of \"PR\"");
                addDigit(mark == Mark.ZERO);
            }
            case POINT, SHIFT -> {
                refuse(mark == Mark.POINT && has(Mark.POINT), "multiple decimal points");
                refuse(
                        has(mark == Mark.POINT ? Mark.SHIFT : Mark.POINT),
                        "cannot use \"V\" and decimal point together");
            }
            case SIGN -> {
                refuse(has(Mark.SIGN), "cannot use \"S\" twice");
                refuse(
                        has(Mark.PLUS, Mark.MINUS, Mark.FIXED_SIGN, Mark.BRACKETS),
                        "cannot use \"S\" and \"PL\"/\"MI\"/\"SG\"/\"PR\" together");
                digitsBeforeSign = has(Mark.POINT) ? -1 : wholeDigits;
            }
            case MINUS, PLUS, FIXED_SIGN -> refuse(has(Mark.SIGN), "cannot use \"S\" and " + quoted + " together");
            case BRACKETS ->
                refuse(
                        has(Mark.SIGN, Mark.PLUS, Mark.MINUS, Mark.FIXED_SIGN),
                        "cannot use \"PR\" and \"S\"/\"PL\"/\"MI\"/\"SG\" together");
            case EXPONENT -> {
                refuse(has(Mark.EXPONENT), "cannot use \"EEEE\" twice");
                refuse(
                        has(
                                Mark.UNPADDED,
                                Mark.SIGN,
                                Mark.BRACKETS,
                                Mark.MINUS,
                                Mark.PLUS,
                                Mark.FIXED_SIGN,
                                Mark.ROMAN,
                                Mark.SHIFT),
                        "\"EEEE\" is incompatible with other formats");
            }
            default -> {}
        }
        marks.add(mark);
        parts.add(part);
    }

    private void addDigit(boolean isZero) {
        if (isZero && firstZero < 0 && !has(Mark.POINT)) {
            firstZero = wholeDigits;
        }
        if (has(Mark.SHIFT) && !isZero) {
            shift++;
        } else if (has(Mark.POINT)) {
            fractionDigits++;
        } else {
            wholeDigits++;
        }
        zerosEnd = isZero ? wholeDigits + fractionDigits : zerosEnd;
    }

    private static void refuse(boolean condition, String message) {
        if (condition) {
            throw new SqlException(SYNTAX_ERROR, message);
        }
    }
}

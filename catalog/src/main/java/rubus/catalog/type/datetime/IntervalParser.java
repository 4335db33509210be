package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.TimeField.DAY;
import static rubus.catalog.type.datetime.TimeField.HOUR;
import static rubus.catalog.type.datetime.TimeField.MICROSECOND;
import static rubus.catalog.type.datetime.TimeField.MILLISECOND;
import static rubus.catalog.type.datetime.TimeField.MINUTE;
import static rubus.catalog.type.datetime.TimeField.MONTH;
import static rubus.catalog.type.datetime.TimeField.SECOND;
import static rubus.catalog.type.datetime.TimeField.YEAR;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.FormatSettings.IntervalStyle;

/// Reads an interval in PostgreSQL's form (`1 year 2 days 03:00 ago`), the standard's (`1-2 3 4:05:06`) or ISO 8601's.
///
/// Tokens are taken from right to left, so that a unit is known before its number.
final class IntervalParser {
    private static final Pattern QUANTITY = Pattern.compile("([-+]?)(\\d*)(?:(\\.\\d*|)|-(\\d+))");

    private final Source source;
    private final IntervalFields fields;
    private final IntervalBuilder total;
    private final Set<TimeField> seen = EnumSet.noneOf(TimeField.class);
    private @Nullable TimeField unit;
    private boolean ago;

    private IntervalParser(Source source, IntervalFields fields) {
        this.source = source;
        this.fields = fields;
        this.total = new IntervalBuilder(source);
        this.unit = fields.least();
    }

    static Interval parse(String text, int typmod, IntervalStyle style) {
        Source source = new Source(text, Source.INTERVAL);
        Interval value = text.startsWith("P")
                ? IsoIntervalParser.parse(source)
                : new IntervalParser(source, IntervalFields.ofTypmod(typmod)).read(style);
        return IntervalFields.coerce(value, typmod);
    }

    private Interval read(IntervalStyle style) {
        List<Token> tokens = Token.split(source);
        boolean allNegative = style == IntervalStyle.SQL_STANDARD && hasOnlyLeadingMinus(tokens);
        for (Token token : tokens.reversed()) {
            String text = token.text();
            boolean negative = allNegative || text.startsWith("-");
            if (token.kind() == Token.Kind.WORD) {
                addWord(text);
            } else if (text.contains(":")) {
                addClock(token.kind() == Token.Kind.SIGNED ? text.substring(1) : text, negative);
            } else {
                addQuantity(text, negative);
            }
        }
        if (seen.isEmpty()) {
            throw source.badFormat();
        }
        if (ago) {
            total.negate();
        }
        return total.build();
    }

    /// In the standard's form, such a sign covers every field.
    private static boolean hasOnlyLeadingMinus(List<Token> tokens) {
        return !tokens.isEmpty()
                && tokens.getFirst().text().startsWith("-")
                && tokens.stream().skip(1).noneMatch(token -> token.kind() == Token.Kind.SIGNED);
    }

    private void addWord(String word) {
        unit = TimeField.find(word);
        if (word.equals("ago")) {
            ago = true;
        } else if (unit == null) {
            throw source.badFormat();
        }
    }

    private void addClock(String text, boolean negative) {
        long micros = ClockReading.parse(text, fields == IntervalFields.MINUTE_TO_SECOND, source)
                .toMicros(source);
        total.add(negative ? -micros : micros, 0, MICROSECOND);
        claim(HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND);
        unit = DAY;
    }

    private void addQuantity(String text, boolean negative) {
        Matcher parts = source.match(QUANTITY, text);
        String sign = negative ? "-0" : "0";
        long whole = source.parseLong(sign + parts.group(2));
        if (parts.group(4) != null) {
            addYearsAndMonths(whole, source.parseInt(sign + parts.group(4)));
            return;
        }
        if (unit == null) {
            throw source.badFormat();
        }
        double fraction = Source.fraction(parts.group(3));
        total.add(whole, negative ? -fraction : fraction, unit);
        if (unit == SECOND && fraction != 0) {
            claim(MILLISECOND, MICROSECOND);
        }
        claim(unit);
        unit = unit == HOUR ? DAY : unit;
    }

    private void addYearsAndMonths(long years, int months) {
        if (months <= -Interval.MONTHS_PER_YEAR || months >= Interval.MONTHS_PER_YEAR) {
            throw source.fieldOverflow();
        }
        total.add(years, 0, YEAR);
        total.add(months, 0, MONTH);
        claim(MONTH);
        unit = MONTH;
    }

    private void claim(TimeField... units) {
        for (TimeField claimed : units) {
            if (!seen.add(claimed)) {
                throw source.badFormat();
            }
        }
    }
}

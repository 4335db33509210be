package rubus.executor.function.formatting;

import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;
import static rubus.storage.error.SqlState.INVALID_DATETIME_FORMAT;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// Reads the fields of a date and time from text, as a template says where they are.
///
/// Unless the template has FX, spaces around a field are passed over, and a separator in the template matches any one
/// separator or none.
final class DateReader {
    private static final Pattern INTEGER = Pattern.compile("\\s*[-+]?\\d+");
    private static final Pattern THOUSANDS = Pattern.compile("\\s*([-+]?\\d{1,6}),(\\d{1,3})");
    private static final List<String> ROMAN_MONTHS = IntStream.rangeClosed(1, Interval.MONTHS_PER_YEAR)
            .mapToObj(Numerals::roman)
            .toList();

    private final String text;
    private final List<DateTemplate.Part> parts;
    private final DateParts found;
    private int at;
    private int next;
    private boolean exact;

    /// How many more characters have been passed over since the last field than the template had.
    private int surplus;

    private DateReader(String text, DateTemplate template) {
        this.text = text;
        this.parts = template.parts();
        this.found = new DateParts(text);
    }

    static DateParts read(String text, DateTemplate template) {
        DateReader reader = new DateReader(text, template);
        while (reader.next < reader.parts.size() && reader.at < text.length()) {
            switch (reader.parts.get(reader.next++)) {
                case DateTemplate.Literal literal -> reader.pass(literal);
                case DateTemplate.Keyword keyword -> reader.read(keyword);
            }
        }
        return reader.found;
    }

    private void pass(DateTemplate.Literal literal) {
        if (next == 1) {
            skipSpaces();
        }
        if (!exact && literal.separates()) {
            boolean matches = at < text.length() && DateTemplate.isSeparator(text.charAt(at));
            at += matches ? 1 : 0;
            surplus -= matches ? 0 : 1;
        } else if (!exact && surplus > 0) {
            surplus--;
        } else {
            skipCharacter();
        }
    }

    private void read(DateTemplate.Keyword keyword) {
        exact |= keyword.field() == DateField.EXACT;
        skipSpaces();
        found.use(keyword.field().calendar);
        readField(keyword);
        if (!keyword.ordinal().isEmpty() && keyword.digits() > 0 && keyword.field() != DateField.ZONE_MINUTES) {
            skipCharacter();
            skipCharacter();
        }
        surplus = 0;
        skipSpaces();
    }

    private void readField(DateTemplate.Keyword keyword) {
        DateField field = keyword.field();
        boolean dotted = keyword.spelling().contains(".");
        switch (field) {
            case EXACT -> {}
            case ERA ->
                found.set(field, word(keyword, dotted ? List.of("a.d.", "b.c.") : List.of("ad", "bc")), keyword);
            case MERIDIEM -> {
                found.set(field, word(keyword, dotted ? List.of("a.m.", "p.m.") : List.of("am", "pm")), keyword);
                found.halvesDay = true;
            }
            case DAY_NAME -> found.set(DateField.DAY_OF_WEEK, name(keyword, DateTemplate.DAYS) + 1, keyword);
            case MONTH_NAME -> found.set(DateField.MONTH, name(keyword, DateTemplate.MONTHS) + 1, keyword);
            case ROMAN_MONTH -> found.set(DateField.MONTH, word(keyword, ROMAN_MONTHS) + 1, keyword);
            case HOUR_12 -> {
                found.set(DateField.HOUR_24, integer(keyword, keyword.digits()), keyword);
                found.halvesDay = true;
            }
            case FRACTION -> fraction(keyword);
            case YEAR, ISO_YEAR -> year(keyword);
            case YEAR_WITH_COMMA -> yearWithComma(keyword);
            case ISO_WEEK -> found.set(DateField.WEEK, integer(keyword, keyword.digits()), keyword);
            case ISO_DAY_OF_YEAR -> found.set(DateField.DAY_OF_YEAR, integer(keyword, keyword.digits()), keyword);
            case ISO_DAY_OF_WEEK -> {
                int day = integer(keyword, 1);
                found.set(DateField.DAY_OF_WEEK, day >= DateTemplate.DAYS.size() ? 1 : day + 1, keyword);
            }
            case SECOND_OF_DAY ->
                found.set(field, integer(keyword, keyword.spelling().length()), keyword);
            case QUARTER -> integer(keyword, 1);
            case ZONE_HOURS -> zoneHours(keyword);
            case ZONE_NAME, OFFSET ->
                throw new SqlException(
                        FEATURE_NOT_SUPPORTED,
                        "formatting field \"" + keyword.spelling() + "\" is only supported in to_char");
            default -> found.set(field, integer(keyword, keyword.digits()), keyword);
        }
    }

    private void fraction(DateTemplate.Keyword keyword) {
        int start = at;
        int value = integer(keyword, keyword.digits());
        boolean isMillis = keyword.spelling().equalsIgnoreCase("MS");
        long scaled = value * Ascii.powerOfTen(Math.max(0, (isMillis ? 3 : Timestamps.MAX_PRECISION) - (at - start)));
        found.addFraction(isMillis ? 1000 * scaled : scaled, keyword.spelling().length() == 3 ? keyword.digits() : -1);
    }

    /// A year that is written short is taken to be near 2020.
    private void year(DateTemplate.Keyword keyword) {
        int start = at;
        int year = integer(keyword, keyword.digits());
        if (keyword.digits() < DateField.YEAR.digits && at - start < DateField.YEAR.digits) {
            year += year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000;
        }
        found.set(DateField.YEAR, year, keyword);
        found.yearDigits = keyword.digits();
    }

    private void yearWithComma(DateTemplate.Keyword keyword) {
        Matcher year = THOUSANDS.matcher(text).region(at, text.length());
        if (!year.lookingAt()) {
            throw new SqlException(INVALID_DATETIME_FORMAT, "invalid input string for \"Y,YYY\"");
        }
        at = year.end();
        found.set(DateField.YEAR, Integer.parseInt(year.group(1)) * 1000 + Integer.parseInt(year.group(2)), keyword);
        found.yearDigits = DateField.YEAR.digits;
    }

    /// The minus may already have been taken for a separator.
    private void zoneHours(DateTemplate.Keyword keyword) {
        boolean signed = at < text.length() && "+- ".indexOf(text.charAt(at)) >= 0;
        found.isWest = signed ? text.charAt(at++) == '-' : surplus > 0 && text.charAt(at - 1) == '-';
        found.set(DateField.ZONE_HOURS, integer(keyword, 2), keyword);
    }

    private int name(DateTemplate.Keyword keyword, List<String> names) {
        return word(
                keyword,
                keyword.isShort()
                        ? names.stream()
                                .map(name -> name.substring(0, DateTemplate.SHORT_NAME_LENGTH))
                                .toList()
                        : names);
    }

    /// The index of the longest of the words that comes next, in any case.
    private int word(DateTemplate.Keyword keyword, List<String> words) {
        String word = words.stream()
                .filter(each -> text.regionMatches(true, at, each, 0, each.length()))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow(() -> invalid(text.substring(at).split("\\s", 2)[0], keyword)
                        .detail("The given value did not match any of the allowed values for this field."));
        at += word.length();
        return words.indexOf(word);
    }

    /// A number takes all the digits that are there, unless another number follows at once and it has a fixed width.
    private int integer(DateTemplate.Keyword keyword, int width) {
        int start = at;
        while (at < text.length() && Ascii.isSpace(text.charAt(at))) {
            at++;
        }
        String field = text.substring(at, Math.min(at + width, text.length()));
        boolean fixed = !keyword.unpadded() && keyword.ordinal().isEmpty() && digitFollows();
        String advice = "If your source string is not fixed-width, try using the \"FM\" modifier.";
        if (fixed && field.length() < width) {
            throw new SqlException(
                            INVALID_DATETIME_FORMAT,
                            "source string too short for \"" + keyword.spelling() + "\" formatting field")
                    .detail("Field requires " + width + " characters, but only " + field.length() + " remain.")
                    .hint(advice);
        }
        Matcher number = INTEGER.matcher(text).region(at, fixed ? at + width : text.length());
        if (!number.lookingAt()) {
            if (fixed && at > start) {
                return 0;
            }
            throw invalid(field, keyword).detail("Value must be an integer.");
        }
        if (fixed && number.end() < at + width) {
            throw invalid(field, keyword)
                    .detail("Field requires " + width + " characters, but only " + (number.end() - at)
                            + " could be parsed.")
                    .hint(advice);
        }
        at = number.end();
        try {
            return Integer.parseInt(number.group());
        } catch (NumberFormatException _) {
            throw new SqlException(
                    DATETIME_FIELD_OVERFLOW,
                    "value for \"" + keyword.spelling() + "\" in source string is out of range");
        }
    }

    private boolean digitFollows() {
        return next < parts.size()
                && switch (parts.get(next)) {
                    case DateTemplate.Keyword keyword -> keyword.digits() > 0;
                    case DateTemplate.Literal literal ->
                        Ascii.isDigit(literal.text().charAt(0));
                };
    }

    private void skipSpaces() {
        while (!exact && at < text.length() && Ascii.isSpace(text.charAt(at))) {
            at++;
            surplus++;
        }
    }

    private void skipCharacter() {
        at = at < text.length() ? text.offsetByCodePoints(at, 1) : at;
    }

    private static SqlException invalid(String value, DateTemplate.Keyword keyword) {
        return new SqlException(
                INVALID_DATETIME_FORMAT, "invalid value \"" + value + "\" for \"" + keyword.spelling() + "\"");
    }
}

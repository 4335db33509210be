package rubus.executor.function.formatting;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;
import static rubus.storage.error.SqlState.INVALID_DATETIME_FORMAT;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.Ascii;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// Fills a template in from a timestamp or an interval.
final class DatePrinter {
    private static final int NAME_WIDTH = 9;
    private static final int ROMAN_WIDTH = 4;
    private static final int HALF_DAY = 12;
    private static final int DAYS_PER_WEEK = 7;

    /// Null for an interval.
    private final @Nullable LocalDate date;

    private final int year;
    private final int month;
    private final int day;
    private final long micros;
    private final int offset;
    private final Supplier<String> zoneName;

    DatePrinter(long local, int offset, Supplier<String> zoneName) {
        LocalDate calendar = Dates.toLocalDate(Dates.ofTimestamp(local));
        this.date = calendar;
        this.year = calendar.getYear();
        this.month = calendar.getMonthValue();
        this.day = calendar.getDayOfMonth();
        this.micros = Timestamps.timeOfDay(local);
        this.offset = offset;
        this.zoneName = zoneName;
    }

    DatePrinter(Interval interval) {
        this.date = null;
        this.year = interval.months() / Interval.MONTHS_PER_YEAR;
        this.month = interval.months() % Interval.MONTHS_PER_YEAR;
        this.day = interval.days();
        this.micros = interval.micros();
        this.offset = 0;
        this.zoneName = () -> "";
    }

    String print(DateTemplate template) {
        StringBuilder out = new StringBuilder();
        for (DateTemplate.Part part : template.parts()) {
            out.append(
                    switch (part) {
                        case DateTemplate.Literal literal -> literal.text();
                        case DateTemplate.Keyword keyword -> text(keyword);
                    });
        }
        return out.toString();
    }

    private String text(DateTemplate.Keyword keyword) {
        long hours = micros / MICROS_PER_HOUR;
        return switch (keyword.field()) {
            case ERA -> marker(keyword, date().getYear() <= 0 ? "B.C." : "A.D.");
            case MERIDIEM -> marker(keyword, hours % (2 * HALF_DAY) >= HALF_DAY ? "P.M." : "A.M.");
            case DAY_NAME -> name(keyword, DateTemplate.DAYS.get(dayFromSunday()));
            case MONTH_NAME -> name(keyword, DateTemplate.MONTHS.get(date().getMonthValue() - 1));
            case ROMAN_MONTH -> romanMonth(keyword);
            case CENTURY ->
                signed(keyword, date == null ? year / 100 : year > 0 ? (year - 1) / 100 + 1 : year / 100 - 1);
            case YEAR -> year(keyword, year);
            case ISO_YEAR -> year(keyword, date == null ? year : date.get(IsoFields.WEEK_BASED_YEAR));
            case YEAR_WITH_COMMA -> ordinal(keyword, eraYear(year) / 1000 + "," + pad(eraYear(year) % 1000, 3));
            case QUARTER -> month == 0 ? "" : number(keyword, (month - 1) / 3 + 1);
            case MONTH -> signed(keyword, month);
            case WEEK -> number(keyword, (dayOfYear() - 1) / DAYS_PER_WEEK + 1);
            case WEEK_OF_MONTH -> number(keyword, (day - 1) / DAYS_PER_WEEK + 1);
            case ISO_WEEK -> number(keyword, date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case DAY -> number(keyword, day);
            case DAY_OF_YEAR -> number(keyword, dayOfYear());
            case DAY_OF_WEEK -> number(keyword, dayFromSunday() + 1);
            case ISO_DAY_OF_WEEK -> number(keyword, date().getDayOfWeek().getValue());
            case ISO_DAY_OF_YEAR ->
                number(
                        keyword,
                        (date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR) - 1L) * DAYS_PER_WEEK
                                + date().getDayOfWeek().getValue());
            case JULIAN_DAY -> number(keyword, Dates.of(date()) - Dates.JULIAN_EPOCH);
            case HOUR_24 -> signed(keyword, hours);
            case HOUR_12 -> number(keyword, hours % HALF_DAY == 0 ? HALF_DAY : hours % HALF_DAY, hours < 0 ? 3 : 2);
            case MINUTE -> signed(keyword, micros % MICROS_PER_HOUR / MICROS_PER_MINUTE);
            case SECOND -> signed(keyword, micros % MICROS_PER_MINUTE / MICROS_PER_SECOND);
            case SECOND_OF_DAY -> number(keyword, micros / MICROS_PER_SECOND);
            case FRACTION ->
                ordinal(
                        keyword,
                        pad(
                                micros
                                        % MICROS_PER_SECOND
                                        / Ascii.powerOfTen(Timestamps.MAX_PRECISION - keyword.digits()),
                                keyword.digits()));
            case ZONE_NAME, ZONE_HOURS, ZONE_MINUTES, OFFSET -> zone(keyword);
            case EXACT -> "";
        };
    }

    private String zone(DateTemplate.Keyword keyword) {
        var _ = date();
        int minutes = Math.abs(offset) / 60;
        String sign = offset < 0 ? "-" : "+";
        return switch (keyword.field()) {
            case ZONE_NAME -> keyword.inCase(zoneName.get());
            case ZONE_HOURS -> sign + pad(minutes / 60, 2);
            case ZONE_MINUTES -> pad(minutes % 60, 2);
            default ->
                sign
                        + pad(minutes / 60, keyword.unpadded() ? 1 : 2)
                        + (offset % 3600 == 0 ? "" : ":" + pad(minutes % 60, 2));
        };
    }

    private LocalDate date() {
        if (date == null) {
            throw new SqlException(INVALID_DATETIME_FORMAT, "invalid format specification for an interval value")
                    .hint("Intervals are not tied to specific calendar dates.");
        }
        return date;
    }

    private int dayFromSunday() {
        return date().getDayOfWeek().getValue() % DAYS_PER_WEEK;
    }

    private long dayOfYear() {
        return date != null
                ? date.getDayOfYear()
                : ((long) year * Interval.MONTHS_PER_YEAR + month) * Interval.DAYS_PER_MONTH + day;
    }

    /// The year before 1 is 1 BC.
    private int eraYear(int astronomical) {
        return date != null && astronomical <= 0 ? 1 - astronomical : astronomical;
    }

    private String year(DateTemplate.Keyword keyword, int astronomical) {
        int digits = keyword.digits();
        int whole = eraYear(astronomical);
        return number(
                keyword,
                digits == DateField.YEAR.digits ? whole : whole % Ascii.powerOfTen(digits),
                whole < 0 && digits > 1 ? digits + 1 : digits);
    }

    /// The months of a negative interval count back from December.
    private String romanMonth(DateTemplate.Keyword keyword) {
        if (month == 0 && year == 0) {
            return "";
        }
        int number = month != 0 ? month : year > 0 ? Interval.MONTHS_PER_YEAR : 1;
        String numeral = keyword.inCase(Numerals.roman(number > 0 ? number : Interval.MONTHS_PER_YEAR + 1 + number));
        return keyword.unpadded() ? numeral : numeral + " ".repeat(ROMAN_WIDTH - numeral.length());
    }

    private static String marker(DateTemplate.Keyword keyword, String dotted) {
        return keyword.inCase(keyword.spelling().contains(".") ? dotted : dotted.replace(".", ""));
    }

    private static String name(DateTemplate.Keyword keyword, String name) {
        if (keyword.isShort()) {
            return keyword.inCase(name.substring(0, DateTemplate.SHORT_NAME_LENGTH));
        }
        return keyword.inCase(name)
                + (keyword.unpadded() || keyword.translated() ? "" : " ".repeat(NAME_WIDTH - name.length()));
    }

    /// A number whose sign does not count towards its width.
    private static String signed(DateTemplate.Keyword keyword, long value) {
        return number(keyword, value, keyword.digits() + (value < 0 ? 1 : 0));
    }

    private static String number(DateTemplate.Keyword keyword, long value) {
        return number(keyword, value, keyword.digits());
    }

    private static String number(DateTemplate.Keyword keyword, long value, int width) {
        return ordinal(keyword, pad(value, keyword.unpadded() ? 1 : width));
    }

    private static String ordinal(DateTemplate.Keyword keyword, String digits) {
        if (keyword.ordinal().isEmpty()) {
            return digits;
        }
        String suffix = Numerals.ordinalSuffix(digits);
        return digits + (keyword.ordinal().equals("TH") ? suffix.toUpperCase(Locale.ROOT) : suffix);
    }

    private static String pad(long value, int width) {
        String text = Long.toString(value);
        if (text.length() >= width) {
            return text;
        }
        String zeros = "0".repeat(width - text.length());
        return value < 0 ? "-" + zeros + text.substring(1) : zeros.concat(text);
    }
}

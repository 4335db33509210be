package rubus.executor.function.formatting;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;
import static rubus.storage.error.SqlState.INVALID_DATETIME_FORMAT;
import static rubus.storage.error.SqlState.INVALID_TIME_ZONE_DISPLACEMENT_VALUE;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import rubus.catalog.type.datetime.Dates;
import rubus.storage.error.SqlException;

/// The fields that have been read from a text, and the day and time that they come to. A zero says nothing.
final class DateParts {
    private static final int HALF_DAY = 12;
    private static final int DAYS_PER_WEEK = 7;
    private static final int MAX_OFFSET_HOURS = 15;

    /// Whether the hour is on a clock of twelve.
    boolean halvesDay;

    boolean isWest;
    int yearDigits;

    private final String text;
    private final Map<DateField, Integer> values = new EnumMap<>(DateField.class);
    private DateField.Calendar calendar = DateField.Calendar.ANY;
    private long fraction;
    private int precision = -1;

    DateParts(String text) {
        this.text = text;
    }

    void use(DateField.Calendar wanted) {
        if (wanted != DateField.Calendar.ANY) {
            if (calendar != DateField.Calendar.ANY && calendar != wanted) {
                throw new SqlException(INVALID_DATETIME_FORMAT, "invalid combination of date conventions")
                        .hint("Do not mix Gregorian and ISO week date conventions in a formatting template.");
            }
            calendar = wanted;
        }
    }

    void set(DateField field, int value, DateTemplate.Keyword keyword) {
        if (get(field) != 0 && get(field) != value) {
            throw new SqlException(
                            INVALID_DATETIME_FORMAT,
                            "conflicting values for \"" + keyword.spelling() + "\" field in formatting string")
                    .detail("This value contradicts a previous setting for the same field type.");
        }
        values.put(field, value);
    }

    /// @param digits how many digits of a second to keep; −1 for all
    void addFraction(long micros, int digits) {
        fraction += micros;
        precision = Math.max(precision, digits);
    }

    int precision() {
        return precision;
    }

    /// The microseconds since midnight.
    long time() {
        int ofDay = get(DateField.SECOND_OF_DAY);
        int hour = or(DateField.HOUR_24, ofDay / 3600);
        int minute = or(DateField.MINUTE, ofDay / 60 % 60);
        int second = or(DateField.SECOND, ofDay % 60);
        if (halvesDay) {
            if (hour < 1 || hour > HALF_DAY) {
                throw new SqlException(
                                INVALID_DATETIME_FORMAT, "hour \"" + hour + "\" is invalid for the 12-hour clock")
                        .hint("Use the 24-hour clock, or give an hour between 1 and 12.");
            }
            hour = hour % HALF_DAY + HALF_DAY * get(DateField.MERIDIEM);
        }
        try {
            return LocalTime.of(hour, minute, second).toSecondOfDay() * MICROS_PER_SECOND
                    + ChronoField.MICRO_OF_SECOND.checkValidValue(fraction);
        } catch (DateTimeException _) {
            throw overflow();
        }
    }

    /// The day's number, which may be out of range.
    long date() {
        try {
            return Dates.of(calendarDate());
        } catch (DateTimeException | ArithmeticException _) {
            throw overflow();
        }
    }

    @Nullable
    ZoneOffset offset() {
        if (!values.containsKey(DateField.ZONE_HOURS) && !values.containsKey(DateField.ZONE_MINUTES)) {
            return null;
        }
        int hours = get(DateField.ZONE_HOURS);
        int minutes = get(DateField.ZONE_MINUTES);
        if (hours < 0 || hours > MAX_OFFSET_HOURS || minutes < 0 || minutes >= 60) {
            throw new SqlException(
                    INVALID_TIME_ZONE_DISPLACEMENT_VALUE, "time zone displacement out of range: \"" + text + "\"");
        }
        return ZoneOffset.ofTotalSeconds((isWest ? -60 : 60) * (60 * hours + minutes));
    }

    private LocalDate calendarDate() {
        boolean isIso = calendar == DateField.Calendar.ISO;
        int week = get(DateField.WEEK);
        LocalDate date = get(DateField.JULIAN_DAY) != 0
                ? Dates.toLocalDate((long) Dates.JULIAN_EPOCH + get(DateField.JULIAN_DAY))
                : LocalDate.of(year(), 1, 1);
        if (isIso && week != 0) {
            int fromMonday = get(DateField.DAY_OF_WEEK) == 1 ? DAYS_PER_WEEK - 1 : or(DateField.DAY_OF_WEEK, 2) - 2;
            date = firstMonday(date.getYear()).plusWeeks(week - 1L).plusDays(fromMonday);
        }
        int month = or(DateField.MONTH, date.getMonthValue());
        int day = get(DateField.WEEK_OF_MONTH) != 0
                ? firstDayOf(get(DateField.WEEK_OF_MONTH))
                : or(DateField.DAY, date.getDayOfMonth());
        int dayOfYear = !isIso && week != 0 ? firstDayOf(week) : get(DateField.DAY_OF_YEAR);
        if (dayOfYear == 0 || (month > 1 && day > 1)) {
            return LocalDate.of(date.getYear(), month, day);
        }
        if (date.getYear() == 0 && get(DateField.ERA) == 0) {
            throw new SqlException(INVALID_DATETIME_FORMAT, "cannot calculate day of year without year information");
        }
        LocalDate counted =
                isIso ? firstMonday(date.getYear()).plusDays(dayOfYear - 1L) : date.withDayOfYear(dayOfYear);
        return isIso
                ? counted
                : LocalDate.of(
                        date.getYear(),
                        month > 1 ? month : counted.getMonthValue(),
                        day > 1 ? day : counted.getDayOfMonth());
    }

    /// The astronomical year, in which 1 BC is 0. A century counts only beside a year of one or two digits, or none.
    private int year() {
        int sign = get(DateField.ERA) == 0 ? 1 : -1;
        int year = get(DateField.YEAR);
        int century = sign * get(DateField.CENTURY);
        if (century == 0 || (year != 0 && yearDigits > 2)) {
            return sign * year < 0 ? sign * year + 1 : sign * year;
        }
        int hundreds = Math.multiplyExact(century, 100);
        if (year == 0) {
            return century > 0 ? hundreds - 99 : hundreds + 1;
        }
        int within = year % 100 == 0 ? 100 : year % 100;
        return century > 0 ? hundreds - 100 + within : hundreds + 101 - within;
    }

    private static int firstDayOf(int week) {
        return Math.multiplyExact(week - 1, DAYS_PER_WEEK) + 1;
    }

    private static LocalDate firstMonday(int isoYear) {
        return LocalDate.of(isoYear, 1, 4).with(DayOfWeek.MONDAY);
    }

    private int get(DateField field) {
        return values.getOrDefault(field, 0);
    }

    private int or(DateField field, int otherwise) {
        return get(field) != 0 ? get(field) : otherwise;
    }

    private SqlException overflow() {
        return new SqlException(DATETIME_FIELD_OVERFLOW, "date/time field value out of range: \"" + text + "\"");
    }
}

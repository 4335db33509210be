package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.type.datetime.Interval.MONTHS_PER_YEAR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import java.time.LocalDate;
import java.time.Year;
import java.time.YearMonth;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// Makes dates, times and intervals from numbers. A negative year is BC.
public final class Constructors {
    private static final int DAYS_PER_WEEK = 7;
    private static final int SIXTY = 60;

    private Constructors() {}

    @ScalarFunction(
            name = "make_date",
            arguments = {"year int4", "month int4", "day int4"},
            returns = "date")
    static int date(int year, int month, int day) {
        long date = dayNumber(year, month, day);
        if (!Dates.isInRange(date)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "date out of range: " + dateText(year, month, day));
        }
        return (int) date;
    }

    @ScalarFunction(
            name = "make_time",
            arguments = {"hour int4", "min int4", "sec float8"},
            returns = "time")
    static long time(int hour, int minute, double second) {
        double micros = Math.rint(second * MICROS_PER_SECOND);
        long time = hour * MICROS_PER_HOUR + minute * MICROS_PER_MINUTE + (long) micros;
        boolean valid = hour >= 0 && minute >= 0 && minute < SIXTY && micros >= 0 && micros <= MICROS_PER_MINUTE;
        if (!valid || time > MICROS_PER_DAY) {
            String seconds = (second >= 0 && second < 10 ? "0" : "")
                    + Double.toString(second).replaceFirst("\\.0$", "");
            throw new SqlException(
                    DATETIME_FIELD_OVERFLOW,
                    "time field value out of range: %d:%02d:%s".formatted(hour, minute, seconds));
        }
        return time;
    }

    @ScalarFunction(
            name = "make_timestamp",
            arguments = {"year int4", "month int4", "mday int4", "hour int4", "min int4", "sec float8"},
            returns = "timestamp")
    static long timestamp(int year, int month, int day, int hour, int minute, double second) {
        return Timestamps.checked(Timestamps.of(date(year, month, day), time(hour, minute, second)));
    }

    @ScalarFunction(
            name = "make_timestamptz",
            arguments = {"year int4", "month int4", "mday int4", "hour int4", "min int4", "sec float8"},
            returns = "timestamptz",
            volatility = STABLE)
    static long instant(int year, int month, int day, int hour, int minute, double second, FunctionContext context) {
        return DateTimeCasts.toInstant(timestamp(year, month, day, hour, minute, second), context);
    }

    /// Unlike AT TIME ZONE, this takes a bare offset to be east of Greenwich.
    @ScalarFunction(
            name = "make_timestamptz",
            arguments = {"year int4", "month int4", "mday int4", "hour int4", "min int4", "sec float8", "timezone text"
            },
            returns = "timestamptz",
            volatility = STABLE)
    static long instantIn(int year, int month, int day, int hour, int minute, double second, String zone) {
        return DateTimeCasts.instantIn(
                new Zone(TimeZones.resolveOffsetOrName(zone)), timestamp(year, month, day, hour, minute, second));
    }

    @ScalarFunction(
            name = "make_interval",
            arguments = {
                "years int4 = 0",
                "months int4 = 0",
                "weeks int4 = 0",
                "days int4 = 0",
                "hours int4 = 0",
                "mins int4 = 0",
                "secs float8 = 0"
            },
            returns = "interval")
    static Interval interval(long years, long months, long weeks, long days, long hours, long minutes, double seconds) {
        Interval whole = Interval.checked(
                years * MONTHS_PER_YEAR + months,
                weeks * DAYS_PER_WEEK + days,
                hours * MICROS_PER_HOUR + minutes * MICROS_PER_MINUTE);
        return whole.plus(new Interval(0, 0, IntervalArithmetic.wholeMicros(seconds * MICROS_PER_SECOND)));
    }

    @ScalarFunction(name = "to_timestamp", arguments = "float8", returns = "timestamptz")
    static long fromUnixTime(double seconds, FunctionContext context) {
        if (Double.isNaN(seconds)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "timestamp cannot be NaN");
        }
        // The cast saturates, which turns the infinities into those of timestamps.
        long timestamp =
                (long) Math.rint((seconds + (double) Timestamps.UNIX_EPOCH / MICROS_PER_SECOND) * MICROS_PER_SECOND);
        if (Double.isFinite(seconds) && !Timestamps.isInRange(timestamp)) {
            String text = AnyValue.of(Types.FLOAT8, seconds).format(context);
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "timestamp out of range: \"" + text + "\"");
        }
        return timestamp;
    }

    private static long dayNumber(int year, int month, int day) {
        int calendarYear = Math.clamp(year < 0 ? year + 1 : year, Year.MIN_VALUE, Year.MAX_VALUE);
        if (year == 0
                || month < 1
                || month > MONTHS_PER_YEAR
                || !YearMonth.of(calendarYear, month).isValidDay(day)) {
            throw new SqlException(
                    DATETIME_FIELD_OVERFLOW, "date field value out of range: " + dateText(year, month, day));
        }
        return Dates.of(LocalDate.of(calendarYear, month, day));
    }

    private static String dateText(int year, int month, int day) {
        return "%d-%02d-%02d".formatted(year, month, day);
    }
}

package rubus.executor.function.datetime;

import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// The operators on dates and on times of day.
public final class DateArithmetic {
    private DateArithmetic() {}

    @ScalarFunction(
            name = "date_pli",
            operator = "+",
            arguments = {"date", "int4"},
            returns = "date")
    static int plusDays(int date, long days) {
        return Dates.isFinite(date) ? Dates.checked(date + days) : date;
    }

    @ScalarFunction(
            name = "integer_pl_date",
            operator = "+",
            arguments = {"int4", "date"},
            returns = "date")
    static int daysPlus(long days, int date) {
        return plusDays(date, days);
    }

    @ScalarFunction(
            name = "date_mii",
            operator = "-",
            arguments = {"date", "int4"},
            returns = "date")
    static int minusDays(int date, long days) {
        return plusDays(date, -days);
    }

    @ScalarFunction(
            name = "date_mi",
            operator = "-",
            arguments = {"date", "date"},
            returns = "int4")
    static int daysBetween(int end, int start) {
        if (!Dates.isFinite(end) || !Dates.isFinite(start)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "cannot subtract infinite dates");
        }
        return end - start;
    }

    @ScalarFunction(
            name = "date_pl_interval",
            operator = "+",
            arguments = {"date", "interval"},
            returns = "timestamp")
    static long plusInterval(int date, Interval interval) {
        return TimestampArithmetic.plus(Dates.toTimestamp(date), interval);
    }

    @ScalarFunction(
            name = "interval_pl_date",
            operator = "+",
            arguments = {"interval", "date"},
            returns = "timestamp")
    static long intervalPlus(Interval interval, int date) {
        return plusInterval(date, interval);
    }

    @ScalarFunction(
            name = "date_mi_interval",
            operator = "-",
            arguments = {"date", "interval"},
            returns = "timestamp")
    static long minusInterval(int date, Interval interval) {
        return plusInterval(date, interval.negate());
    }

    @ScalarFunction(
            name = "datetime_pl",
            operator = "+",
            arguments = {"date", "time"},
            returns = "timestamp")
    @ScalarFunction(
            name = "timestamp",
            arguments = {"date", "time"},
            returns = "timestamp")
    static long plusTime(int date, long time) {
        return plusInterval(date, new Interval(0, 0, time));
    }

    @ScalarFunction(
            name = "timedate_pl",
            operator = "+",
            arguments = {"time", "date"},
            returns = "timestamp")
    static long timePlusDate(long time, int date) {
        return plusTime(date, time);
    }

    @ScalarFunction(
            name = "time_pl_interval",
            operator = "+",
            arguments = {"time", "interval"},
            returns = "time")
    static long timePlusInterval(long time, Interval interval) {
        return Timestamps.timeOfDay(time + interval.spanRemainder());
    }

    @ScalarFunction(
            name = "interval_pl_time",
            operator = "+",
            arguments = {"interval", "time"},
            returns = "time")
    static long intervalPlusTime(Interval interval, long time) {
        return timePlusInterval(time, interval);
    }

    @ScalarFunction(
            name = "time_mi_interval",
            operator = "-",
            arguments = {"time", "interval"},
            returns = "time")
    static long timeMinusInterval(long time, Interval interval) {
        return Timestamps.timeOfDay(time - interval.spanRemainder());
    }

    @ScalarFunction(
            name = "time_mi_time",
            operator = "-",
            arguments = {"time", "time"},
            returns = "interval")
    static Interval timeBetween(long end, long start) {
        return new Interval(0, 0, end - start);
    }

    @ScalarFunction(name = "isfinite", arguments = "date", returns = "bool")
    static boolean isFinite(int date) {
        return Dates.isFinite(date);
    }
}

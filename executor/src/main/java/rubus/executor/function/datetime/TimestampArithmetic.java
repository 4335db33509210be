package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.IMMUTABLE;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.type.datetime.Interval.MONTHS_PER_YEAR;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.function.TableFunction;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// Adding intervals to timestamps, and the distances between timestamps.
public final class TimestampArithmetic {
    private TimestampArithmetic() {}

    @ScalarFunction(
            name = "timestamp_pl_interval",
            operator = "+",
            arguments = {"timestamp", "interval"},
            returns = "timestamp")
    static long plus(long timestamp, Interval interval) {
        return add(timestamp, interval, ZoneOffset.UTC);
    }

    @ScalarFunction(
            name = "interval_pl_timestamp",
            operator = "+",
            arguments = {"interval", "timestamp"},
            returns = "timestamp")
    static long intervalPlus(Interval interval, long timestamp) {
        return plus(timestamp, interval);
    }

    @ScalarFunction(
            name = "timestamp_mi_interval",
            operator = "-",
            arguments = {"timestamp", "interval"},
            returns = "timestamp")
    static long minus(long timestamp, Interval interval) {
        return plus(timestamp, interval.negate());
    }

    @ScalarFunction(
            name = "timestamptz_pl_interval",
            operator = "+",
            arguments = {"timestamptz", "interval"},
            returns = "timestamptz",
            volatility = STABLE)
    static long instantPlus(long instant, Interval interval, FunctionContext context) {
        return add(instant, interval, TimeZones.ofSession(context));
    }

    @ScalarFunction(
            name = "interval_pl_timestamptz",
            operator = "+",
            arguments = {"interval", "timestamptz"},
            returns = "timestamptz",
            volatility = STABLE)
    static long intervalPlusInstant(Interval interval, long instant, FunctionContext context) {
        return instantPlus(instant, interval, context);
    }

    @ScalarFunction(
            name = "timestamptz_mi_interval",
            operator = "-",
            arguments = {"timestamptz", "interval"},
            returns = "timestamptz",
            volatility = STABLE)
    static long instantMinus(long instant, Interval interval, FunctionContext context) {
        return instantPlus(instant, interval.negate(), context);
    }

    @ScalarFunction(
            name = "timestamp_mi",
            operator = "-",
            arguments = {"timestamp", "timestamp"},
            returns = "interval")
    @ScalarFunction(
            name = "timestamptz_mi",
            operator = "-",
            arguments = {"timestamptz", "timestamptz"},
            returns = "interval")
    static Interval between(long end, long start) {
        if (!Timestamps.isFinite(end) || !Timestamps.isFinite(start)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "cannot subtract infinite timestamps");
        }
        return IntervalArithmetic.justifyHours(new Interval(0, 0, end).minus(new Interval(0, 0, start)));
    }

    /// Subtracts field by field. A borrowed month has as many days as the earlier timestamp's.
    @ScalarFunction(
            name = "age",
            arguments = {"timestamp", "timestamp"},
            returns = "interval")
    static Interval age(long end, long start) {
        if (!Timestamps.isFinite(end) || !Timestamps.isFinite(start)) {
            throw Timestamps.outOfRange();
        }
        if (end < start) {
            return age(Math.max(end, start), Math.min(end, start)).negate();
        }
        LocalDate later = Dates.toLocalDate(Dates.ofTimestamp(end));
        LocalDate earlier = Dates.toLocalDate(Dates.ofTimestamp(start));
        long micros = Timestamps.timeOfDay(end) - Timestamps.timeOfDay(start);
        int days = later.getDayOfMonth() - earlier.getDayOfMonth() - (micros < 0 ? 1 : 0);
        int months = (later.getYear() - earlier.getYear()) * MONTHS_PER_YEAR
                + (later.getMonthValue() - earlier.getMonthValue());
        return days < 0
                ? new Interval(months - 1, days + earlier.lengthOfMonth(), Timestamps.timeOfDay(micros))
                : new Interval(months, days, Timestamps.timeOfDay(micros));
    }

    @ScalarFunction(
            name = "age",
            arguments = {"timestamptz", "timestamptz"},
            returns = "interval",
            volatility = STABLE)
    static Interval instantAge(long end, long start, FunctionContext context) {
        return age(DateTimeCasts.toLocal(end, context), DateTimeCasts.toLocal(start, context));
    }

    @ScalarFunction(name = "age", arguments = "timestamp", returns = "interval", volatility = STABLE)
    static Interval ageToday(long start, FunctionContext context) {
        return age(Dates.toTimestamp(Dates.ofTimestamp(Timestamps.localNow(context))), start);
    }

    @ScalarFunction(name = "age", arguments = "timestamptz", returns = "interval", volatility = STABLE)
    static Interval instantAgeToday(long start, FunctionContext context) {
        return ageToday(DateTimeCasts.toLocal(start, context), context);
    }

    @ScalarFunction(name = "isfinite", arguments = "timestamp", returns = "bool")
    @ScalarFunction(name = "isfinite", arguments = "timestamptz", returns = "bool")
    static boolean isFinite(long timestamp) {
        return Timestamps.isFinite(timestamp);
    }

    @TableFunction(
            name = "generate_series",
            arguments = {"timestamp", "timestamp", "interval"},
            columns = "timestamp",
            volatility = IMMUTABLE)
    static Stream<Long> series(long start, long stop, Interval step) {
        return seriesIn(ZoneOffset.UTC, start, stop, step);
    }

    @TableFunction(
            name = "generate_series",
            arguments = {"timestamptz", "timestamptz", "interval"},
            columns = "timestamptz",
            volatility = STABLE)
    static Stream<Long> instantSeries(long start, long stop, Interval step, FunctionContext context) {
        return seriesIn(TimeZones.ofSession(context), start, stop, step);
    }

    private static Stream<Long> seriesIn(ZoneId zone, long start, long stop, Interval step) {
        int direction = step.compareTo(Interval.ZERO);
        if (direction == 0) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "step size cannot equal zero");
        }
        return Stream.iterate(
                start, next -> direction > 0 ? next <= stop : next >= stop, last -> add(last, step, zone));
    }

    /// Months and then days move the zone's calendar and keep the clock's reading; the rest is elapsed time.
    public static long add(long instant, Interval interval, ZoneId zone) {
        if (!Timestamps.isFinite(instant)) {
            return instant;
        }
        long result = instant;
        if (interval.months() != 0) {
            long local = Timestamps.toLocal(result, zone);
            LocalDate date = Dates.toLocalDate(Dates.ofTimestamp(local)).plusMonths(interval.months());
            result = sameTimeOn(Dates.of(date), local, zone);
        }
        if (interval.days() != 0) {
            long local = Timestamps.toLocal(result, zone);
            result = sameTimeOn((long) Dates.ofTimestamp(local) + interval.days(), local, zone);
        }
        try {
            return Timestamps.checked(Math.addExact(result, interval.micros()));
        } catch (ArithmeticException _) {
            throw Timestamps.outOfRange();
        }
    }

    private static long sameTimeOn(long date, long local, ZoneId zone) {
        return Timestamps.checked(Timestamps.toUtc(Timestamps.of(date, Timestamps.timeOfDay(local)), zone));
    }
}

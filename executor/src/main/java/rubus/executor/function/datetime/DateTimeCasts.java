package rubus.executor.function.datetime;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.CastContext.IMPLICIT;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.AnyValue;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// Conversions among the date and time types, and between time zones.
public final class DateTimeCasts {
    private DateTimeCasts() {}

    @ScalarFunction(name = "timestamp", arguments = "date", returns = "timestamp", cast = IMPLICIT)
    static long midnight(int date) {
        return Dates.toTimestamp(date);
    }

    @ScalarFunction(
            name = "timestamptz",
            arguments = "date",
            returns = "timestamptz",
            volatility = STABLE,
            cast = IMPLICIT)
    static long localMidnight(int date, FunctionContext context) {
        return toInstant(Dates.toTimestamp(date), context);
    }

    @ScalarFunction(name = "date", arguments = "timestamp", returns = "date", cast = ASSIGNMENT)
    static int date(long timestamp) {
        return Dates.ofTimestamp(timestamp);
    }

    @ScalarFunction(name = "date", arguments = "timestamptz", returns = "date", volatility = STABLE, cast = ASSIGNMENT)
    static int localDate(long instant, FunctionContext context) {
        return Dates.ofTimestamp(toLocal(instant, context));
    }

    @ScalarFunction(
            name = "timestamptz",
            arguments = "timestamp",
            returns = "timestamptz",
            volatility = STABLE,
            cast = IMPLICIT)
    static long toInstant(long local, FunctionContext context) {
        return instantIn(new Zone(TimeZones.ofSession(context)), local);
    }

    @ScalarFunction(
            name = "timestamp",
            arguments = "timestamptz",
            returns = "timestamp",
            volatility = STABLE,
            cast = ASSIGNMENT)
    static long toLocal(long instant, FunctionContext context) {
        return readingIn(new Zone(TimeZones.ofSession(context)), instant);
    }

    @ScalarFunction(name = "time", arguments = "timestamp", returns = "time", cast = ASSIGNMENT)
    static @Nullable Long time(long timestamp) {
        return Timestamps.isFinite(timestamp) ? Timestamps.timeOfDay(timestamp) : null;
    }

    @ScalarFunction(name = "time", arguments = "timestamptz", returns = "time", volatility = STABLE, cast = ASSIGNMENT)
    static @Nullable Long localTime(long instant, FunctionContext context) {
        return time(toLocal(instant, context));
    }

    @ScalarFunction(name = "time", arguments = "interval", returns = "time", cast = ASSIGNMENT)
    static long timeOfInterval(Interval interval) {
        return interval.spanRemainder();
    }

    @ScalarFunction(name = "interval", arguments = "time", returns = "interval", cast = IMPLICIT)
    static Interval sinceMidnight(long time) {
        return new Interval(0, 0, time);
    }

    @ScalarFunction(
            name = "timezone",
            arguments = {"text", "timestamp"},
            returns = "timestamptz")
    static long instantIn(Zone zone, long local) {
        return Timestamps.isFinite(local) ? Timestamps.checked(Timestamps.toUtc(local, zone.id())) : local;
    }

    @ScalarFunction(
            name = "timezone",
            arguments = {"text", "timestamptz"},
            returns = "timestamp")
    static long readingIn(Zone zone, long instant) {
        return Timestamps.isFinite(instant) ? Timestamps.checked(Timestamps.toLocal(instant, zone.id())) : instant;
    }

    @ScalarFunction(
            name = "timezone",
            arguments = {"interval", "timestamp"},
            returns = "timestamptz")
    static long instantAtOffset(Interval east, long local, FunctionContext context) {
        return TimestampArithmetic.minus(local, offset(east, context));
    }

    @ScalarFunction(
            name = "timezone",
            arguments = {"interval", "timestamptz"},
            returns = "timestamp")
    static long readingAtOffset(Interval east, long instant, FunctionContext context) {
        return TimestampArithmetic.plus(instant, offset(east, context));
    }

    static Interval offset(Interval east, FunctionContext context) {
        if (east.months() != 0 || east.days() != 0) {
            String text = AnyValue.of(Types.INTERVAL, east).format(context);
            throw new SqlException(
                    INVALID_PARAMETER_VALUE, "interval time zone \"" + text + "\" must not include months or days");
        }
        return new Interval(0, 0, east.micros() - east.micros() % MICROS_PER_SECOND);
    }
}

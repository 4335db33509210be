package rubus.executor.function.datetime;

import static rubus.catalog.function.CastContext.ASSIGNMENT;
import static rubus.catalog.function.CastContext.IMPLICIT;
import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeField;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.catalog.type.datetime.ZonedTime;
import rubus.catalog.type.number.Numerics;
import rubus.storage.vector.Decimal;

/// The casts, operators and functions of `time with time zone`.
public final class ZonedTimes {
    private ZonedTimes() {}

    @ScalarFunction(name = "timetz", arguments = "time", returns = "timetz", volatility = STABLE, cast = IMPLICIT)
    static ZonedTime today(long time, FunctionContext context) {
        return ZonedTime.on(Dates.ofTimestamp(Timestamps.localNow(context)), time, TimeZones.ofSession(context));
    }

    @ScalarFunction(
            name = "timetz",
            arguments = "timestamptz",
            returns = "timetz",
            volatility = STABLE,
            cast = ASSIGNMENT)
    static @Nullable ZonedTime ofInstant(long instant, FunctionContext context) {
        return Timestamps.isFinite(instant) ? ZonedTime.at(instant, TimeZones.ofSession(context)) : null;
    }

    @ScalarFunction(name = "time", arguments = "timetz", returns = "time", cast = ASSIGNMENT)
    static long withoutZone(ZonedTime time) {
        return time.micros();
    }

    @ScalarFunction(
            name = "timetz_pl_interval",
            operator = "+",
            arguments = {"timetz", "interval"},
            returns = "timetz")
    static ZonedTime plus(ZonedTime time, Interval interval) {
        return time.withTime(DateArithmetic.timePlusInterval(time.micros(), interval));
    }

    @ScalarFunction(
            name = "interval_pl_timetz",
            operator = "+",
            arguments = {"interval", "timetz"},
            returns = "timetz")
    static ZonedTime intervalPlus(Interval interval, ZonedTime time) {
        return plus(time, interval);
    }

    @ScalarFunction(
            name = "timetz_mi_interval",
            operator = "-",
            arguments = {"timetz", "interval"},
            returns = "timetz")
    static ZonedTime minus(ZonedTime time, Interval interval) {
        return time.withTime(DateArithmetic.timeMinusInterval(time.micros(), interval));
    }

    @ScalarFunction(
            name = "datetimetz_pl",
            operator = "+",
            arguments = {"date", "timetz"},
            returns = "timestamptz")
    @ScalarFunction(
            name = "timestamptz",
            arguments = {"date", "timetz"},
            returns = "timestamptz")
    static long onDate(int date, ZonedTime time) {
        return DateArithmetic.plusTime(date, time.utc());
    }

    @ScalarFunction(
            name = "timetzdate_pl",
            operator = "+",
            arguments = {"timetz", "date"},
            returns = "timestamptz")
    static long plusDate(ZonedTime time, int date) {
        return onDate(date, time);
    }

    @ScalarFunction(
            name = "timestamptz",
            arguments = {"date", "time"},
            returns = "timestamptz",
            volatility = STABLE)
    static long localOnDate(int date, long time, FunctionContext context) {
        return DateTimeCasts.toInstant(DateArithmetic.plusTime(date, time), context);
    }

    @ScalarFunction(
            name = "timezone",
            arguments = {"text", "timetz"},
            returns = "timetz",
            volatility = STABLE)
    static ZonedTime inZone(Zone zone, ZonedTime time, FunctionContext context) {
        return atOffset(time, Timestamps.offsetAt(Timestamps.of(context.transactionStart()), zone.id()));
    }

    @ScalarFunction(
            name = "timezone",
            arguments = {"interval", "timetz"},
            returns = "timetz")
    static ZonedTime atInterval(Interval east, ZonedTime time, FunctionContext context) {
        return atOffset(time, (int) (DateTimeCasts.offset(east, context).micros() / MICROS_PER_SECOND));
    }

    private static ZonedTime atOffset(ZonedTime time, int secondsEast) {
        return new ZonedTime(Timestamps.timeOfDay(time.utc() + secondsEast * MICROS_PER_SECOND), secondsEast);
    }

    @ScalarFunction(
            name = "extract",
            arguments = {"text", "timetz"},
            returns = "numeric")
    static Decimal extract(FieldName unit, ZonedTime time) {
        TimeField field = unit.field(Types.TIMETZ);
        if (field.isOfZone()) {
            return Extraction.zoneField(field, time.secondsEast());
        }
        if (field != TimeField.EPOCH && !field.isOfClock()) {
            throw unit.unsupported(Types.TIMETZ);
        }
        return Extraction.fromTime(unit, field == TimeField.EPOCH ? time.utc() : time.micros());
    }

    @ScalarFunction(
            name = "date_part",
            arguments = {"text", "timetz"},
            returns = "float8")
    static double part(FieldName unit, ZonedTime time) {
        return Numerics.toDouble(extract(unit, time));
    }
}

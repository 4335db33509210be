package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.type.datetime.Interval.MONTHS_PER_YEAR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;
import static rubus.storage.error.SqlState.FEATURE_NOT_SUPPORTED;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.DataType;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeField;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.storage.error.SqlException;

/// Rounds timestamps and intervals down: `date_trunc` and `date_bin`.
public final class Truncation {
    private static final int MONTHS_PER_QUARTER = 3;

    private Truncation() {}

    @ScalarFunction(
            name = "date_trunc",
            arguments = {"text", "timestamp"},
            returns = "timestamp")
    static long truncate(FieldName unit, long timestamp) {
        return truncateIn(ZoneOffset.UTC, unit, timestamp, Types.TIMESTAMP);
    }

    @ScalarFunction(
            name = "date_trunc",
            arguments = {"text", "timestamptz"},
            returns = "timestamptz",
            volatility = STABLE)
    static long truncateInstant(FieldName unit, long instant, FunctionContext context) {
        return truncateIn(TimeZones.ofSession(context), unit, instant, Types.TIMESTAMPTZ);
    }

    @ScalarFunction(
            name = "date_trunc",
            arguments = {"text", "timestamptz", "text"},
            returns = "timestamptz",
            volatility = STABLE)
    static long truncateInZone(FieldName unit, long instant, Zone zone) {
        return truncateIn(zone.id(), unit, instant, Types.TIMESTAMPTZ);
    }

    @ScalarFunction(
            name = "date_trunc",
            arguments = {"text", "interval"},
            returns = "interval")
    static Interval truncateInterval(FieldName unit, Interval interval) {
        TimeField field = unit.field(Types.INTERVAL);
        long micros = microsIn(field);
        if (micros > 0) {
            return new Interval(interval.months(), interval.days(), interval.micros() - interval.micros() % micros);
        }
        int months = switch (field) {
            case MONTH -> 1;
            case QUARTER -> MONTHS_PER_QUARTER;
            case YEAR -> MONTHS_PER_YEAR;
            case DECADE -> 10 * MONTHS_PER_YEAR;
            case CENTURY -> 100 * MONTHS_PER_YEAR;
            case MILLENNIUM -> 1000 * MONTHS_PER_YEAR;
            case DAY -> 0;
            case WEEK -> throw unit.unsupported(Types.INTERVAL).detail("Months usually have fractional weeks.");
            default -> throw refusal(unit, Types.INTERVAL);
        };
        return months == 0
                ? new Interval(interval.months(), interval.days(), 0)
                : new Interval(interval.months() - interval.months() % months, 0, 0);
    }

    @ScalarFunction(
            name = "date_bin",
            arguments = {"interval", "timestamp", "timestamp"},
            returns = "timestamp")
    @ScalarFunction(
            name = "date_bin",
            arguments = {"interval", "timestamptz", "timestamptz"},
            returns = "timestamptz")
    static long bin(Interval stride, long timestamp, long origin) {
        if (!Timestamps.isFinite(timestamp)) {
            return timestamp;
        }
        if (!Timestamps.isFinite(origin)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "origin out of range");
        }
        if (stride.months() != 0) {
            throw new SqlException(
                    FEATURE_NOT_SUPPORTED, "timestamps cannot be binned into intervals containing months or years");
        }
        if (stride.compareTo(Interval.ZERO) <= 0) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "stride must be greater than zero");
        }
        try {
            long width = Math.addExact(Math.multiplyExact(stride.days(), MICROS_PER_DAY), stride.micros());
            long excess = Math.floorMod(Math.subtractExact(timestamp, origin), width);
            return Timestamps.checked(Math.subtractExact(timestamp, excess));
        } catch (ArithmeticException _) {
            throw Interval.outOfRange();
        }
    }

    /// A unit shorter than a day keeps the instant's offset from UTC; a longer one takes that of the day it reaches.
    private static long truncateIn(ZoneId zone, FieldName unit, long instant, DataType type) {
        if (!Timestamps.isFinite(instant)) {
            return instant;
        }
        long local = Timestamps.toLocal(instant, zone);
        long micros = microsIn(unit.field(type));
        if (micros > 0) {
            return instant - Math.floorMod(local, micros);
        }
        LocalDate first = firstDay(unit, Dates.toLocalDate(Dates.ofTimestamp(local)), type);
        return Timestamps.checked(Timestamps.toUtc(Timestamps.of(Dates.of(first), 0), zone));
    }

    private static LocalDate firstDay(FieldName unit, LocalDate date, DataType type) {
        int year = date.getYear();
        return switch (unit.field(type)) {
            case DAY -> date;
            case WEEK -> date.with(DayOfWeek.MONDAY);
            case MONTH -> date.withDayOfMonth(1);
            case QUARTER -> LocalDate.of(year, date.getMonth().firstMonthOfQuarter(), 1);
            case YEAR -> date.withDayOfYear(1);
            case DECADE -> LocalDate.ofYearDay(year - Math.floorMod(year, 10), 1);
            case CENTURY -> LocalDate.ofYearDay(year - Math.floorMod(year - 1, 100), 1);
            case MILLENNIUM -> LocalDate.ofYearDay(year - Math.floorMod(year - 1, 1000), 1);
            default -> throw refusal(unit, type);
        };
    }

    /// The length of a unit shorter than a day, or 0.
    private static long microsIn(TimeField field) {
        return switch (field) {
            case MICROSECOND -> 1;
            case MILLISECOND -> MICROS_PER_SECOND / 1000;
            case SECOND -> MICROS_PER_SECOND;
            case MINUTE -> MICROS_PER_MINUTE;
            case HOUR -> MICROS_PER_HOUR;
            default -> 0;
        };
    }

    private static SqlException refusal(FieldName unit, DataType type) {
        return unit.field(type).isOfZone() ? unit.unsupported(type) : unit.unrecognized(type);
    }
}

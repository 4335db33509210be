package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;
import static rubus.catalog.type.datetime.Interval.DAYS_PER_MONTH;
import static rubus.catalog.type.datetime.Interval.MONTHS_PER_YEAR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import org.jspecify.annotations.Nullable;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.Interval;
import rubus.catalog.type.datetime.TimeField;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;
import rubus.catalog.type.number.Numerics;
import rubus.catalog.type.number.ScaledLongs;
import rubus.executor.function.number.NumericOperators;
import rubus.storage.vector.Decimal;

/// Takes a field from a date, time or interval: exactly with `extract`, or as a float with `date_part`.
public final class Extraction {
    private static final int DAYS_PER_WEEK = 7;
    private static final int SECONDS_PER_DAY = 86_400;
    private static final int SECONDS_PER_HOUR = 3600;
    private static final int SECONDS_PER_MINUTE = 60;
    /// 365.25 days.
    private static final long SECONDS_PER_YEAR = 31_557_600;

    private static final int MICROSECOND_SCALE = 6;
    private static final int MILLISECOND_SCALE = 3;

    private Extraction() {}

    @ScalarFunction(
            name = "extract",
            arguments = {"text", "date"},
            returns = "numeric")
    static @Nullable Decimal fromDate(FieldName unit, int date) {
        TimeField field = unit.field(Types.DATE);
        if (field == TimeField.EPOCH && Dates.isFinite(date)) {
            return Decimal.of(((long) date - Dates.UNIX_EPOCH) * SECONDS_PER_DAY, 0);
        }
        if (field.isOfClock() || field.isOfZone()) {
            throw unit.unsupported(Types.DATE);
        }
        return Dates.isFinite(date) ? Decimal.of(calendarField(field, date), 0) : ofInfinity(field, date);
    }

    @ScalarFunction(
            name = "extract",
            arguments = {"text", "time"},
            returns = "numeric")
    static Decimal fromTime(FieldName unit, long time) {
        TimeField field = unit.field(Types.TIME);
        if (field == TimeField.EPOCH) {
            return Decimal.of(time, MICROSECOND_SCALE);
        }
        if (!field.isOfClock()) {
            throw unit.unsupported(Types.TIME);
        }
        return clockField(field, time);
    }

    @ScalarFunction(
            name = "extract",
            arguments = {"text", "timestamp"},
            returns = "numeric")
    static @Nullable Decimal fromTimestamp(FieldName unit, long timestamp) {
        TimeField field = unit.field(Types.TIMESTAMP);
        if (field.isOfZone() && Timestamps.isFinite(timestamp)) {
            throw unit.unsupported(Types.TIMESTAMP);
        }
        return timestampField(field, timestamp, ZoneOffset.UTC);
    }

    @ScalarFunction(
            name = "extract",
            arguments = {"text", "timestamptz"},
            returns = "numeric",
            volatility = STABLE)
    static @Nullable Decimal fromInstant(FieldName unit, long instant, FunctionContext context) {
        return timestampField(unit.field(Types.TIMESTAMPTZ), instant, TimeZones.ofSession(context));
    }

    @ScalarFunction(
            name = "extract",
            arguments = {"text", "interval"},
            returns = "numeric")
    static Decimal fromInterval(FieldName unit, Interval interval) {
        TimeField field = unit.field(Types.INTERVAL);
        if (field.isOfClock()) {
            return clockField(field, interval.micros());
        }
        int years = interval.months() / MONTHS_PER_YEAR;
        int months = interval.months() % MONTHS_PER_YEAR;
        if (field == TimeField.EPOCH) {
            long days = (long) months * DAYS_PER_MONTH + interval.days();
            return seconds(years * SECONDS_PER_YEAR + days * SECONDS_PER_DAY, interval.micros());
        }
        int value = switch (field) {
            case DAY -> interval.days();
            case MONTH -> months;
            case QUARTER -> months / 3 + 1;
            case YEAR -> years;
            case DECADE -> years / 10;
            case CENTURY -> years / 100;
            case MILLENNIUM -> years / 1000;
            default -> throw unit.unsupported(Types.INTERVAL);
        };
        return Decimal.of(value, 0);
    }

    @ScalarFunction(
            name = "date_part",
            arguments = {"text", "date"},
            returns = "float8")
    static @Nullable Double partOfDate(FieldName unit, int date) {
        return partOfTimestamp(unit, Dates.toTimestamp(date));
    }

    @ScalarFunction(
            name = "date_part",
            arguments = {"text", "time"},
            returns = "float8")
    static @Nullable Double partOfTime(FieldName unit, long time) {
        return approximate(fromTime(unit, time));
    }

    @ScalarFunction(
            name = "date_part",
            arguments = {"text", "timestamp"},
            returns = "float8")
    static @Nullable Double partOfTimestamp(FieldName unit, long timestamp) {
        return approximate(fromTimestamp(unit, timestamp));
    }

    @ScalarFunction(
            name = "date_part",
            arguments = {"text", "timestamptz"},
            returns = "float8",
            volatility = STABLE)
    static @Nullable Double partOfInstant(FieldName unit, long instant, FunctionContext context) {
        return approximate(fromInstant(unit, instant, context));
    }

    @ScalarFunction(
            name = "date_part",
            arguments = {"text", "interval"},
            returns = "float8")
    static @Nullable Double partOfInterval(FieldName unit, Interval interval) {
        return approximate(fromInterval(unit, interval));
    }

    private static @Nullable Decimal timestampField(TimeField field, long instant, ZoneId zone) {
        if (!Timestamps.isFinite(instant)) {
            return ofInfinity(field, instant);
        }
        int offset = Timestamps.offsetAt(instant, zone);
        long local = instant + offset * MICROS_PER_SECOND;
        return switch (field) {
            case EPOCH -> seconds(-Timestamps.UNIX_EPOCH / MICROS_PER_SECOND, instant);
            case JULIAN -> julianDay(local);
            case ZONE, ZONE_HOUR, ZONE_MINUTE -> zoneField(field, offset);
            default ->
                field.isOfClock()
                        ? clockField(field, Timestamps.timeOfDay(local))
                        : Decimal.of(calendarField(field, Dates.ofTimestamp(local)), 0);
        };
    }

    static Decimal zoneField(TimeField field, int offset) {
        return switch (field) {
            case ZONE_HOUR -> Decimal.of(offset / SECONDS_PER_HOUR, 0);
            case ZONE_MINUTE -> Decimal.of(offset % SECONDS_PER_HOUR / SECONDS_PER_MINUTE, 0);
            default -> Decimal.of(offset, 0);
        };
    }

    private static Decimal clockField(TimeField field, long micros) {
        return switch (field) {
            case HOUR -> Decimal.of(micros / MICROS_PER_HOUR, 0);
            case MINUTE -> Decimal.of(micros % MICROS_PER_HOUR / MICROS_PER_MINUTE, 0);
            case SECOND -> Decimal.of(micros % MICROS_PER_MINUTE, MICROSECOND_SCALE);
            case MILLISECOND -> Decimal.of(micros % MICROS_PER_MINUTE, MILLISECOND_SCALE);
            case MICROSECOND -> Decimal.of(micros % MICROS_PER_MINUTE, 0);
            default -> throw new IllegalArgumentException(field + " is not on a clock");
        };
    }

    private static long calendarField(TimeField field, int day) {
        if (field == TimeField.DAY_OF_WEEK) {
            // Julian day 0 was a Monday.
            return Math.floorMod(day + 1L - Dates.JULIAN_EPOCH, DAYS_PER_WEEK);
        }
        LocalDate date = Dates.toLocalDate(day);
        return switch (field) {
            case DAY -> date.getDayOfMonth();
            case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case MONTH -> date.getMonthValue();
            case QUARTER -> date.get(IsoFields.QUARTER_OF_YEAR);
            case YEAR -> skipZero(date.getYear());
            case ISO_YEAR -> skipZero(date.get(IsoFields.WEEK_BASED_YEAR));
            case DECADE -> Math.floorDiv(date.getYear(), 10);
            case CENTURY -> skipZero(Math.ceilDiv(date.getYear(), 100));
            case MILLENNIUM -> skipZero(Math.ceilDiv(date.getYear(), 1000));
            case ISO_DAY_OF_WEEK -> date.getDayOfWeek().getValue();
            case DAY_OF_YEAR -> date.getDayOfYear();
            case JULIAN -> (long) day - Dates.JULIAN_EPOCH;
            default -> throw new IllegalArgumentException(field + " is not in a calendar");
        };
    }

    /// There is no year, century or millennium 0: the one before the first is -1.
    private static int skipZero(int ordinal) {
        return ordinal > 0 ? ordinal : ordinal - 1;
    }

    private static Decimal julianDay(long local) {
        Decimal fraction =
                NumericOperators.divide(Decimal.of(Timestamps.timeOfDay(local), 0), Decimal.of(MICROS_PER_DAY, 0));
        long day = calendarField(TimeField.JULIAN, Dates.ofTimestamp(local));
        return Decimal.of(fraction.toBigDecimal().add(BigDecimal.valueOf(day)));
    }

    /// A field that grows with time is infinite too, and one that goes round has no value.
    private static @Nullable Decimal ofInfinity(TimeField field, long sign) {
        return switch (field) {
            case YEAR, ISO_YEAR, DECADE, CENTURY, MILLENNIUM, JULIAN, EPOCH ->
                sign < 0 ? Decimal.NEGATIVE_INFINITY : Decimal.POSITIVE_INFINITY;
            default -> null;
        };
    }

    private static Decimal seconds(long whole, long micros) {
        long sum = ScaledLongs.add(ScaledLongs.multiply(whole, MICROS_PER_SECOND), micros);
        return sum != ScaledLongs.OVERFLOW
                ? Decimal.of(sum, MICROSECOND_SCALE)
                : Decimal.of(BigDecimal.valueOf(micros, MICROSECOND_SCALE).add(BigDecimal.valueOf(whole)));
    }

    private static @Nullable Double approximate(@Nullable Decimal exact) {
        return exact == null ? null : Numerics.toDouble(exact);
    }
}

package rubus.executor.function.datetime;

import static rubus.catalog.type.datetime.Interval.DAYS_PER_MONTH;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;
import static rubus.storage.error.SqlState.DIVISION_BY_ZERO;

import rubus.catalog.function.ScalarFunction;
import rubus.catalog.type.datetime.Interval;
import rubus.storage.error.SqlException;

/// The operators on intervals, and the functions that carry between their parts.
public final class IntervalArithmetic {
    private static final int SECONDS_PER_DAY = 86_400;
    private static final double LONG_LIMIT = 0x1p63;

    private IntervalArithmetic() {}

    @ScalarFunction(
            name = "interval_pl",
            operator = "+",
            arguments = {"interval", "interval"},
            returns = "interval")
    public static Interval plus(Interval left, Interval right) {
        return left.plus(right);
    }

    @ScalarFunction(
            name = "interval_mi",
            operator = "-",
            arguments = {"interval", "interval"},
            returns = "interval")
    static Interval minus(Interval left, Interval right) {
        return left.minus(right);
    }

    @ScalarFunction(name = "interval_um", operator = "-", arguments = "interval", returns = "interval")
    static Interval negate(Interval interval) {
        return interval.negate();
    }

    @ScalarFunction(
            name = "interval_mul",
            operator = "*",
            arguments = {"interval", "float8"},
            returns = "interval")
    public static Interval times(Interval interval, double factor) {
        return spill(interval.months() * factor, interval.days() * factor, (double) interval.micros() * factor);
    }

    @ScalarFunction(
            name = "mul_d_interval",
            operator = "*",
            arguments = {"float8", "interval"},
            returns = "interval")
    static Interval factorTimes(double factor, Interval interval) {
        return times(interval, factor);
    }

    @ScalarFunction(
            name = "interval_div",
            operator = "/",
            arguments = {"interval", "float8"},
            returns = "interval")
    public static Interval divide(Interval interval, double divisor) {
        if (divisor == 0) {
            throw new SqlException(DIVISION_BY_ZERO, "division by zero");
        }
        return spill(interval.months() / divisor, interval.days() / divisor, (double) interval.micros() / divisor);
    }

    @ScalarFunction(name = "justify_hours", arguments = "interval", returns = "interval")
    static Interval justifyHours(Interval interval) {
        long days = interval.days() + Math.floorDiv(interval.micros(), MICROS_PER_DAY);
        long micros = interval.spanRemainder();
        return days < 0 && micros > 0
                ? Interval.checked(interval.months(), days + 1, micros - MICROS_PER_DAY)
                : Interval.checked(interval.months(), days, micros);
    }

    @ScalarFunction(name = "justify_days", arguments = "interval", returns = "interval")
    static Interval justifyDays(Interval interval) {
        long days = (long) interval.months() * DAYS_PER_MONTH + interval.days();
        return Interval.checked(days / DAYS_PER_MONTH, days % DAYS_PER_MONTH, interval.micros());
    }

    @ScalarFunction(name = "justify_interval", arguments = "interval", returns = "interval")
    static Interval justify(Interval interval) {
        boolean borrow = interval.spanDays() < 0 && interval.spanRemainder() > 0;
        long days = interval.spanDays() + (borrow ? 1 : 0);
        long micros = interval.spanRemainder() - (borrow ? MICROS_PER_DAY : 0);
        return Interval.checked(days / DAYS_PER_MONTH, days % DAYS_PER_MONTH, micros);
    }

    @ScalarFunction(name = "isfinite", arguments = "interval", returns = "bool")
    static boolean isFinite(Interval interval) {
        return true;
    }

    static long wholeMicros(double micros) {
        if (Double.isNaN(micros) || micros < -LONG_LIMIT || micros >= LONG_LIMIT) {
            throw Interval.outOfRange();
        }
        return (long) Math.rint(micros);
    }

    /// Passes the fraction of the months down to the days, and that of the days down to the time, but nothing up.
    private static Interval spill(double months, double days, double micros) {
        Interval whole = Interval.checked((long) months, (long) days, 0);
        double spilledDays = roundToMillionths(months % 1 * DAYS_PER_MONTH);
        double seconds = roundToMillionths((days % 1 + spilledDays - (int) spilledDays) * SECONDS_PER_DAY);
        int extraDays = (int) spilledDays + (int) (seconds / SECONDS_PER_DAY);
        return whole.plus(
                new Interval(0, extraDays, wholeMicros(micros + seconds % SECONDS_PER_DAY * MICROS_PER_SECOND)));
    }

    private static double roundToMillionths(double value) {
        return Math.rint(value * MICROS_PER_SECOND) / MICROS_PER_SECOND;
    }
}

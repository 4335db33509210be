package rubus.executor.function.datetime;

import static rubus.catalog.function.Volatility.STABLE;

import rubus.catalog.function.CallSite;
import rubus.catalog.function.FunctionContext;
import rubus.catalog.function.Intrinsic;
import rubus.catalog.function.IntrinsicFunction;
import rubus.catalog.type.builtin.Types;
import rubus.catalog.type.datetime.Dates;
import rubus.catalog.type.datetime.TimeZones;
import rubus.catalog.type.datetime.Timestamps;

/// The conversions that let a date be compared with a timestamp, and a timestamp with one that has a zone. Unlike casts
/// they never fail, and their results may be just out of range.
public final class DateBounds {
    private static final int DAYS_PER_WEEK = 7;

    private DateBounds() {}

    @IntrinsicFunction(value = Intrinsic.START_OF_DAY, volatility = STABLE)
    static long startOfDay(int date, CallSite site, FunctionContext context) {
        return Dates.isFinite(date)
                ? start(date, site.resultType() == Types.TIMESTAMPTZ, context)
                : Dates.toTimestamp(date);
    }

    @IntrinsicFunction(value = Intrinsic.FLOOR_DATE, volatility = STABLE)
    static int floor(long timestamp, CallSite site, FunctionContext context) {
        int date = Dates.ofTimestamp(timestamp);
        if (!Dates.isFinite(date) || site.argumentType(0) != Types.TIMESTAMPTZ) {
            return date;
        }
        // No zone is a week ahead of UTC.
        date += DAYS_PER_WEEK;
        while (start(date, true, context) > timestamp) {
            date--;
        }
        return date;
    }

    @IntrinsicFunction(value = Intrinsic.CEILING_DATE, volatility = STABLE)
    static int ceiling(long timestamp, CallSite site, FunctionContext context) {
        return Timestamps.isFinite(timestamp) ? floor(timestamp - 1, site, context) + 1 : Dates.ofTimestamp(timestamp);
    }

    @IntrinsicFunction(value = Intrinsic.EARLIEST_READING, volatility = STABLE)
    static long earliestReading(long instant, FunctionContext context) {
        return Timestamps.readingsAround(instant, TimeZones.ofSession(context)).getMin();
    }

    @IntrinsicFunction(value = Intrinsic.LATEST_READING, volatility = STABLE)
    static long latestReading(long instant, FunctionContext context) {
        return Timestamps.readingsAround(instant, TimeZones.ofSession(context)).getMax();
    }

    private static long start(int date, boolean zoned, FunctionContext context) {
        if (Dates.isBeyondTimestamps(date)) {
            return Timestamps.INFINITY - 1;
        }
        long midnight = Dates.toTimestamp(date);
        return zoned ? Timestamps.toUtc(midnight, TimeZones.ofSession(context)) : midnight;
    }
}

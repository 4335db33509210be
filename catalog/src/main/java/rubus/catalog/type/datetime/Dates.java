package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import java.time.LocalDate;
import rubus.storage.error.SqlException;

/// Dates: days from 2000-01-01, between 4714-11-24 BC and 5874897-12-31.
public final class Dates {
    public static final int NEGATIVE_INFINITY = Integer.MIN_VALUE;
    public static final int INFINITY = Integer.MAX_VALUE;

    /// 1970-01-01.
    public static final int UNIX_EPOCH = -10_957;
    /// Julian day 0, which is also the earliest date.
    public static final int JULIAN_EPOCH = -2_451_545;

    private static final int END = 2_145_031_949;

    private Dates() {}

    public static boolean isFinite(int date) {
        return date != NEGATIVE_INFINITY && date != INFINITY;
    }

    public static boolean isInRange(long date) {
        return date >= JULIAN_EPOCH && date < END;
    }

    /// Narrows the result of arithmetic on a finite date.
    public static int checked(long date) {
        if (!isInRange(date)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "date out of range");
        }
        return (int) date;
    }

    /// The day's number, which may be out of range.
    public static long of(LocalDate date) {
        return date.toEpochDay() + UNIX_EPOCH;
    }

    public static LocalDate toLocalDate(long date) {
        return LocalDate.ofEpochDay(date - UNIX_EPOCH);
    }

    /// The day on which a timestamp falls.
    public static int ofTimestamp(long timestamp) {
        if (!Timestamps.isFinite(timestamp)) {
            return timestamp < 0 ? NEGATIVE_INFINITY : INFINITY;
        }
        return (int) Math.floorDiv(timestamp, MICROS_PER_DAY);
    }

    /// Whether the date is one of the many that are too late to be a timestamp.
    public static boolean isBeyondTimestamps(int date) {
        return date >= Timestamps.END / MICROS_PER_DAY && date != INFINITY;
    }

    /// The midnight at which the date begins.
    public static long toTimestamp(int date) {
        if (!isFinite(date)) {
            return date < 0 ? Timestamps.NEGATIVE_INFINITY : Timestamps.INFINITY;
        }
        if (isBeyondTimestamps(date)) {
            throw new SqlException(DATETIME_FIELD_OVERFLOW, "date out of range for timestamp");
        }
        return date * MICROS_PER_DAY;
    }
}

package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_DAY;
import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import rubus.catalog.type.Encoded;
import rubus.storage.error.SqlException;
import rubus.storage.vector.Bytes;
import rubus.storage.vector.LittleEndian;

/// A span of time in three parts, kept apart because months and days vary in length.
///
/// | offset | size | field        |
/// |--------|------|--------------|
/// | 0      | 8    | microseconds |
/// | 8      | 4    | days         |
/// | 12     | 4    | months       |
///
/// The natural order takes a month as 30 days and a day as 24 hours; [#equals] tells `1 day` from `24 hours`.
public record Interval(int months, int days, long micros) implements Comparable<Interval>, Encoded {
    public static final int STORED_LENGTH = 16;
    public static final int MONTHS_PER_YEAR = 12;
    public static final int DAYS_PER_MONTH = 30;
    public static final Interval ZERO = new Interval(0, 0, 0);

    private static final int DAYS_OFFSET = 8;
    private static final int MONTHS_OFFSET = 12;

    /// Narrows the result of arithmetic on the parts.
    public static Interval checked(long months, long days, long micros) {
        if (months != (int) months || days != (int) days) {
            throw outOfRange();
        }
        return new Interval((int) months, (int) days, micros);
    }

    public static SqlException outOfRange() {
        return new SqlException(DATETIME_FIELD_OVERFLOW, "interval out of range");
    }

    public static Interval from(Bytes stored) {
        byte[] array = stored.array();
        int at = stored.offset();
        return new Interval(
                LittleEndian.getInt(array, at + MONTHS_OFFSET),
                LittleEndian.getInt(array, at + DAYS_OFFSET),
                LittleEndian.getLong(array, at));
    }

    @Override
    public Bytes bytes() {
        byte[] array = new byte[STORED_LENGTH];
        LittleEndian.setLong(array, 0, micros);
        LittleEndian.setInt(array, DAYS_OFFSET, days);
        LittleEndian.setInt(array, MONTHS_OFFSET, months);
        return Bytes.of(array);
    }

    /// The length in whole days, rounded down. With [#spanRemainder] it decides the order.
    public long spanDays() {
        return (long) months * DAYS_PER_MONTH + days + Math.floorDiv(micros, MICROS_PER_DAY);
    }

    /// The microseconds by which the length exceeds [#spanDays].
    public long spanRemainder() {
        return Math.floorMod(micros, MICROS_PER_DAY);
    }

    public Interval plus(Interval other) {
        try {
            return checked((long) months + other.months, (long) days + other.days, Math.addExact(micros, other.micros));
        } catch (ArithmeticException _) {
            throw outOfRange();
        }
    }

    public Interval minus(Interval other) {
        try {
            return checked(
                    (long) months - other.months, (long) days - other.days, Math.subtractExact(micros, other.micros));
        } catch (ArithmeticException _) {
            throw outOfRange();
        }
    }

    public Interval negate() {
        return ZERO.minus(this);
    }

    @Override
    public int compareTo(Interval other) {
        int byDays = Long.compare(spanDays(), other.spanDays());
        return byDays != 0 ? byDays : Long.compare(spanRemainder(), other.spanRemainder());
    }
}

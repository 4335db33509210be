package rubus.catalog.type.datetime;

import static rubus.storage.error.SqlState.DATETIME_FIELD_OVERFLOW;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.LongSummaryStatistics;
import rubus.catalog.type.TypeContext;
import rubus.storage.error.SqlException;

/// Timestamps: microseconds from 2000-01-01, between 4714-11-24 BC and the end of 294276.
public final class Timestamps {
    public static final long NEGATIVE_INFINITY = Long.MIN_VALUE;
    public static final long INFINITY = Long.MAX_VALUE;

    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /// 1970-01-01 00:00.
    public static final long UNIX_EPOCH = Dates.UNIX_EPOCH * MICROS_PER_DAY;

    /// The most digits that a second's fraction has.
    public static final int MAX_PRECISION = 6;

    private static final Duration MOST_CLOCK_CHANGE = Duration.ofDays(2);

    static final long END = 9_223_371_331_200_000_000L;

    private static final long FIRST = Dates.JULIAN_EPOCH * MICROS_PER_DAY;
    private static final long UNIX_EPOCH_SECOND = UNIX_EPOCH / MICROS_PER_SECOND;
    private static final int NANOS_PER_MICRO = 1000;

    private Timestamps() {}

    public static boolean isFinite(long timestamp) {
        return timestamp != NEGATIVE_INFINITY && timestamp != INFINITY;
    }

    public static boolean isInRange(long timestamp) {
        return timestamp >= FIRST && timestamp < END;
    }

    /// Passes on the result of arithmetic on a finite timestamp if it is in range.
    public static long checked(long timestamp) {
        if (!isInRange(timestamp)) {
            throw outOfRange();
        }
        return timestamp;
    }

    public static SqlException outOfRange() {
        return new SqlException(DATETIME_FIELD_OVERFLOW, "timestamp out of range");
    }

    /// The timestamp `micros` after the start of a day, or an infinity if that does not fit in a long.
    public static long of(long date, long micros) {
        try {
            return Math.addExact(Math.multiplyExact(date, MICROS_PER_DAY), micros);
        } catch (ArithmeticException _) {
            return date < 0 ? NEGATIVE_INFINITY : INFINITY;
        }
    }

    public static long of(Instant instant) {
        return (instant.getEpochSecond() + UNIX_EPOCH_SECOND) * MICROS_PER_SECOND + instant.getNano() / NANOS_PER_MICRO;
    }

    /// What the clocks of the session's zone showed when the transaction began.
    public static long localNow(TypeContext context) {
        return toLocal(of(context.transactionStart()), TimeZones.ofSession(context));
    }

    public static long timeOfDay(long timestamp) {
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    public static LocalDateTime toLocalDateTime(long timestamp) {
        int nanos = (int) Math.floorMod(timestamp, MICROS_PER_SECOND) * NANOS_PER_MICRO;
        return LocalDateTime.ofEpochSecond(unixSecond(timestamp), nanos, ZoneOffset.UTC);
    }

    /// The instant at which the timestamp's second begins.
    static Instant toInstant(long timestamp) {
        return Instant.ofEpochSecond(unixSecond(timestamp));
    }

    /// The seconds by which the zone's clocks are ahead of UTC at a finite instant.
    public static int offsetAt(long instant, ZoneId zone) {
        ZoneOffset offset =
                zone instanceof ZoneOffset fixed ? fixed : zone.getRules().getOffset(toInstant(instant));
        return offset.getTotalSeconds();
    }

    /// What the zone's clocks show at an instant. Near the ends of the range, the result may be just outside it.
    public static long toLocal(long instant, ZoneId zone) {
        return isFinite(instant) ? instant + offsetAt(instant, zone) * MICROS_PER_SECOND : instant;
    }

    /// What clocks would show at an instant with each offset that the zone has in the days around it.
    public static LongSummaryStatistics readingsAround(long instant, ZoneId zone) {
        LongSummaryStatistics readings = new LongSummaryStatistics();
        readings.accept(toLocal(instant, zone));
        if (isFinite(instant)) {
            Instant end = toInstant(instant).plus(MOST_CLOCK_CHANGE);
            ZoneRules rules = zone.getRules();
            for (ZoneOffsetTransition change =
                            rules.nextTransition(toInstant(instant).minus(MOST_CLOCK_CHANGE));
                    change != null && change.getInstant().isBefore(end);
                    change = rules.nextTransition(change.getInstant())) {
                readings.accept(instant + change.getOffsetBefore().getTotalSeconds() * MICROS_PER_SECOND);
                readings.accept(instant + change.getOffsetAfter().getTotalSeconds() * MICROS_PER_SECOND);
            }
        }
        return readings;
    }

    /// The instant at which the zone's clocks show `local`. Near the ends of the range, it may be just outside it.
    ///
    /// A reading that a change of clocks skips or repeats is taken with the lesser of the two offsets, which for
    /// daylight saving is standard time.
    public static long toUtc(long local, ZoneId zone) {
        if (local < FIRST - MICROS_PER_DAY || local > END + MICROS_PER_DAY) {
            return local;
        }
        return local - offsetOfReading(local, zone).getTotalSeconds() * MICROS_PER_SECOND;
    }

    /// Rounds microseconds, halves away from zero, to `precision` digits of a second. A negative one changes nothing.
    public static long round(long micros, int precision) {
        if (precision < 0 || precision >= MAX_PRECISION || !isFinite(micros)) {
            return micros;
        }
        long unit = Math.powExact(10L, MAX_PRECISION - precision);
        long remainder = micros % unit;
        long carry = 2 * Math.abs(remainder) >= unit ? Long.signum(micros) * unit : 0;
        return Math.addExact(micros - remainder, carry);
    }

    private static ZoneOffset offsetOfReading(long local, ZoneId zone) {
        if (zone instanceof ZoneOffset fixed) {
            return fixed;
        }
        ZoneRules rules = zone.getRules();
        LocalDateTime reading = toLocalDateTime(local);
        ZoneOffsetTransition change = rules.getTransition(reading);
        if (change == null) {
            return rules.getOffset(reading);
        }
        return change.isGap() ? change.getOffsetBefore() : change.getOffsetAfter();
    }

    private static long unixSecond(long timestamp) {
        return Math.floorDiv(timestamp, MICROS_PER_SECOND) - UNIX_EPOCH_SECOND;
    }
}

package rubus.catalog.type.datetime;

import java.time.ZoneId;
import java.time.ZoneOffset;
import rubus.storage.vector.Bytes;

/// Reads dates, times and timestamps in the forms that PostgreSQL accepts.
///
/// Every type takes a date, a time and a zone, and ignores the parts that it has no use for.
public final class DateTimeParser {
    private DateTimeParser() {}

    public static int parseDate(Bytes text, DateTimeContext context) {
        Reading reading = read(text, "date", context);
        if (!reading.isFinite()) {
            return reading.date() < 0 ? Dates.NEGATIVE_INFINITY : Dates.INFINITY;
        }
        if (!Dates.isInRange(reading.date())) {
            throw new Source(text.toString(), "date").outOfRange("date");
        }
        return (int) reading.date();
    }

    public static long parseTime(Bytes text, DateTimeContext context) {
        return DateTimeDecoder.decode(new Source(text.toString(), "time"), context, true)
                .time();
    }

    public static long parseTimestamp(Bytes text, DateTimeContext context) {
        return toTimestamp(read(text, "timestamp", context), ZoneOffset.UTC, text);
    }

    public static long parseTimestampWithZone(Bytes text, DateTimeContext context) {
        Reading reading = read(text, "timestamp with time zone", context);
        ZoneId zone = reading.zone();
        return toTimestamp(reading, zone != null ? zone : context.timeZone(), text);
    }

    private static Reading read(Bytes text, String typeName, DateTimeContext context) {
        Reading iso = IsoReader.read(text);
        return iso != null ? iso : DateTimeDecoder.decode(new Source(text.toString(), typeName), context, false);
    }

    private static long toTimestamp(Reading reading, ZoneId zone, Bytes text) {
        long timestamp = Timestamps.toUtc(Timestamps.of(reading.date(), reading.time()), zone);
        if (reading.isFinite() && !Timestamps.isInRange(timestamp)) {
            throw new Source(text.toString(), "timestamp").outOfRange("timestamp");
        }
        return timestamp;
    }
}

package rubus.catalog.type.datetime;

import java.time.ZoneId;
import java.time.ZoneOffset;
import rubus.catalog.type.TypeContext;
import rubus.storage.vector.Bytes;

/// Reads dates, times and timestamps in the forms that PostgreSQL accepts.
///
/// Every type takes a date, a time and a zone, and ignores the parts that it has no use for.
final class DateTimeParser {
    private DateTimeParser() {}

    static int parseDate(Bytes text, TypeContext context) {
        Reading reading = read(text, "date", context);
        if (!reading.isFinite()) {
            return reading.date() < 0 ? Dates.NEGATIVE_INFINITY : Dates.INFINITY;
        }
        if (!Dates.isInRange(reading.date())) {
            throw new Source(text.toString(), "date").outOfRange("date");
        }
        return (int) reading.date();
    }

    static long parseTime(Bytes text, TypeContext context) {
        return DateTimeDecoder.decode(new Source(text.toString(), "time"), context, true)
                .time();
    }

    static long parseTimestamp(Bytes text, TypeContext context) {
        return toTimestamp(read(text, "timestamp", context), ZoneOffset.UTC, text);
    }

    static long parseTimestampWithZone(Bytes text, TypeContext context) {
        Reading reading = read(text, "timestamp with time zone", context);
        ZoneId zone = reading.zone();
        return toTimestamp(reading, zone != null ? zone : TimeZones.ofSession(context), text);
    }

    private static Reading read(Bytes text, String typeName, TypeContext context) {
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

package rubus.catalog.type.datetime;

import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_HOUR;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_MINUTE;
import static rubus.catalog.type.datetime.Timestamps.MICROS_PER_SECOND;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Hours, minutes and seconds, where the hours are not limited to a day.
record ClockReading(long hours, long microsWithinHour) {
    private static final Pattern FORM = Pattern.compile("(\\d+):(\\d*)(?::(\\d*))?(\\.\\d*|)");

    private static final int LAST_MINUTE = 59;
    private static final int LEAP_SECOND = 60;

    /// Reads `h:m`, `h:m:s`, `h:m:s.f` or `m:s.f`. With `pairIsMinutes`, the first of these means `m:s`.
    static ClockReading parse(String text, boolean pairIsMinutes, Source source) {
        Matcher parts = source.match(FORM, text);
        long first = source.parseLong(parts.group(1));
        long second = source.parseLong("0" + parts.group(2));
        long fraction = Source.fractionInMicros(parts.group(4));
        if (parts.group(3) != null) {
            return of(first, second, source.parseLong("0" + parts.group(3)), fraction, source);
        }
        return pairIsMinutes || !parts.group(4).isEmpty()
                ? of(0, first, second, fraction, source)
                : of(first, second, 0, 0, source);
    }

    static ClockReading of(long hours, long minutes, long seconds, long micros, Source source) {
        if (minutes > LAST_MINUTE || seconds > LEAP_SECOND) {
            throw source.fieldOverflow();
        }
        return new ClockReading(hours, minutes * MICROS_PER_MINUTE + seconds * MICROS_PER_SECOND + micros);
    }

    long toMicros(Source source) {
        if (hours > (Long.MAX_VALUE - microsWithinHour) / MICROS_PER_HOUR) {
            throw source.fieldOverflow();
        }
        return hours * MICROS_PER_HOUR + microsWithinHour;
    }
}

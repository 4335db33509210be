package rubus.catalog.setting;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A time zone, with the name that `SHOW TimeZone` gives it.
public record NamedZone(String name, ZoneId zone) {
    public static final NamedZone UTC = new NamedZone("UTC", ZoneOffset.UTC);

    private static final Pattern HOURS = Pattern.compile("[-+]?\\d{1,3}(?:\\.\\d+)?");
    private static final Pattern INTERVAL = Pattern.compile("(?i)interval\\s*'\\s*(.*?)\\s*'");
    private static final Pattern OFFSET =
            Pattern.compile("(?:\\p{Alpha}*|<[^>]*>)([-+]?)(\\d{1,2})(?::(\\d\\d?)(?::(\\d\\d?))?)?");

    /// The zone with this name in the time zone database, in any letter case, or the fixed zone that a POSIX name
    /// such as `UTC+3` describes. POSIX counts hours west of Greenwich.
    public static @Nullable NamedZone find(String text) {
        if (text.equalsIgnoreCase(UTC.name)) {
            return UTC;
        }
        for (String id : ZoneId.getAvailableZoneIds()) {
            if (id.equalsIgnoreCase(text)) {
                return new NamedZone(id, ZoneId.of(id));
            }
        }
        String name = text.toUpperCase(Locale.ROOT);
        ZoneOffset west = offset(
                switch (name) {
                    case "EST" -> "5";
                    case "MST" -> "7";
                    case "HST" -> "10";
                    default -> name;
                });
        return west == null ? null : new NamedZone(name, ZoneOffset.ofTotalSeconds(-west.getTotalSeconds()));
    }

    /// Reads a zone's name, or its distance east of Greenwich as a number of hours or as `INTERVAL '+02:00'`.
    static NamedZone parse(String name, String text, NamedZone current) {
        NamedZone zone;
        Matcher interval = INTERVAL.matcher(text);
        if (interval.matches()) {
            zone = fixed(offset(interval.group(1)));
        } else if (HOURS.matcher(text).matches()) {
            zone = fixed(offset((int) (Double.parseDouble(text) * 3600)));
        } else {
            zone = find(text);
        }
        if (zone == null) {
            throw Setting.invalidValue(name, text);
        }
        return zone;
    }

    @Override
    public String toString() {
        return name;
    }

    private static @Nullable NamedZone fixed(@Nullable ZoneOffset east) {
        if (east == null) {
            return null;
        }
        boolean behind = east.getTotalSeconds() < 0;
        String digits =
                east.getTotalSeconds() == 0 ? "00" : east.getId().substring(1).replaceFirst(":00$", "");
        return new NamedZone((behind ? "<-%s>+%s" : "<+%s>-%s").formatted(digits, digits), east);
    }

    private static @Nullable ZoneOffset offset(String text) {
        Matcher parts = OFFSET.matcher(text);
        if (!parts.matches()) {
            return null;
        }
        int seconds = 0;
        for (int field = 2; field <= 4; field++) {
            seconds = seconds * 60 + (parts.group(field) == null ? 0 : Integer.parseInt(parts.group(field)));
        }
        return offset(parts.group(1).equals("-") ? -seconds : seconds);
    }

    private static @Nullable ZoneOffset offset(int seconds) {
        try {
            return ZoneOffset.ofTotalSeconds(seconds);
        } catch (DateTimeException outOfRange) {
            return null;
        }
    }
}

package rubus.catalog.type.datetime;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.storage.error.SqlException;

/// Finds time zones by the names that PostgreSQL knows them by. The rules are the JDK's.
public final class TimeZones {
    /// A zone and the spelling of it that SHOW prints.
    public record Named(String name, ZoneId zone) {}

    public static final Named UTC = new Named("UTC", ZoneOffset.UTC);

    private static final int SECONDS_PER_HOUR = 3600;
    private static final int SECONDS_PER_MINUTE = 60;
    private static final Pattern HOURS = Pattern.compile("[+-]?(\\d{1,2}(\\.\\d*)?|\\.\\d+)");
    /// A label and the hours *west* of Greenwich, so `UTC+3` is three hours behind UTC.
    private static final Pattern POSIX =
            Pattern.compile("(?:[a-zA-Z]*|<[^>]*>)([+-]?)(\\d{1,2})(?::([0-5]?\\d)(?::([0-5]?\\d))?)?");

    /// Loaded on first use, which a server that stays in UTC never makes.
    private static final class Database {
        static final Map<String, String> NAMES = ZoneId.getAvailableZoneIds().stream()
                .collect(toUnmodifiableMap(name -> name.toLowerCase(Locale.ROOT), name -> name));
        static final DateTimeFormatter ABBREVIATION = DateTimeFormatter.ofPattern("zzz", Locale.US);
    }

    private TimeZones() {}

    /// The zone for a value of the setting `TimeZone`: a name, a POSIX offset, or a number of hours east.
    public static @Nullable Named forSetting(String value) {
        if (!HOURS.matcher(value).matches()) {
            return find(value);
        }
        int seconds = (int) (Double.parseDouble(value) * SECONDS_PER_HOUR);
        String east = DateTimePrinter.offsetText(seconds);
        return fixed("<" + east + ">" + (seconds < 0 ? '+' : '-') + east.substring(1), seconds);
    }

    /// The zone for an argument such as that of AT TIME ZONE: an abbreviation, a name or a POSIX offset.
    public static ZoneId resolve(String name) {
        ZoneOffset abbreviated = ZoneAbbreviations.find(name);
        if (abbreviated != null) {
            return abbreviated;
        }
        Named named = find(name);
        if (named == null) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "time zone \"" + name + "\" not recognized");
        }
        return named.zone;
    }

    static @Nullable Named find(String name) {
        if (name.equalsIgnoreCase(UTC.name)) {
            return UTC;
        }
        String upperCase = name.toUpperCase(Locale.ROOT);
        String known = Database.NAMES.get(name.toLowerCase(Locale.ROOT));
        if (known != null) {
            ZoneId zone = ZoneId.of(known);
            // A plain offset converts without consulting rules.
            return new Named(known, zone.normalized().equals(ZoneOffset.UTC) ? ZoneOffset.UTC : zone);
        }
        if (upperCase.equals("EST") || upperCase.equals("MST") || upperCase.equals("HST")) {
            return new Named(upperCase, resolve(upperCase));
        }
        Matcher posix = POSIX.matcher(name);
        if (!posix.matches()) {
            return null;
        }
        int west = number(posix, 2) * SECONDS_PER_HOUR + number(posix, 3) * SECONDS_PER_MINUTE + number(posix, 4);
        return fixed(upperCase, posix.group(1).equals("-") ? west : -west);
    }

    /// The zone's abbreviation at an instant if input would read it back as the same offset, or else the offset.
    static String abbreviation(long instant, ZoneId zone) {
        if (zone.equals(ZoneOffset.UTC)) {
            return UTC.name;
        }
        int offset = Timestamps.offsetAt(instant, zone);
        String name = Database.ABBREVIATION.format(Timestamps.toInstant(instant).atZone(zone));
        ZoneOffset meaning = ZoneAbbreviations.find(name);
        return meaning != null && meaning.getTotalSeconds() == offset ? name : DateTimePrinter.offsetText(offset);
    }

    private static @Nullable Named fixed(String name, int secondsEast) {
        return Math.abs(secondsEast) > ZoneOffset.MAX.getTotalSeconds()
                ? null
                : new Named(name, ZoneOffset.ofTotalSeconds(secondsEast));
    }

    private static int number(Matcher matcher, int group) {
        String digits = matcher.group(group);
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}

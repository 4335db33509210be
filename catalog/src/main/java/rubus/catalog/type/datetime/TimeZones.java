package rubus.catalog.type.datetime;

import static rubus.storage.error.SqlState.INVALID_PARAMETER_VALUE;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import rubus.catalog.setting.FormatSettings;
import rubus.catalog.setting.NamedZone;
import rubus.catalog.type.TypeContext;
import rubus.storage.error.SqlException;

/// Time zones as values name them, which may be by abbreviation as well as in the ways that the setting allows.
public final class TimeZones {
    private static final Pattern OFFSET = Pattern.compile("([-+])(\\d+)(?::(\\d*)(?::(\\d*))?)?");
    private static final int MAX_OFFSET_HOURS = 15;

    private TimeZones() {}

    public static ZoneId ofSession(TypeContext context) {
        return context.settings().get(FormatSettings.TIME_ZONE).zone();
    }

    public static ZoneId resolve(String name) {
        ZoneId zone = find(name);
        if (zone == null) {
            throw new SqlException(INVALID_PARAMETER_VALUE, "time zone \"" + name + "\" not recognized");
        }
        return zone;
    }

    /// Like [#resolve], but a signed number is an offset east of Greenwich, as it is within a timestamp.
    public static ZoneId resolveOffsetOrName(String text) {
        return OFFSET.matcher(text).matches()
                ? parseOffset(text, new Source(text, "numeric time zone"))
                : resolve(text);
    }

    static @Nullable ZoneId find(String name) {
        ZoneOffset abbreviated = ZoneAbbreviations.find(name);
        if (abbreviated != null) {
            return abbreviated;
        }
        NamedZone named = NamedZone.find(name);
        return named == null ? null : named.zone();
    }

    /// The zone's abbreviation at an instant if input would read it back as the same offset, or else the offset.
    public static String abbreviation(long instant, ZoneId zone) {
        if (zone.equals(ZoneOffset.UTC)) {
            return NamedZone.UTC.name();
        }
        int offset = Timestamps.offsetAt(instant, zone);
        String name = DateTimeFormatter.ofPattern("zzz", Locale.US)
                .format(Timestamps.toInstant(instant).atZone(zone));
        ZoneOffset meaning = ZoneAbbreviations.find(name);
        return meaning != null && meaning.getTotalSeconds() == offset ? name : DateTimePrinter.offsetText(offset);
    }

    /// Reads `±h`, `±hmm`, `±h:m` or `±h:m:s`.
    static ZoneOffset parseOffset(String text, Source source) {
        Matcher parts = source.match(OFFSET, text);
        int hours = offsetField(parts.group(2));
        int minutes = offsetField(parts.group(3));
        int seconds = offsetField(parts.group(4));
        if (parts.group(3) == null && parts.group(2).length() > 2) {
            minutes = hours % 100;
            hours /= 100;
        }
        if (hours > MAX_OFFSET_HOURS || minutes >= 60 || seconds >= 60) {
            throw source.offsetOverflow();
        }
        int sign = parts.group(1).equals("-") ? -1 : 1;
        return ZoneOffset.ofHoursMinutesSeconds(sign * hours, sign * minutes, sign * seconds);
    }

    private static int offsetField(@Nullable String digits) {
        return digits == null ? 0 : (int) Double.parseDouble("0" + digits);
    }
}

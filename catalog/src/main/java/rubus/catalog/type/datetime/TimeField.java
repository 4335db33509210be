package rubus.catalog.type.datetime;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The units of an interval, and the further fields that EXTRACT can take from a date or time.
public enum TimeField {
    MICROSECOND("microsecon us usec usecs usecond useconds"),
    MILLISECOND("millisecon ms msec msecs msecond mseconds"),
    SECOND("second seconds s sec secs"),
    MINUTE("minute minutes m min mins"),
    HOUR("hour hours h hr hrs"),
    DAY("day days d"),
    WEEK("week weeks w"),
    MONTH("month months mon mons"),
    QUARTER("quarter qtr"),
    YEAR("year years y yr yrs"),
    DECADE("decade decades dec decs"),
    CENTURY("century centuries c cent"),
    MILLENNIUM("millennium millennia mil mils"),
    DAY_OF_WEEK("dow"),
    DAY_OF_YEAR("doy"),
    ISO_DAY_OF_WEEK("isodow"),
    ISO_YEAR("isoyear"),
    JULIAN("julian j jd"),
    EPOCH("epoch"),
    ZONE("timezone"),
    ZONE_HOUR("timezone_h"),
    ZONE_MINUTE("timezone_m");

    /// As in PostgreSQL, only this much of a name counts.
    private static final int SIGNIFICANT_LETTERS = 10;

    private static final Map<String, TimeField> BY_NAME = Stream.of(values())
            .flatMap(field -> Stream.of(field.spellings.split(" ")).map(name -> Map.entry(name, field)))
            .collect(toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private final String spellings;

    TimeField(String spellings) {
        this.spellings = spellings;
    }

    public static @Nullable TimeField find(String name) {
        return BY_NAME.get(
                name.substring(0, Math.min(name.length(), SIGNIFICANT_LETTERS)).toLowerCase(Locale.ROOT));
    }

    /// Whether this is the hour or a part of it.
    public boolean isOfClock() {
        return compareTo(HOUR) <= 0;
    }

    public boolean isOfZone() {
        return this == ZONE || this == ZONE_HOUR || this == ZONE_MINUTE;
    }
}

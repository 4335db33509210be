package rubus.catalog.type.datetime;

import static java.util.Map.entry;

import java.time.DayOfWeek;
import java.time.Month;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A word with a meaning of its own in a date or time. The number is a month, or a distance in days or hours.
record Keyword(Kind kind, int number) {
    enum Kind {
        MONTH,
        WEEKDAY,
        RELATIVE_DAY,
        NOW,
        MIDNIGHT,
        EPOCH,
        INFINITY,
        MERIDIEM,
        ERA,
        TIME_FOLLOWS,
        JULIAN_DAY_FOLLOWS,
        NOISE
    }

    private static final int SHORT_NAME_LENGTH = 3;
    private static final Map<String, Keyword> WORDS = words();

    static @Nullable Keyword find(String lowerCaseWord) {
        return WORDS.get(lowerCaseWord);
    }

    private static Map<String, Keyword> words() {
        Map<String, Keyword> words = new HashMap<>(Map.ofEntries(
                entry("sept", new Keyword(Kind.MONTH, Month.SEPTEMBER.getValue())),
                entry("yesterday", new Keyword(Kind.RELATIVE_DAY, -1)),
                entry("today", new Keyword(Kind.RELATIVE_DAY, 0)),
                entry("tomorrow", new Keyword(Kind.RELATIVE_DAY, 1)),
                entry("now", new Keyword(Kind.NOW, 0)),
                entry("allballs", new Keyword(Kind.MIDNIGHT, 0)),
                entry("epoch", new Keyword(Kind.EPOCH, 0)),
                entry("infinity", new Keyword(Kind.INFINITY, 1)),
                entry("+infinity", new Keyword(Kind.INFINITY, 1)),
                entry("-infinity", new Keyword(Kind.INFINITY, -1)),
                entry("am", new Keyword(Kind.MERIDIEM, 0)),
                entry("pm", new Keyword(Kind.MERIDIEM, 12)),
                entry("ad", new Keyword(Kind.ERA, 1)),
                entry("bc", new Keyword(Kind.ERA, -1))));
        putAll(words, new Keyword(Kind.TIME_FOLLOWS, 0), "t");
        putAll(words, new Keyword(Kind.JULIAN_DAY_FOLLOWS, 0), "j", "jd", "julian");
        putAll(words, new Keyword(Kind.NOISE, 0), "at", "on");
        putAll(words, new Keyword(Kind.WEEKDAY, 0), "tues", "weds", "thur", "thurs");
        for (Month month : Month.values()) {
            putName(words, new Keyword(Kind.MONTH, month.getValue()), month);
        }
        for (DayOfWeek weekday : DayOfWeek.values()) {
            putName(words, new Keyword(Kind.WEEKDAY, 0), weekday);
        }
        return Map.copyOf(words);
    }

    private static void putName(Map<String, Keyword> words, Keyword meaning, Enum<?> monthOrWeekday) {
        String name = monthOrWeekday.name().toLowerCase(Locale.ROOT);
        putAll(words, meaning, name, name.substring(0, SHORT_NAME_LENGTH));
    }

    private static void putAll(Map<String, Keyword> words, Keyword meaning, String... spellings) {
        for (String spelling : spellings) {
            words.put(spelling, meaning);
        }
    }
}
